"""GCM over PRESENT-80."""

from aebench_designs.modes.gcm.model import Gcm
from aebench_designs.primitives.present.model import Present80

MODEL = Gcm(Present80())
