"""GIFT-COFB."""

from aebench_designs.modes.cofb.model import Cofb
from aebench_designs.primitives.gift.model import encrypt

MODEL = Cofb(encrypt)
