"""CLOC over AES-128, with a nonce of 8 bytes and a tag of 8."""

from aebench_designs.modes.cloc.model import Cloc
from aebench_designs.primitives.aes.model import Aes128

MODEL = Cloc(Aes128(), nonce_bytes=8)
