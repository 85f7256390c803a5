"""Schwaemm256-128."""

from aebench_designs.modes.schwaemm.model import Schwaemm256x128
from aebench_designs.primitives.sparkle.model import permute

MODEL = Schwaemm256x128(permute)
