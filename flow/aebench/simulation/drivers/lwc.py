"""The driver of the LWC hardware API, in one pass or two, masked or not."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from random import Random

from aebench.catalog.design import Design
from aebench.catalog.lwc import (
    HEADER_BYTES,
    MAX_SEGMENT_BYTES,
    Header,
    Opcode,
    SegmentType,
    input_types,
    length_segment,
    unshared,
)
from aebench.catalog.manifest import Segment
from aebench.errors import Message
from aebench.rtl.elaboration import Port
from aebench.simulation.channels import FIFO_READ, IN, KEY, RANDOM, Signals
from aebench.simulation.drivers.base import Driver, Fault, Output, mismatch
from aebench.simulation.drivers.lwc_ports import WordPort, lwc_channels
from aebench.simulation.operations import Operation
from aebench.simulation.reference import Reference
from aebench_designs.common.octets import blocks

FIFO_BYTES = 8192  # Of each share, in the development package. The host's own has no limit.


class LwcDriver(Driver):
    def __init__(self, design: Design, ports: Mapping[str, Port], reference: Reference) -> None:
        assert design.block_bits
        self.block_bytes = design.block_bits // 8
        self._public, self._secret = WordPort.pair(design, ports)
        self.channels = lwc_channels(self._public, self._secret, ports)
        if self._public.shares > 1 or self._secret.shares > 1 or RANDOM in self.channels:
            self.shares = self._public.shares
        if FIFO_READ in self.channels:
            self.fifo_bytes = FIFO_BYTES
        without_tag = tuple(name for name in design.segments if name != "tag")
        self._orders = (design.encryption_segments or without_tag, design.segments)
        self._tag_bytes, self.reloads_key = reference.tag_bytes, design.reload_key
        self.check_ports(design, ports)

    def load_key(self, key: bytes, index: int = 0) -> list[str]:
        port, header = self._secret, Header(SegmentType.KEY, len(key), end_of_input=True, last=True)
        words = port.plain(_instruction(Opcode.LOAD_KEY)) + port.plain(header.to_bytes())
        words += port.masked(key, _masks(index, b"key" + key))
        (activate,) = self._public.plain(_instruction(Opcode.ACTIVATE_KEY))
        return [*(f"queue {KEY} {word:x}" for word in words), f"send {IN} {activate:x}"]

    def encode(self, operation: Operation, index: int, noise: Random | None) -> list[Signals]:
        """The API has the host fill the unused bytes of a word with zeros, so they get no noise."""
        pieces = list(self._pieces(operation))
        # The end of the input is that of its last byte, not counting lengths and tag.
        filled = [i for i, (n, data) in enumerate(pieces) if data and n not in ("length", "tag")]
        types = input_types(operation.decrypt)
        port, masks = self._public, _masks(index, operation.key + operation.nonce)
        words = port.plain(_instruction(Opcode.DECRYPT if operation.decrypt else Opcode.ENCRYPT))
        for number, (name, data) in enumerate(pieces):
            last = number == len(pieces) - 1
            ends_type = last or pieces[number + 1][0] != name
            header = Header(types[name], len(data), [number] == filled[-1:], ends_type, last)
            words += port.plain(header.to_bytes()) + port.masked(data, masks)
        return [{"pdi_data": word} for word in words]

    def _pieces(self, operation: Operation) -> Iterator[tuple[Segment, bytes]]:
        cut = len(operation.data) - (self._tag_bytes if operation.decrypt else 0)
        fields: dict[Segment, bytes] = {
            "length": length_segment(len(operation.ad), cut),
            "nonce": operation.nonce,
            "ad": operation.ad,
            "text": operation.data[:cut],
            "tag": operation.data[cut:],
        }
        longest = MAX_SEGMENT_BYTES - MAX_SEGMENT_BYTES % self.block_bytes
        for name in self._orders[operation.decrypt]:
            data = fields[name]
            if name in operation.cuts:
                ends = pairwise(accumulate(operation.cuts[name], initial=0))
                yield from ((name, data[start:end]) for start, end in ends)
            else:
                yield from ((name, piece) for piece in blocks(data, longest) or [b""])

    def responses(self, operation: Operation) -> int:
        return 1

    def meaning(self, signals: Signals) -> object:
        return signals

    def judge(
        self, operation: Operation, index: int, outputs: Sequence[Output], complete: bool
    ) -> Fault | None:
        if operation.decrypt and operation.expected is None:
            # A core may release the text of a forgery, or not.
            return self._status_fault(outputs[-1], Opcode.FAILURE) if complete else None
        response = self._response(operation, outputs, complete)
        fault = self._compare(operation.expected, response, complete and not response.fault)
        if fault or response.fault or not complete:
            return fault or response.fault
        return self._status_fault(outputs[-1], Opcode.SUCCESS)

    def result(self, operation: Operation, outputs: Sequence[Output]) -> bytes:
        return b"".join(data for _, data in self._response(operation, outputs, True).words)

    def _response(
        self, operation: Operation, outputs: Sequence[Output], complete: bool
    ) -> "_Response":
        types = [SegmentType.CIPHERTEXT, SegmentType.TAG]
        response = _Response([SegmentType.PLAINTEXT] if operation.decrypt else types)
        for output in outputs[: -1 if complete else None]:
            if problem := response.take(output.cycle, self._word(output)):
                response.fault = Fault(output.cycle, problem)
                return response
        if complete and response.due:
            text = Message(f"expected a segment of {response.due[0].name.lower()}, got the status")
            response.fault = Fault(outputs[-1].cycle, text)
        elif complete and not operation.decrypt and response.tag_bytes != self._tag_bytes:
            text = Message(f"expected a tag of {self._tag_bytes} bytes, got {response.tag_bytes}")
            response.fault = Fault(outputs[-1].cycle, text)
        return response

    def _compare(self, expected: bytes | None, response: "_Response", whole: bool) -> Fault | None:
        if expected is None:
            return None
        position = 0
        for number, (cycle, got) in enumerate(response.words):
            if got != (wanted := expected[position : position + len(got)]):
                return mismatch(cycle, Message(f"output data word {number}"), wanted, got)
            position += len(got)
        if whole and position < len(expected):
            return Fault(response.cycle, Message(f"expected {len(expected)} bytes, got {position}"))
        return None

    def _word(self, output: Output) -> bytes:
        shares, size = self._public.shares, self._public.word_bytes
        return unshared(output.signals["do_data"].to_bytes(shares * size), shares, size)

    def _status_fault(self, output: Output, expected: Opcode) -> Fault | None:
        word = self._word(output)
        if word[0] >> 4 == expected:
            return (
                None
                if output.signals["do_last"]
                else Fault(output.cycle, Message("status: do_last is low"))
            )
        wanted = Message(f"{expected:x} ({expected.name.lower()})")
        return Fault(
            output.cycle, Message(f"status: expected a word that begins {wanted}, got {word.hex()}")
        )


@dataclass
class _Response:
    """The segments of an operation that succeeds, taken word by word, without its status."""

    due: list[SegmentType]  # The types whose end is still to come.
    words: list[tuple[int, bytes]] = field(default_factory=list)  # Data, with its cycle.
    fault: Fault | None = None
    cycle: int = 0
    tag_bytes: int = 0
    header: bytes = b""  # As far as it has come.
    remaining: int = 0

    def take(self, cycle: int, word: bytes) -> Message | None:
        """What is wrong with the word, if anything."""
        self.cycle = cycle
        if self.remaining:
            data, unused = word[: self.remaining], word[self.remaining :]
            self.remaining -= len(data)
            self.words.append((cycle, data))
            return (
                Message(f"the unused bytes of {word.hex()} are not zero") if any(unused) else None
            )
        if not self.due:
            return Message(f"expected the status, got {word.hex()}")
        self.header += word
        return self._begin_segment() if len(self.header) == HEADER_BYTES else None

    def _begin_segment(self) -> Message | None:
        header, shown, self.header = Header.from_bytes(self.header), self.header.hex(), b""
        if header.type != (due := self.due[0]):
            return Message(f"expected a header of type {due:x} ({due.name.lower()}), got {shown}")
        if header.end_of_type:
            self.due.pop(0)
        if header.last != (not self.due):
            return Message(
                f"expected the flag Last to be {int(not self.due)} in the header {shown}"
            )
        self.remaining = header.length
        self.tag_bytes += header.length if header.type == SegmentType.TAG else 0
        return None


def _instruction(opcode: Opcode) -> bytes:
    return bytes([opcode << 4])


def _masks(index: int, salt: bytes) -> Random:
    """Others for each operation, also when a key or a whole message comes again."""
    return Random(index.to_bytes(8) + salt)
