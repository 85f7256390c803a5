"""OCB3: RFC 7253, with a 12-byte nonce and a 16-byte tag."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from aebench_designs.common.octets import blocks, check_size, xor
from aebench_designs.models import BlockCipher
from aebench_designs.modes.doubling.model import double, pad
from aebench_designs.plans import Direction, Field, Lengths, Plan, segment

# The core counts full blocks in 30 bits. The model has no limit.
MAX_BYTES = 16 * 2**30 - 1

_ZERO = bytes(16)


def _walk(l_star: bytes, offset: bytes, data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Each block of `data`, with its offset."""
    l_values = [double(double(l_star))]
    for index, block in enumerate(blocks(data, 16), 1):
        zeros = (index & -index).bit_length() - 1
        if zeros == len(l_values):
            l_values.append(double(l_values[-1]))
        offset = xor(offset, l_values[zeros] if len(block) == 16 else l_star)
        yield block, offset


@dataclass(frozen=True)
class Ocb3:
    cipher: BlockCipher

    nonce_bytes = 12
    tag_bytes = 16

    def __post_init__(self) -> None:
        if self.cipher.block_bytes != 16:
            raise ValueError(f"OCB3 needs blocks of 16 bytes, not {self.cipher.block_bytes}")

    @property
    def key_bytes(self) -> int:
        return self.cipher.key_bytes

    def encrypt(self, key: bytes, nonce: bytes, ad: bytes, plaintext: bytes, /) -> bytes:
        ciphertext, offset = self._crypt(key, nonce, plaintext, self.cipher.encrypt)
        return ciphertext + self._tag(key, offset, ad, plaintext)

    def decrypt(self, key: bytes, nonce: bytes, ad: bytes, sealed: bytes, /) -> bytes | None:
        ciphertext, tag = sealed[: -self.tag_bytes], sealed[-self.tag_bytes :]
        plaintext, offset = self._crypt(key, nonce, ciphertext, self.cipher.decrypt)
        return plaintext if tag == self._tag(key, offset, ad, plaintext) else None

    def _first_offset(self, key: bytes, nonce: bytes) -> bytes:
        check_size("nonce", nonce, self.nonce_bytes)
        top, bottom = divmod(int.from_bytes(b"\x01" + nonce), 64)
        k_top = self.cipher.encrypt(key, (64 * top).to_bytes(16))
        stretch = int.from_bytes(k_top + xor(k_top[:8], k_top[1:9]))
        return ((stretch >> 64 - bottom) % 2**128).to_bytes(16)

    def _crypt(
        self, key: bytes, nonce: bytes, data: bytes, cipher: Callable[[bytes, bytes], bytes]
    ) -> tuple[bytes, bytes]:
        """`data` put through `cipher`, and the last offset: sections 4.2 and 4.3."""
        first = offset = self._first_offset(key, nonce)
        result = []
        for block, offset in _walk(self.cipher.encrypt(key, _ZERO), first, data):
            if len(block) == 16:
                result.append(xor(cipher(key, xor(block, offset)), offset))
            else:
                result.append(xor(block, self.cipher.encrypt(key, offset)))
        return b"".join(result), offset

    def _tag(self, key: bytes, last_offset: bytes, ad: bytes, plaintext: bytes) -> bytes:
        l_star = self.cipher.encrypt(key, _ZERO)
        total = xor(last_offset, double(l_star))
        for block in blocks(plaintext, 16):
            total = xor(total, pad(block, 16))
        tag = self.cipher.encrypt(key, total)
        for block, offset in _walk(l_star, _ZERO, ad):
            tag = xor(tag, self.cipher.encrypt(key, xor(pad(block, 16), offset)))
        return tag


def plan(direction: Direction, lengths: Lengths) -> Plan:
    """AD follows the text, so that its sum can take over the checksum's register."""
    for name, size in (("AD", lengths.ad), ("text", lengths.text)):
        if size > MAX_BYTES:
            raise ValueError(f"this OCB3 core takes up to {MAX_BYTES} bytes of {name}, not {size}")
    fields = [Field.NONCE, Field.TEXT, Field.AD]
    if direction is Direction.DECRYPT:
        fields.append(Field.TAG)
    return Plan(tuple(beat for field in fields for beat in segment(field, lengths)))
