"""POET over AES-128, with the four-round AES hash."""

from aebench_designs.common.octets import xor
from aebench_designs.modes.poet.model import Poet
from aebench_designs.primitives.aes.model import Aes128, full_round, round_keys


def aes4(key: bytes, block: bytes) -> bytes:
    """The first key addition and four rounds of AES, all with MixColumns."""
    first, *others = round_keys(key)[:5]
    block = xor(block, first)
    for round_key in others:
        block = full_round(block, round_key)
    return block


MODEL = Poet(Aes128(), aes4)
