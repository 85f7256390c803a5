"""GCM over CLEFIA-128."""

from aebench_designs.modes.gcm.model import Gcm
from aebench_designs.primitives.clefia.model import Clefia128

MODEL = Gcm(Clefia128())
