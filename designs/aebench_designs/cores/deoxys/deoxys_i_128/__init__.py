"""Deoxys-I-128, version 1.41."""

from aebench_designs.modes.deoxys_i.model import DeoxysI
from aebench_designs.primitives.deoxys_bc.model import V141

MODEL = DeoxysI(V141)
