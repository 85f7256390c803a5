"""POET over AES-128, with the four-round AES hash."""

from aebench_designs.modes.poet.model import Poet

MODEL = Poet()
