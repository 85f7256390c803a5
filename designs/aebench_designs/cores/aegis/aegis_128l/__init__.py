"""AEGIS-128L."""

from aebench_designs.modes.aegis.model import Aegis128L
from aebench_designs.primitives.aes.model import full_round

MODEL = Aegis128L(full_round)
