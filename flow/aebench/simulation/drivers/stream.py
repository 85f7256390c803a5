"""The driver of the `stream` interface."""

from collections.abc import Mapping, Sequence
from random import Random

from aebench.catalog.design import Design
from aebench.errors import DesignError, Message
from aebench.rtl.elaboration import Port
from aebench.simulation.channels import Bundle, Signals, plain_channels
from aebench.simulation.drivers.base import Driver, Fault, Output, mismatch
from aebench.simulation.framing import Framing
from aebench.simulation.operations import Operation
from aebench.simulation.reference import Reference
from aebench_designs import Field, Kind


class StreamDriver(Driver):
    def __init__(self, design: Design, ports: Mapping[str, Port], reference: Reference) -> None:
        self.block_bytes = max(1, ports["in_data_i"].width // 8) if "in_data_i" in ports else 1
        self._tag_bytes = reference.tag_bytes
        self._framing = Framing(design.plan, self.block_bytes, reference.tag_bytes)
        data, count = 8 * self.block_bytes, self.block_bytes.bit_length()
        inputs = {"in_data_i": data, "in_type_i": 3, "in_bytes_i": count}
        inputs |= {"in_last_i": 1, "in_decrypt_i": 1}
        outputs = {"out_data_o": data, "out_type_o": 3, "out_bytes_o": count}
        outputs |= {"out_last_o": 1, "out_ok_o": 1}
        if "in_next_last_i" in ports:
            inputs["in_next_last_i"] = 1
        if "in_id_i" in ports:
            inputs["in_id_i"] = outputs["out_id_o"] = 1
        key = Bundle({"key_i": 8 * reference.key_bytes})
        self.channels = plain_channels(key, Bundle(inputs), Bundle(outputs), "out_last_o")
        self.check_ports(design, ports)

    def encode(self, operation: Operation, index: int, noise: Random | None) -> list[Signals]:
        fields = self._framing.fields(operation)
        beats: list[Signals] = []
        for beat in self._framing.plan(operation).beats:
            data = fields[beat.field][beat.start : beat.start + beat.count]
            if beat.start < 0 or len(data) != beat.count or beat.count > self.block_bytes:
                raise DesignError(f"the plan of {operation.label} has an impossible {beat}")
            unused = self.block_bytes - beat.count
            data += noise.randbytes(unused) if noise else bytes(unused)
            beats.append(
                {
                    "in_data_i": int.from_bytes(data),
                    "in_type_i": beat.kind,
                    "in_bytes_i": beat.count,
                    "in_last_i": beat.last,
                    "in_next_last_i": beat.next_last,
                    "in_decrypt_i": operation.decrypt,
                    "in_id_i": index % 2,
                }
            )
        return beats

    def lead(self, operation: Operation) -> int:
        lead = self._framing.plan(operation).lead
        if lead and "in_id_i" not in self.inputs.widths:
            raise DesignError("the plan has a lead, so the core needs the port in_id_i")
        return lead

    def exclusive(self, operation: Operation) -> bool:
        return self._framing.plan(operation).exclusive

    def passes(self, operation: Operation) -> int:
        sent = sum(
            beat.count for beat in self._framing.plan(operation).beats if beat.field is Field.TEXT
        )
        return round(sent / len(self._framing.fields(operation)[Field.TEXT]))

    def responses(self, operation: Operation) -> int:
        return 1

    def meaning(self, signals: Signals) -> object:
        content = signals["out_ok_o"] if _is_verdict(signals) else self._data(signals)
        return signals["out_type_o"], signals["out_last_o"], signals.get("out_id_o"), content

    def judge(
        self, operation: Operation, index: int, outputs: Sequence[Output], complete: bool
    ) -> Fault | None:
        for number, output in enumerate(outputs):
            if problem := self._misframing(operation, index, output.signals):
                return Fault(output.cycle, Message(f"output block {number}: {problem}"))
        if operation.expected is not None and (
            fault := self._compare(operation, outputs, complete)
        ):
            return fault
        if complete and operation.decrypt:
            authentic = operation.expected is not None
            if outputs[-1].signals["out_ok_o"] != authentic:
                verdicts = Message("rejection"), Message("acceptance")
                text = Message(
                    f"verdict: expected {verdicts[authentic]}, got {verdicts[not authentic]}"
                )
                return Fault(outputs[-1].cycle, text)
        return None

    def result(self, operation: Operation, outputs: Sequence[Output]) -> bytes:
        data = b"".join(self._data(output.signals) for output in outputs)
        places = self._order(operation, len(data))
        return bytes(byte for _, byte in sorted(zip(places, data, strict=True)))

    def _order(self, operation: Operation, size: int) -> list[int]:
        """The places in the result of its `size` bytes, in the order in which they leave."""
        layout = self._framing.plan(operation).layout
        pieces = ((0, size),) if layout is None else layout
        order = [place for start, count in pieces for place in range(start, start + count)]
        if sorted(order) != list(range(size)):
            raise DesignError(
                f"the plan's layout for {operation.label} does not cover {size} bytes"
            )
        return order

    def _misframing(self, operation: Operation, index: int, signals: Signals) -> Message | None:
        if not operation.decrypt:
            kinds = [Kind.TEXT, Kind.TAG]
        else:
            kinds = [Kind.VERDICT if signals["out_last_o"] else Kind.TEXT]
        if signals["out_type_o"] not in kinds:
            names = Message(" or ".join(f"{kind.value} ({kind.name.lower()})" for kind in kinds))
            return Message(
                f"expected out_type_o {names} with out_last_o {signals['out_last_o']}, "
                f"got {signals['out_type_o']}"
            )
        if signals.get("out_id_o", index % 2) != index % 2:
            return Message(f"expected out_id_o {index % 2}, got {signals['out_id_o']}")
        if not _is_verdict(signals) and signals["out_bytes_o"] > self.block_bytes:
            return Message(
                f"expected out_bytes_o up to {self.block_bytes}, got {signals['out_bytes_o']}"
            )
        return None

    def _compare(
        self, operation: Operation, outputs: Sequence[Output], complete: bool
    ) -> Fault | None:
        """Checks the bytes, in the order in which the plan says that they leave."""
        assert operation.expected is not None
        plan, size = self._framing.plan(operation), len(operation.expected)
        order = self._order(operation, size)
        tag_start = size - self._tag_bytes if plan.marks_tag and not operation.decrypt else size
        position = 0
        for number, output in enumerate(outputs):
            got = b"" if _is_verdict(output.signals) else self._data(output.signals)
            ends = complete and output is outputs[-1]
            places = order[position : None if ends else position + len(got)]
            expected = bytes(operation.expected[place] for place in places)
            if got != expected:
                return mismatch(output.cycle, Message(f"output block {number}"), expected, got)
            is_tag = output.signals["out_type_o"] == Kind.TAG
            if any((place >= tag_start) != is_tag for place in places):
                kinds = ("text", "tag")
                text = Message(f"expected the type {kinds[not is_tag]}, got {kinds[is_tag]}")
                return Fault(output.cycle, Message(f"output block {number}: {text}"))
            position += len(got)
        return None

    def _data(self, signals: Signals) -> bytes:
        return signals["out_data_o"].to_bytes(self.block_bytes)[: signals["out_bytes_o"]]


def _is_verdict(signals: Signals) -> bool:
    return signals["out_type_o"] == Kind.VERDICT
