"""Reads the pdi.txt, sdi.txt and do.txt that cores with the LWC hardware API ship.

The files hold the words on each port. They are turned back into messages, so they serve a core of
any width.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from aebench.catalog.lwc import (
    HEADER_BYTES,
    Header,
    Opcode,
    SegmentType,
    input_types,
    length_segment,
)
from aebench.catalog.manifest import Segment
from aebench.catalog.vectors import KnownAnswers, Vector, assignments, octets, stated_block_bits
from aebench.errors import RequestError

LWC_FILES = ("pdi.txt", "sdi.txt", "do.txt")

_WIDEST_WORD_BYTES = 4


@dataclass
class _Segment:
    place: str
    header: Header
    words: bytes = b""

    def data(self) -> bytes:
        if not 0 <= len(self.words) - self.header.length < _WIDEST_WORD_BYTES:
            raise RequestError(
                f"{self.place}: this header announces {self.header.length} bytes, "
                f"but {len(self.words)} follow."
            )
        return self.words[: self.header.length]


@dataclass
class _Command:
    """An instruction with the segments after it, or a status word with those before it."""

    path: Path
    line: int
    opcode: int
    segments: list[_Segment] = field(default_factory=list)

    def fault(self, cause: str) -> RequestError:
        return RequestError(f"{self.path}:{self.line}: {cause}")

    def contents(self, types: Mapping[Segment, SegmentType]) -> dict[Segment, list[bytes]]:
        """The pieces of each segment, in the file's order."""
        names = {int(number): name for name, number in types.items()}
        found: dict[Segment, list[bytes]] = {}
        for number, run in groupby(self.segments, lambda segment: segment.header.type):
            pieces = list(run)
            if number not in names or names[number] in found:
                raise RequestError(
                    f"{pieces[0].place}: aebench cannot use a segment of type {number:04b} here. "
                    f"It takes {', '.join(types)}, each in one run of segments."
                )
            found[names[number]] = [piece.data() for piece in pieces]
        return found


def read_lwc_files(folder: Path) -> KnownAnswers:
    pdi, sdi, do = (folder / name for name in LWC_FILES)
    if missing := [path.name for path in (pdi, sdi, do) if not path.is_file()]:
        raise RequestError(f"{folder} has no {' and no '.join(missing)}.")
    keys, responses = iter(_commands(sdi, "INS")), iter(_commands(do, "STT"))
    key: bytes | None = None
    vectors: dict[str, Vector] = {}
    orders: dict[bool, tuple[Segment, ...]] = {}
    count = 0
    for command in _commands(pdi, "INS"):
        if command.opcode == Opcode.ACTIVATE_KEY:
            key = _key(command, keys)
            continue
        if command.opcode not in (Opcode.ENCRYPT, Opcode.DECRYPT, Opcode.HASH):
            raise command.fault(f"{command.opcode:04b} is not an instruction for this port.")
        count += 1
        if (response := next(responses, None)) is None:
            raise command.fault("do.txt ends before the answer to this instruction.")
        if command.opcode == Opcode.HASH:
            continue
        if key is None:
            raise command.fault("no key has been activated yet.")
        decrypt = command.opcode == Opcode.DECRYPT
        given = command.contents(input_types(decrypt))
        if orders.setdefault(decrypt, tuple(given)) != tuple(given):
            raise command.fault("these segments come in another order than those before.")
        vector = _vector(count, command, key, given, response)
        # Each vector is played in both directions, so a decryption of the same adds nothing.
        vectors.setdefault(vector.model_dump_json(exclude={"count", "line"}), vector)
    if extra := next(responses, None):
        raise extra.fault("pdi.txt has no instruction for this answer.")
    if not any(vector.authentic for vector in vectors.values()):
        raise RequestError(f"{pdi} holds no records of an encryption or a successful decryption.")
    order = orders[True] if True in orders else (*orders[False], "tag")
    return KnownAnswers(
        file=pdi.name,
        vectors=tuple(vectors.values()),
        segments=order,
        block_bits=stated_block_bits(pdi),
    )


def _commands(path: Path, marker: str) -> list[_Command]:
    commands: list[_Command] = []
    segments: list[_Segment] = []
    for line, name, value in assignments(path, (marker, "HDR", "DAT")):
        data = octets(path, name, line, value)
        if name == marker and 0 < len(data) <= _WIDEST_WORD_BYTES:
            before, segments = segments, []
            own = segments if marker == "INS" else before
            commands.append(_Command(path, line, data[0] >> 4, own))
        elif name == "HDR" and len(data) == HEADER_BYTES and (commands or marker == "STT"):
            segments.append(_Segment(f"{path}:{line}", Header.from_bytes(data)))
        elif name == "DAT" and segments:
            segments[-1].words += data
        elif name == "DAT" or (name == "HDR" and len(data) == HEADER_BYTES):
            wanted = "HDR" if name == "DAT" else marker
            raise RequestError(f"{path}:{line}: this {name} has no {wanted} before it.")
        else:
            shared = " The masked form of the LWC API is not supported." * (len(data) > 4)
            raise RequestError(f"{path}:{line}: {name} cannot have {len(data)} bytes.{shared}")
    if marker == "STT" and segments:
        raise RequestError(f"{segments[0].place}: no STT follows this segment.")
    return commands


def _key(activation: _Command, keys: Iterator[_Command]) -> bytes:
    if (load := next(keys, None)) is None:
        raise activation.fault("sdi.txt has no key left to activate.")
    types = {segment.header.type for segment in load.segments}
    if load.opcode != Opcode.LOAD_KEY or types != {SegmentType.KEY}:
        raise load.fault("expected the instruction to load a key, and then the key.")
    return b"".join(segment.data() for segment in load.segments)


def _vector(
    count: int, command: _Command, key: bytes, given: dict[Segment, list[bytes]], response: _Command
) -> Vector:
    decrypt = command.opcode == Opcode.DECRYPT
    if missing := [name for name in input_types(decrypt) if name not in (*given, "length")]:
        raise command.fault(f"this operation has no {' and no '.join(missing)} segment.")
    sent = {name: b"".join(pieces) for name, pieces in given.items()}
    lengths = length_segment(len(sent["ad"]), len(sent["text"]))
    if sent.get("length", lengths) != lengths:
        raise command.fault("the length segment is not the 32-bit lengths of AD and text.")
    authentic = response.opcode == Opcode.SUCCESS
    if not authentic and not (decrypt and response.opcode == Opcode.FAILURE):
        raise response.fault(f"{response.opcode:04b} is not a status for this operation.")

    # The output has the segments of the other direction's input.
    types: dict[Segment, SegmentType] = {
        n: t for n, t in input_types(not decrypt).items() if n in ("text", "tag")
    }
    answer = response.contents(types)
    if authentic and (missing := [name for name in types if name not in answer]):
        raise response.fault(f"this answer has no {' and no '.join(missing)} segment.")
    result = b"".join(piece for name in types for piece in answer.get(name, []))
    plain, sealed = (result, sent["text"] + sent["tag"]) if decrypt else (sent["text"], result)
    return Vector(
        count=str(count),
        line=command.line,
        fields={
            "Key": key,
            "Nonce": sent["nonce"],
            "PT": plain if authentic else b"",
            "AD": sent["ad"],
            "CT": sealed,
        },
        authentic=authentic,
        cuts={n: tuple(map(len, pieces)) for n, pieces in given.items() if len(pieces) > 1},
    )
