"""SpongeWrap over Keccak-f[200]."""

from aebench_designs.modes.spongewrap.model import SpongeWrap
from aebench_designs.primitives.keccak.model import KeccakF200

MODEL = SpongeWrap(KeccakF200(), block_bytes=4, key_bytes=12)
