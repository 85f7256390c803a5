"""EAX over CLEFIA-128."""

from aebench_designs.modes.eax.model import Eax
from aebench_designs.primitives.clefia.model import Clefia128

MODEL = Eax(Clefia128())
