"""SpongeWrap over the 176-bit Spongent permutation."""

from aebench_designs.modes.spongewrap.model import SpongeWrap
from aebench_designs.primitives.spongent.model import Spongent176

MODEL = SpongeWrap(Spongent176(), block_bytes=2, key_bytes=10)

# The Sancus project's parameters: a shorter key, and the nonce left to the caller, inside the AD.
SANCUS = SpongeWrap(Spongent176(), block_bytes=2, key_bytes=8, nonce_bytes=0)
