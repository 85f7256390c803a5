"""APE as in PRIMATEs v1 (Andreeva and others): docs/designs/primates.md."""

from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Protocol

from aebench_designs.common.octets import blocks, check_size, xor
from aebench_designs.plans import Beat, Direction, Field, Kind, Lengths, Plan, segment

RATE = 5


class InvertiblePermutation(Protocol):
    """A permutation of byte strings, whose rate comes first."""

    @property
    def state_bytes(self) -> int: ...

    def permute(self, state: bytes, /) -> bytes: ...

    def invert(self, state: bytes, /) -> bytes: ...


@dataclass(frozen=True)
class Ape:
    permutation: InvertiblePermutation

    @property
    def key_bytes(self) -> int:
        return self.permutation.state_bytes - RATE

    @property
    def nonce_bytes(self) -> int:
        return self.key_bytes // 2

    @property
    def tag_bytes(self) -> int:
        return self.key_bytes

    def encrypt(self, key: bytes, nonce: bytes, ad: bytes, plaintext: bytes, /) -> bytes:
        state, pieces = self._start(key, nonce, ad), []
        padded = _padded_blocks(plaintext)
        for block in padded:
            state = self.permutation.permute(_add(state, block))
            pieces.append(state[:RATE])
        # Decryption starts from the last block, so it is the one before that is cut.
        if len(pieces) > 1:
            pieces[-2] = pieces[-2][: len(padded[-1]) - 1]
        return (b"".join(pieces) if plaintext else b"") + xor(key, state[RATE:])

    def decrypt(self, key: bytes, nonce: bytes, ad: bytes, sealed: bytes, /) -> bytes | None:
        start = self._start(key, nonce, ad)
        ciphertext, tag = sealed[: -self.tag_bytes], sealed[-self.tag_bytes :]
        if len(ciphertext) < RATE:
            return b"" if sealed == self.encrypt(key, nonce, ad, b"") else None

        state = self.permutation.invert(ciphertext[-RATE:] + xor(key, tag))
        pieces: list[bytes] = []
        for piece in reversed(blocks(ciphertext[:-RATE], RATE)):
            block = xor(piece, state)
            state = self.permutation.invert(_add(state, block if pieces else block + b"\x80"))
            pieces.append(block)
        first = xor(state, start)  # The first block, its padding if it is the only one, and zeros.
        if pieces:
            return None if any(first[RATE:]) else first[:RATE] + b"".join(reversed(pieces))
        padded = first.rstrip(b"\0")
        return padded[:-1] if 1 < len(padded) <= RATE + 1 and padded[-1] == 0x80 else None

    def _start(self, key: bytes, nonce: bytes, ad: bytes) -> bytes:
        """The state that the first block of the text meets."""
        check_size("key", key, self.key_bytes)
        check_size("nonce", nonce, self.nonce_bytes)
        state = bytes(RATE) + key
        for block in blocks(nonce, RATE) + (_padded_blocks(ad) if ad else []):
            state = self.permutation.permute(_add(state, block))
        return state[:-1] + bytes([state[-1] ^ 1])


def _padded_blocks(data: bytes) -> list[bytes]:
    """At least one block. The padding of a full last block reaches into the capacity."""
    *others, last = blocks(data, RATE) or [b""]
    return [*others, last + b"\x80"]


def _add(state: bytes, block: bytes) -> bytes:
    return xor(state, block + bytes(len(state)))


def plan(direction: Direction, lengths: Lengths) -> Plan:
    """Decryption takes nonce and AD, and then everything from the tag's end back to the nonce.

    Empty AD has no beat. An empty text is checked forwards.
    """
    header = [Field.NONCE, Field.AD] if lengths.ad else [Field.NONCE]
    beats = tuple(beat for field in header for beat in segment(field, lengths))
    if direction is Direction.ENCRYPT:
        return Plan(beats + segment(Field.TEXT, lengths))
    if not lengths.text:
        return Plan(beats + segment(Field.TEXT, lengths) + segment(Field.TAG, lengths))

    # The sizes of the plaintext's blocks, last first. The ciphertext has the first two swapped.
    plain = segment(Field.TEXT, lengths, reverse=True)
    counts = [beat.count for beat in plain]
    counts[:2] = reversed(counts[:2])
    edges = [lengths.text - sent for sent in accumulate(counts, initial=0)]
    beats += segment(Field.TAG, lengths, reverse=True)
    beats += tuple(
        Beat(Kind.TEXT, Field.TEXT, start, end - start, like.last, like.next_last)
        for (end, start), like in zip(pairwise(edges), plain, strict=True)
    )
    for field in reversed(header):
        beats += segment(field, lengths, reverse=True)
    # Only the core learns how long the plaintext of a single block is.
    layout = tuple((beat.start, beat.count) for beat in plain) if len(plain) > 1 else None
    return Plan(beats, layout)
