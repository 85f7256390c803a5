"""CCM over CLEFIA-128."""

from aebench_designs.modes.ccm.model import Ccm
from aebench_designs.primitives.clefia.model import Clefia128

MODEL = Ccm(Clefia128())
