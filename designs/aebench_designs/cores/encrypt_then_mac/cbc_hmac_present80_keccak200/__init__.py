"""PRESENT-80 in CBC with HMAC over a Keccak-f[200] sponge."""

from aebench_designs.modes.cbc_hmac.model import CbcHmac
from aebench_designs.primitives.keccak.model import KeccakF200
from aebench_designs.primitives.present.model import Present80
from aebench_designs.primitives.sponge_hash.model import SpongeHash

MODEL = CbcHmac(Present80(), SpongeHash(KeccakF200()))
