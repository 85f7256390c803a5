"""AES-128 by itself, in both directions."""

from aebench_designs.primitives.aes.model import Aes128

MODEL = Aes128()
