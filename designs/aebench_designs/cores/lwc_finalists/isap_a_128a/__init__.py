"""ISAP-A-128a v2.0."""

from aebench_designs.modes.isap.model import Isap
from aebench_designs.primitives.ascon.model import permute

MODEL = Isap(permute)
