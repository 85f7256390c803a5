"""Grain-128AEADv2."""

from aebench_designs.modes.grain.model import Grain128Aead

MODEL = Grain128Aead()
