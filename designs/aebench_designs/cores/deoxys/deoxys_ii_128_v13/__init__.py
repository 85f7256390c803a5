"""Deoxys= 128-128, version 1.3 of Deoxys-II-128."""

from aebench_designs.modes.deoxys_ii.model import DeoxysIIV13
from aebench_designs.primitives.deoxys_bc.model import V13

MODEL = DeoxysIIV13(V13)
