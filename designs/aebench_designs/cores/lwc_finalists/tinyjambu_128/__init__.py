"""TinyJAMBU-128."""

from aebench_designs.modes.tinyjambu.model import TinyJambu128
from aebench_designs.primitives.tinyjambu.model import permute

MODEL = TinyJambu128(permute)
