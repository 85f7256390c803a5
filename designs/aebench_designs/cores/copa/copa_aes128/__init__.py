"""AES-COPA, over AES-128."""

from aebench_designs.modes.copa.model import Copa
from aebench_designs.primitives.aes.model import Aes128

MODEL = Copa(Aes128())
