"""Deoxys-BC-256: 14 AES rounds under a key and a tweak of 16 bytes each."""

from dataclasses import dataclass
from functools import lru_cache

from aebench_designs.common.octets import xor
from aebench_designs.primitives.aes import model as aes

# Byte i of the next key and tweak comes from byte _ORDER[i]. Version 1.43 permutes the other way.
_ORDER = (7, 0, 13, 10, 11, 4, 1, 14, 15, 8, 5, 2, 3, 12, 9, 6)
_CONSTANTS = bytes.fromhex("2f 5e bc 63 c6 97 35 6a d4 b3 7d fa ef c5 91")


def _permute(data: bytes) -> bytes:
    return bytes(data[source] for source in _ORDER)


@lru_cache(maxsize=64)
def _key_terms(key: bytes, key_map: bytes) -> tuple[bytes, ...]:
    """The subkeys under the zero tweak."""
    terms = []
    for constant in _CONSTANTS:
        terms.append(xor(key, bytes([1, 2, 4, 8, *[constant] * 4, *[0] * 8])))
        key = _permute(key).translate(key_map)
    return tuple(terms)


@dataclass(frozen=True)
class DeoxysBc:
    key_map: bytes  # What each byte of the key becomes in a round; the versions differ only here.

    key_bytes = 16
    tweak_bytes = 16
    block_bytes = 16

    def encrypt(self, key: bytes, tweak: bytes, block: bytes, /) -> bytes:
        first, *others = self._subkeys(key, tweak, block)
        state = xor(block, first)
        for subkey in others:
            state = xor(aes.mix_columns(aes.shift_rows(state.translate(aes.SBOX))), subkey)
        return state

    def decrypt(self, key: bytes, tweak: bytes, block: bytes, /) -> bytes:
        first, *others = self._subkeys(key, tweak, block)
        state = block
        for subkey in reversed(others):
            state = aes.inverse_shift_rows(aes.inverse_mix_columns(xor(state, subkey)))
            state = state.translate(aes.INVERSE_SBOX)
        return xor(state, first)

    def _subkeys(self, key: bytes, tweak: bytes, block: bytes) -> list[bytes]:
        for name, value in (("key", key), ("tweak", tweak), ("block", block)):
            if len(value) != 16:
                raise ValueError(f"a Deoxys-BC-256 {name} has 16 bytes, not {len(value)}")
        subkeys = []
        for term in _key_terms(key, self.key_map):
            subkeys.append(xor(term, tweak))
            tweak = _permute(tweak)
        return subkeys


V13 = DeoxysBc(bytes(x << 1 ^ 0x11B * (x >> 7) for x in range(256)))
V141 = DeoxysBc(bytes(x << 1 & 0xFF | (x >> 7 ^ x >> 5) & 1 for x in range(256)))
