"""GCM over mCrypton-96."""

from aebench_designs.modes.gcm.model import Gcm
from aebench_designs.primitives.mcrypton.model import MCrypton96

MODEL = Gcm(MCrypton96())
