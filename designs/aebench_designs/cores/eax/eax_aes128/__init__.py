"""EAX over AES-128."""

from aebench_designs.modes.eax.model import Eax
from aebench_designs.primitives.aes.model import Aes128

MODEL = Eax(Aes128())
