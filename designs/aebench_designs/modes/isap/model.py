"""ISAP-A-128a v2.0, a finalist of NIST's lightweight cryptography process."""

import struct
from collections.abc import Callable
from dataclasses import dataclass

from aebench_designs.common.octets import blocks, xor
from aebench_designs.common.one_pass import OnePass
from aebench_designs.plans import Direction

RATE = 8
IV_MAC, IV_MAC_KEY, IV_CIPHER_KEY = (
    bytes([use, 128, 8 * RATE, 1, 12, 1, 6, 12]) + bytes(16) for use in (1, 2, 3)
)


@dataclass(frozen=True)
class Isap(OnePass):
    permute: Callable[[bytes, int], bytes]  # Of little-endian words, with so many rounds.

    def run(
        self, key: bytes, nonce: bytes, ad: bytes, text: bytes, direction: Direction
    ) -> tuple[bytes, bytes]:
        other = self._cipher(key, nonce, text)
        return other, self._mac(key, nonce, ad, other if direction is Direction.ENCRYPT else text)

    def _cipher(self, key: bytes, nonce: bytes, text: bytes) -> bytes:
        state = self._rekey(key, IV_CIPHER_KEY, nonce)[:24] + nonce
        result = bytearray()
        for block in blocks(text, RATE):
            state = self._p(state, 6)
            result += xor(block, state)
        return bytes(result)

    def _mac(self, key: bytes, nonce: bytes, ad: bytes, ciphertext: bytes) -> bytes:
        state = self._absorb(self._p(nonce + IV_MAC, 12), ad)
        state = self._absorb(xor(state, (1).to_bytes(40)), ciphertext)
        state = self._rekey(key, IV_MAC_KEY, state[:16])[:16] + state[16:]
        return self._p(state, 12)[: self.tag_bytes]

    def _absorb(self, state: bytes, data: bytes) -> bytes:
        for block in blocks(data + b"\x80", RATE):
            state = self._p(xor(state, block + bytes(40)), 12)
        return state

    def _rekey(self, key: bytes, iv: bytes, string: bytes) -> bytes:
        state = self._p(key + iv, 12)
        for index, bit in enumerate(f"{int.from_bytes(string):0128b}"):
            state = bytes([state[0] ^ int(bit) << 7]) + state[1:]
            state = self._p(state, 12 if index == 127 else 1)
        return state

    def _p(self, state: bytes, rounds: int) -> bytes:
        return _swap_words(self.permute(_swap_words(state), rounds))


def _swap_words(state: bytes) -> bytes:
    """ISAP's words are big-endian, and those of SP 800-232 little-endian."""
    return struct.pack("<5Q", *struct.unpack(">5Q", state))
