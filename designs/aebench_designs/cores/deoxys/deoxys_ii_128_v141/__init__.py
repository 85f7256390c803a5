"""Deoxys-II-128, version 1.41."""

from aebench_designs.modes.deoxys_ii.model import DeoxysII
from aebench_designs.primitives.deoxys_bc.model import V141

MODEL = DeoxysII(V141)
