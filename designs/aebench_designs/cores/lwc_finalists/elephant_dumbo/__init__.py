"""Dumbo of Elephant v2."""

from aebench_designs.modes.elephant.model import Dumbo
from aebench_designs.primitives.spongent.model import Spongent160

MODEL = Dumbo(Spongent160())
