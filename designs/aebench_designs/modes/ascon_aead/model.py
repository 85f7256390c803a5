"""Ascon-AEAD128: NIST SP 800-232, with a full tag."""

from collections.abc import Callable
from dataclasses import dataclass

from aebench_designs.common.octets import blocks, check_size, xor
from aebench_designs.plans import Direction

IV = 0x00001000808C0001.to_bytes(8, "little")
RATE = 16


@dataclass(frozen=True)
class AsconAead128:
    permute: Callable[[bytes, int], bytes]  # Of a state, with so many rounds.

    key_bytes = 16
    nonce_bytes = 16
    tag_bytes = 16

    def encrypt(self, key: bytes, nonce: bytes, ad: bytes, plaintext: bytes, /) -> bytes:
        ciphertext, tag = self._run(key, nonce, ad, plaintext, Direction.ENCRYPT)
        return ciphertext + tag

    def decrypt(self, key: bytes, nonce: bytes, ad: bytes, sealed: bytes, /) -> bytes | None:
        ciphertext, given = sealed[: -self.tag_bytes], sealed[-self.tag_bytes :]
        plaintext, tag = self._run(key, nonce, ad, ciphertext, Direction.DECRYPT)
        return plaintext if tag == given else None

    def _run(
        self, key: bytes, nonce: bytes, ad: bytes, text: bytes, direction: Direction
    ) -> tuple[bytes, bytes]:
        """The other form of the text, and the tag."""
        check_size("key", key, self.key_bytes)
        check_size("nonce", nonce, self.nonce_bytes)

        state = _add(self.permute(IV + key + nonce, 12), key, at=24)
        for block in blocks(ad + b"\x01", RATE) if ad else []:
            state = self.permute(_add(state, block), 8)
        state = _add(state, b"\x80", at=39)
        result = bytearray()
        for start in range(0, len(text) + 1, RATE):
            block = text[start : start + RATE]
            other = xor(block, state)
            result += other
            state = _add(state, block if direction is Direction.ENCRYPT else other)
            if len(block) == RATE:
                state = self.permute(state, 8)
        state = _add(state, b"\x01", at=len(text) % RATE)
        state = self.permute(_add(state, key, at=16), 12)
        return bytes(result), xor(key, state[24:])


def _add(state: bytes, data: bytes, at: int = 0) -> bytes:
    return xor(state, bytes(at) + data + bytes(len(state)))
