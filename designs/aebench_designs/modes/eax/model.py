"""EAX: Bellare, Rogaway and Wagner, FSE 2004, with a full tag.

The nonce has 12 bytes, or 8 with 64-bit blocks.
"""

from dataclasses import dataclass

from aebench_designs.common.octets import blocks, check_size, xor
from aebench_designs.models import BlockCipher
from aebench_designs.modes.doubling.model import POLYNOMIALS, double, pad
from aebench_designs.plans import Direction, Field, Lengths, Plan, segment


@dataclass(frozen=True)
class Eax:
    cipher: BlockCipher

    def __post_init__(self) -> None:
        if self.cipher.block_bytes not in POLYNOMIALS:
            raise ValueError(f"EAX needs blocks of 16 or 8 bytes, not {self.cipher.block_bytes}")

    @property
    def key_bytes(self) -> int:
        return self.cipher.key_bytes

    @property
    def nonce_bytes(self) -> int:
        return min(12, self.cipher.block_bytes)

    @property
    def tag_bytes(self) -> int:
        return self.cipher.block_bytes

    def encrypt(self, key: bytes, nonce: bytes, ad: bytes, plaintext: bytes, /) -> bytes:
        start = self._start(key, nonce)
        ciphertext = self._counter_mode(key, start, plaintext)
        return ciphertext + self._tag(key, start, ad, ciphertext)

    def decrypt(self, key: bytes, nonce: bytes, ad: bytes, sealed: bytes, /) -> bytes | None:
        start = self._start(key, nonce)
        ciphertext, tag = sealed[: -self.tag_bytes], sealed[-self.tag_bytes :]
        if tag != self._tag(key, start, ad, ciphertext):
            return None
        return self._counter_mode(key, start, ciphertext)

    def _start(self, key: bytes, nonce: bytes) -> bytes:
        check_size("nonce", nonce, self.nonce_bytes)
        return self._omac(key, 0, nonce)

    def _tag(self, key: bytes, start: bytes, ad: bytes, ciphertext: bytes) -> bytes:
        return xor(start, xor(self._omac(key, 1, ad), self._omac(key, 2, ciphertext)))

    def _counter_mode(self, key: bytes, start: bytes, data: bytes) -> bytes:
        size = len(start)
        return b"".join(
            xor(block, self.cipher.encrypt(key, (counter % 256**size).to_bytes(size)))
            for counter, block in enumerate(blocks(data, size), int.from_bytes(start))
        )

    def _omac(self, key: bytes, tweak: int, data: bytes) -> bytes:
        """The CMAC of `tweak`, as one block, followed by `data`."""
        size = self.cipher.block_bytes
        *leading, last = blocks(tweak.to_bytes(size) + data, size)
        subkey = double(self.cipher.encrypt(key, bytes(size)))
        if len(last) < size:
            subkey = double(subkey)
        mac = bytes(size)
        for block in [*leading, xor(pad(last, size), subkey)]:
            mac = self.cipher.encrypt(key, xor(mac, block))
        return mac


def plan(direction: Direction, lengths: Lengths) -> Plan:
    """The text comes first and the nonce twice, so that the tag can be summed in the counter."""
    tag = [Field.TAG] if direction is Direction.DECRYPT else []
    fields = [Field.NONCE, Field.TEXT, *tag, Field.AD, Field.NONCE]
    return Plan(tuple(beat for field in fields for beat in segment(field, lengths)))
