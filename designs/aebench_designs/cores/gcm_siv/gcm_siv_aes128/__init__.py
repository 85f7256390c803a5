"""GCM-SIV over AES-128."""

from aebench_designs.modes.gcm_siv.model import GcmSiv
from aebench_designs.primitives.aes.model import Aes128

MODEL = GcmSiv(Aes128())
