"""The order in which the OTR core takes and gives the blocks of the text."""

from dataclasses import dataclass

from aebench_designs.plans import Beat, Direction, Field, Kind, Lengths, Plan, segment

Piece = tuple[int, int]  # The offset and length of a block.


@dataclass(frozen=True)
class _Pair:
    """The inputs and outputs of a pair's two Feistel rounds."""

    first_in: Piece
    second_in: Piece
    first_out: Piece
    second_out: Piece


def _pairs(direction: Direction, size: int) -> list[_Pair]:
    *starts, last = range(0, max(size, 1), 32)
    pairs = [_Pair((at, 16), (at + 16, 16), (at, 16), (at + 16, 16)) for at in starts]
    if size - last <= 16:
        # A lone block is added to the encryption of no data.
        lone, nothing = (last, size - last), (last, 0)
        return [*pairs, _Pair(nothing, lone, lone, nothing)]
    # The last pair has the same rounds as the others, with its ciphertext blocks exchanged.
    head, tail = (last, 16), (last + 16, size - last - 16)
    if direction is Direction.ENCRYPT:
        return [*pairs, _Pair(head, tail, tail, head)]
    return [*pairs, _Pair(tail, head, head, tail)]


def _plan(direction: Direction, lengths: Lengths, lanes: int) -> Plan:
    pairs = _pairs(direction, lengths.text)
    inputs: list[Piece] = []
    outputs: list[Piece] = []
    for start in range(0, len(pairs), lanes):
        group = pairs[start : start + lanes]
        inputs += [pair.first_in for pair in group] + [pair.second_in for pair in group]
        outputs += [pair.first_out for pair in group] + [pair.second_out for pair in group]
    text = tuple(
        Beat(Kind.TEXT, Field.TEXT, *piece, last=left == 0, next_last=left == 1)
        for left, piece in zip(reversed(range(len(inputs))), inputs, strict=True)
    )
    beats = segment(Field.NONCE, lengths) + text + segment(Field.AD, lengths)
    if direction is Direction.DECRYPT:
        beats += segment(Field.TAG, lengths)
    else:
        outputs.append((lengths.text, 16))
    return Plan(beats, layout=tuple(outputs))


def one_pair(direction: Direction, lengths: Lengths) -> Plan:
    """For Stages = 1."""
    return _plan(direction, lengths, 1)


def two_pairs(direction: Direction, lengths: Lengths) -> Plan:
    """For Stages = 2: the first blocks of two pairs, and then their second blocks."""
    return _plan(direction, lengths, 2)
