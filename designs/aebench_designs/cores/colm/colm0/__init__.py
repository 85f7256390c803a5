"""COLM0, over AES-128."""

from aebench_designs.modes.colm.model import Colm
from aebench_designs.primitives.aes.model import Aes128

MODEL = Colm(Aes128())
