"""AES-OTR: OTR over AES-128."""

from aebench_designs.modes.otr.model import Otr
from aebench_designs.primitives.aes.model import Aes128

MODEL = Otr(Aes128())
