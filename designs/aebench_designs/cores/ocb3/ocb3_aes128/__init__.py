"""OCB3 over AES-128."""

from aebench_designs.modes.ocb3.model import Ocb3
from aebench_designs.primitives.aes.model import Aes128

MODEL = Ocb3(Aes128())
