"""SpongeWrap (Bertoni, Daemen, Peeters and Van Assche, SAC 2011): docs/designs/spongewrap.md."""

from dataclasses import dataclass, replace

from aebench_designs.common.octets import blocks, check_size, xor
from aebench_designs.plans import Direction, Field, Kind, Lengths, Plan, segment
from aebench_designs.primitives.permutation import Permutation


@dataclass
class _Duplex:
    permutation: Permutation
    block_bytes: int
    state: int = 0

    def absorb(self, block: bytes, frame: bool | None) -> None:
        """One call on the block, its frame bit if it has one, and the padding bit."""
        trailer = 0b1 if frame is None else 0b10 | frame
        padded = int.from_bytes(block + bytes([trailer]), "little")
        self.state = self.permutation.permute(self.state ^ padded)

    def output(self) -> bytes:
        return (self.state % (1 << 8 * self.block_bytes)).to_bytes(self.block_bytes, "little")


@dataclass(frozen=True)
class SpongeWrap:
    permutation: Permutation
    block_bytes: int
    key_bytes: int
    nonce_bytes: int = 8
    tag_bytes: int = 8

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

        duplex = _Duplex(self.permutation, self.block_bytes)
        for block, last in self._cut(key):
            duplex.absorb(block, frame=not last)
        for block, last in self._cut(nonce + ad):
            duplex.absorb(block, frame=last)
        result = bytearray()
        for block, last in self._cut(text):
            other = xor(block, duplex.output())
            duplex.absorb(block if direction is Direction.ENCRYPT else other, frame=not last)
            result += other
        tag = duplex.output()
        while len(tag) < self.tag_bytes:
            duplex.absorb(b"", frame=None)
            tag += duplex.output()
        return bytes(result), tag[: self.tag_bytes]

    def _cut(self, data: bytes) -> list[tuple[bytes, bool]]:
        """The blocks of a string, of which there is at least one, and whether each is the last."""
        *others, last = blocks(data, self.block_bytes) or [b""]
        return [*((block, False) for block in others), (last, True)]


def plan(direction: Direction, lengths: Lengths) -> Plan:
    """Nonce and AD as one segment of type AD, which is SpongeWrap's header; then text and tag."""
    if lengths.nonce % lengths.block:
        raise ValueError(
            f"a nonce of {lengths.nonce} bytes is no whole number of {lengths.block}-byte blocks"
        )
    nonce = segment(Field.NONCE, lengths, kind=Kind.AD) if lengths.nonce else ()
    ad = segment(Field.AD, lengths) if lengths.ad or not nonce else ()
    header = tuple(
        replace(beat, last=left == 0, next_last=left == 1)
        for beat, left in zip(nonce + ad, reversed(range(len(nonce + ad))), strict=True)
    )
    tag = segment(Field.TAG, lengths) if direction is Direction.DECRYPT else ()
    return Plan(header + segment(Field.TEXT, lengths) + tag)
