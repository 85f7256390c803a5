"""SCREAM v3 with 10 steps."""

from aebench_designs.modes.tae.model import Tae
from aebench_designs.primitives.scream.model import Scream10

MODEL = Tae(Scream10())
