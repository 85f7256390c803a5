"""SpongeWrap over the permutation of d-Quark."""

from aebench_designs.modes.spongewrap.model import SpongeWrap
from aebench_designs.primitives.quark.model import DQuark

MODEL = SpongeWrap(DQuark(), block_bytes=2, key_bytes=10)
