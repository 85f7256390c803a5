"""ACORN-128 v3."""

from aebench_designs.modes.acorn.model import Acorn128

MODEL = Acorn128()
