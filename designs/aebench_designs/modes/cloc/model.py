"""CLOC v2 and v3 (Iwata, Minematsu, Guo, Morioka and Kobayashi), with a tag of 8 bytes."""

from dataclasses import dataclass
from functools import reduce

from aebench_designs.common.octets import blocks, check_size, xor
from aebench_designs.models import BlockCipher
from aebench_designs.modes.doubling.model import pad
from aebench_designs.plans import Direction, Field, Lengths, Plan, segment

BLOCK = 16
# By nonce length. The byte also encodes the cipher, which is AES, and the tag's length.
PARAMETER = {12: b"\xc0", 8: b"\xd0"}

# The tweak functions: the words of a block (a, b, c, d) that each word of the result sums.
F1 = "ac bd abc bcd"
F2 = G2 = "b c d ab"
G1 = "c d ab bc"
H = "ab bc cd abd"


def tweak(function: str, block: bytes) -> bytes:
    words = dict(zip("abcd", blocks(block, 4), strict=True))
    return b"".join(reduce(xor, (words[name] for name in names)) for names in function.split())


@dataclass(frozen=True)
class Cloc:
    cipher: BlockCipher
    nonce_bytes: int = 12

    tag_bytes = 8

    def __post_init__(self) -> None:
        if self.cipher.block_bytes != BLOCK:
            raise ValueError(f"CLOC needs blocks of 16 bytes, not {self.cipher.block_bytes}")
        if self.nonce_bytes not in PARAMETER:
            raise ValueError(f"CLOC offers nonces of 12 or 8 bytes, not {self.nonce_bytes}")

    @property
    def key_bytes(self) -> int:
        return self.cipher.key_bytes

    def encrypt(self, key: bytes, nonce: bytes, ad: bytes, plaintext: bytes, /) -> bytes:
        start = feedback = self._hash(key, nonce, ad)
        ciphertext = bytearray()
        for block in blocks(plaintext, BLOCK):
            sealed = xor(block, self.cipher.encrypt(key, feedback))
            ciphertext += sealed
            feedback = _with_top_bit(sealed, 1)
        return bytes(ciphertext) + self._tag(key, start, bytes(ciphertext))

    def decrypt(self, key: bytes, nonce: bytes, ad: bytes, sealed: bytes, /) -> bytes | None:
        start = self._hash(key, nonce, ad)
        ciphertext, tag = sealed[: -self.tag_bytes], sealed[-self.tag_bytes :]
        if tag != self._tag(key, start, ciphertext):
            return None
        pieces = blocks(ciphertext, BLOCK)
        feedback = [start, *(_with_top_bit(piece, 1) for piece in pieces)]
        return b"".join(
            xor(piece, self.cipher.encrypt(key, before))
            for piece, before in zip(pieces, feedback, strict=False)
        )

    def _hash(self, key: bytes, nonce: bytes, ad: bytes) -> bytes:
        check_size("nonce", nonce, self.nonce_bytes)
        pieces = blocks(ad, BLOCK) or [b""]
        first, *others = (pad(piece, BLOCK) for piece in pieces)
        state = self.cipher.encrypt(key, _with_top_bit(first, 0))
        if first[0] & 0x80:
            state = tweak(H, state)
        for block in others:
            state = self.cipher.encrypt(key, xor(state, block))
        state = xor(state, pad(PARAMETER[self.nonce_bytes] + nonce, BLOCK))
        return tweak(F1 if len(pieces[-1]) == BLOCK else F2, state)

    def _tag(self, key: bytes, start: bytes, ciphertext: bytes) -> bytes:
        state = tweak(G2 if ciphertext else G1, start)
        for block in blocks(ciphertext, BLOCK):
            state = xor(self.cipher.encrypt(key, state), pad(block, BLOCK))
        if ciphertext:
            state = tweak(F2 if len(ciphertext) % BLOCK else F1, state)
        return self.cipher.encrypt(key, state)[: self.tag_bytes]


def _with_top_bit(block: bytes, bit: int) -> bytes:
    return bytes([block[0] & 0x7F | bit << 7]) + block[1:]


def plan(direction: Direction, lengths: Lengths) -> Plan:
    """The nonce follows the AD, as it does in the hash, so that the core need not store it."""
    tag = [Field.TAG] if direction is Direction.DECRYPT else []
    fields = [Field.AD, Field.NONCE, Field.TEXT, *tag]
    return Plan(tuple(beat for field in fields for beat in segment(field, lengths)))
