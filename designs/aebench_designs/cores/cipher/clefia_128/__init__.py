"""CLEFIA-128 by itself, in both directions."""

from aebench_designs.primitives.clefia.model import Clefia128

MODEL = Clefia128()
