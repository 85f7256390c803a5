"""GCM over AES-256."""

from aebench_designs.modes.gcm.model import Gcm
from aebench_designs.primitives.aes.model import Aes256

MODEL = Gcm(Aes256())
