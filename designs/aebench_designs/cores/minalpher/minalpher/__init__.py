"""Minalpher v1.1."""

from aebench_designs.modes.minalpher.model import Minalpher
from aebench_designs.primitives.minalpher.model import backward, forward

MODEL = Minalpher(forward, backward)
