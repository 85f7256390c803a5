"""PRESENT-80 by itself, in both directions."""

from aebench_designs.primitives.present.model import Present80

MODEL = Present80()
