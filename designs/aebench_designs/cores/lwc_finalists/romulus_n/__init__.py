"""Romulus-N."""

from aebench_designs.modes.romulus_n.model import RomulusN
from aebench_designs.primitives.skinny.model import encrypt

MODEL = RomulusN(encrypt)
