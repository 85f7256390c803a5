"""PRIMATEs APE-120."""

from aebench_designs.modes.ape.model import Ape
from aebench_designs.primitives.primate.model import Primate120

MODEL = Ape(Primate120())
