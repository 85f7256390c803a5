"""EAX over mCrypton-96."""

from aebench_designs.modes.eax.model import Eax
from aebench_designs.primitives.mcrypton.model import MCrypton96

MODEL = Eax(MCrypton96())
