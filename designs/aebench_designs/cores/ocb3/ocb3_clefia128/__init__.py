"""OCB3 over CLEFIA-128."""

from aebench_designs.modes.ocb3.model import Ocb3
from aebench_designs.primitives.clefia.model import Clefia128

MODEL = Ocb3(Clefia128())
