"""GCM over AES-128."""

from aebench_designs.modes.gcm.model import Gcm
from aebench_designs.primitives.aes.model import Aes128

MODEL = Gcm(Aes128())
