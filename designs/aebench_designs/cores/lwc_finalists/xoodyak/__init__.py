"""Xoodyak."""

from aebench_designs.modes.xoodyak.model import Xoodyak
from aebench_designs.primitives.xoodoo.model import Xoodoo

MODEL = Xoodyak(Xoodoo())
