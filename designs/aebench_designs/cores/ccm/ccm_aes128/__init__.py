"""CCM over AES-128."""

from aebench_designs.modes.ccm.model import Ccm
from aebench_designs.primitives.aes.model import Aes128

MODEL = Ccm(Aes128())
