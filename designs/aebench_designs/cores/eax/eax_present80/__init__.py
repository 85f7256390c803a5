"""EAX over PRESENT-80."""

from aebench_designs.modes.eax.model import Eax
from aebench_designs.primitives.present.model import Present80

MODEL = Eax(Present80())
