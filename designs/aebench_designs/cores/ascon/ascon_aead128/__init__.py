"""Ascon-AEAD128."""

from aebench_designs.modes.ascon_aead.model import AsconAead128
from aebench_designs.primitives.ascon.model import permute

MODEL = AsconAead128(permute)
