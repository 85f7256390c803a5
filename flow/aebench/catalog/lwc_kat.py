"""Reads the pdi.txt, sdi.txt and do.txt that cores with the LWC hardware API ship.

The files hold the words on each port. They are turned back into messages, so they serve a core of
any width and any number of shares.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from aebench.catalog.lwc import (
    HEADER_BYTES,
    WORD_BYTES,
    Header,
    Opcode,
    SegmentType,
    input_types,
    length_segment,
    unshared,
)
from aebench.catalog.manifest import Segment
from aebench.catalog.vectors import KnownAnswers, Vector, assignments, octets, stated_block_bits
from aebench.errors import RequestError

LWC_FILES = ("pdi.txt", "sdi.txt", "do.txt")

# The development package's gen_shared.py writes pdi_shared_2.txt, for two shares.
_NAME = re.compile(r"(?:shared_?)?(pdi|sdi|do)(?:_shared_?\d*)?\.txt", re.IGNORECASE)
_WIDEST_WORD_BYTES = WORD_BYTES[-1]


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


def is_lwc_file(path: Path) -> bool:
    return _NAME.fullmatch(path.name) is not None


def read_lwc_files(path: Path) -> KnownAnswers:
    """`path` is their folder, or any one of them."""
    pdi, sdi, do = _three_files(path)
    keys, responses = iter(_commands(sdi, "INS")), iter(_commands(do, "STT"))
    key: bytes | None = None
    vectors: dict[str, Vector] = {}
    orders: dict[bool, tuple[Segment, ...]] = {}
    count = hashes = 0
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
            hashes += 1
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
    without_tag = tuple(name for name in order if name != "tag")
    skipped = f"{pdi.name}: {hashes} of its {count} operations are hashes, which are skipped."
    return KnownAnswers(
        file=pdi.name,
        vectors=tuple(vectors.values()),
        segments=order,
        encryption_segments=None if orders.get(False) == without_tag else orders.get(False),
        block_bits=stated_block_bits(pdi),
        notes=(skipped,) if hashes else (),
    )


def _three_files(path: Path) -> list[Path]:
    """The one that was named, and of the others the plain form if there is one."""
    folder = path if path.is_dir() else path.parent
    found: dict[str, Path] = {}
    for file in [path, *(folder / name for name in LWC_FILES), *sorted(folder.glob("*"))]:
        if (match := _NAME.fullmatch(file.name)) and file.is_file():
            found.setdefault(f"{match[1].lower()}.txt", file)
    if not path.exists():
        raise RequestError(f"{folder} has no {path.name}.")
    if missing := [name for name in LWC_FILES if name not in found]:
        message = f"{folder} has no {' and no '.join(missing)}, plain or shared."
        shared = [(name, file) for name, file in found.items() if "shared" in file.name.lower()]
        for name, file in shared[:1]:
            message += (
                f"\n{file.name} is the shared form of {name}, for a masked core: one with `shares` "
                "in its manifest, and all shares side by side on pdi_data, sdi_data and do_data."
                "\nThe keys are in sdi.txt, and the expected results in do.txt."
            )
        raise RequestError(message)
    return [found[name] for name in LWC_FILES]


def _lines(path: Path, marker: str) -> Iterator[tuple[int, str, bytes]]:
    """Each line's number, name and bytes, with any shares recombined.

    A header has four bytes for each share, and an instruction or a status one word for each.
    """
    lines = [
        (line, name, octets(path, name, line, value))
        for line, name, value in assignments(path, (marker, "HDR", "DAT"))
    ]
    first = {name: len(data) for _, name, data in reversed(lines)}
    shares = max(1, first.get("HDR", first.get(marker, 0)) // HEADER_BYTES)
    word_bytes, rest = divmod(first.get(marker, 0), shares)
    if shares == 1 or rest or word_bytes not in WORD_BYTES:
        yield from lines
        return
    for line, name, data in lines:
        if len(data) % (shares * (HEADER_BYTES if name == "HDR" else word_bytes)):
            raise RequestError(
                f"{path}:{line}: {name} cannot have {len(data)} bytes in a file of {shares} "
                f"shares of {8 * word_bytes} bits."
            )
        # gen_shared.py writes a header in one piece, also for a narrow port.
        in_one_piece = name == "HDR" and not any(data[HEADER_BYTES:])
        yield line, name, unshared(data, shares, HEADER_BYTES if in_one_piece else word_bytes)


def _commands(path: Path, marker: str) -> list[_Command]:
    commands: list[_Command] = []
    segments: list[_Segment] = []
    for line, name, data in _lines(path, marker):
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
            raise RequestError(f"{path}:{line}: {name} cannot have {len(data)} bytes.")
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
