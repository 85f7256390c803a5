"""ChaCha20-Poly1305."""

from aebench_designs.modes.chacha_poly.model import ChaChaPoly
from aebench_designs.primitives.chacha20.model import chacha20_block

MODEL = ChaChaPoly(chacha20_block)
