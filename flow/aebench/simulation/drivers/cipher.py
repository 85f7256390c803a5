"""The driver of the `cipher` interface."""

from collections.abc import Mapping, Sequence
from random import Random

from aebench.catalog.design import Design
from aebench.errors import Message
from aebench.rtl.elaboration import Port
from aebench.simulation.channels import Bundle, Signals, plain_channels
from aebench.simulation.drivers.base import Driver, Fault, Output, mismatch
from aebench.simulation.operations import Operation
from aebench.simulation.reference import Reference
from aebench_designs.common.octets import blocks


class CipherDriver(Driver):
    def __init__(self, design: Design, ports: Mapping[str, Port], reference: Reference) -> None:
        assert reference.cipher_block_bytes
        self.block_bytes = reference.cipher_block_bytes
        self.channels = plain_channels(
            key=Bundle({"key_i": 8 * reference.key_bytes}),
            inputs=Bundle({"in_data_i": 8 * self.block_bytes, "in_decrypt_i": 1}),
            outputs=Bundle({"out_data_o": 8 * self.block_bytes}),
        )
        self.check_ports(design, ports)

    def encode(self, operation: Operation, index: int, noise: Random | None) -> list[Signals]:
        return [
            {"in_data_i": int.from_bytes(block), "in_decrypt_i": operation.decrypt}
            for block in blocks(operation.data, self.block_bytes)
        ]

    def responses(self, operation: Operation) -> int:
        return len(operation.data) // self.block_bytes

    def meaning(self, signals: Signals) -> object:
        return signals

    def result(self, operation: Operation, outputs: Sequence[Output]) -> bytes:
        return b"".join(out.signals["out_data_o"].to_bytes(self.block_bytes) for out in outputs)

    def judge(
        self, operation: Operation, index: int, outputs: Sequence[Output], complete: bool
    ) -> Fault | None:
        if operation.expected is None:
            return None
        expected_blocks = blocks(operation.expected, self.block_bytes)
        for number, (output, expected) in enumerate(zip(outputs, expected_blocks, strict=complete)):
            got = output.signals["out_data_o"].to_bytes(self.block_bytes)
            if got != expected:
                return mismatch(output.cycle, Message(f"output block {number}"), expected, got)
        return None
