"""What the drivers share: the key port, two handshakes, and the packing of ports into beats."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from aebench.catalog.design import Design
from aebench.errors import DesignError
from aebench.rtl.elaboration import Port
from aebench.schema import suggestion
from aebench.simulation.operations import Operation

# By their names in cpp/bench.h.
_HANDSHAKES = {
    "key_valid": "key_valid_i",
    "key_ready": "key_ready_o",
    "in_valid": "in_valid_i",
    "in_ready": "in_ready_o",
    "out_valid": "out_valid_o",
    "out_ready": "out_ready_i",
}
HOST_DRIVES = ("key_valid", "in_valid", "out_ready")

Signals = Mapping[str, int]


@dataclass(frozen=True)
class Bundle:
    """Ports that travel as one number, the first in the lowest bits."""

    widths: Mapping[str, int]

    @property
    def width(self) -> int:
        return sum(self.widths.values())

    def offsets(self) -> dict[str, int]:
        offsets, position = {}, 0
        for name, width in self.widths.items():
            offsets[name] = position
            position += width
        return offsets

    def pack(self, signals: Signals) -> int:
        return sum(signals[name] << offset for name, offset in self.offsets().items())

    def unpack(self, number: int) -> dict[str, int]:
        return {
            name: number >> offset & (1 << self.widths[name]) - 1
            for name, offset in self.offsets().items()
        }


@dataclass(frozen=True)
class Output:
    cycle: int
    signals: Signals


@dataclass(frozen=True)
class Fault:
    cycle: int
    text: str


class Driver(ABC):
    handshakes: Mapping[str, str] = _HANDSHAKES
    key: Bundle
    reloads_key = False  # Before every operation, for a core that does not keep it.
    block_bytes: int
    inputs: Bundle
    outputs: Bundle
    # The port that marks the end of a response. Without one, every beat is a response.
    last_port: str | None = None
    # In that port's place, the file of a module `aebench_framer` that finds the end.
    framer: Path | None = None

    def load_key(self, key: bytes) -> list[str]:
        """The lines of the host's script that make `key` the key."""
        return [f"key {key.hex()}"]

    @abstractmethod
    def encode(self, operation: Operation, index: int, noise: Random | None) -> list[Signals]:
        """The input beats of the session's `index`-th operation; `noise` fills unused bytes."""

    def lead(self, operation: Operation) -> int:
        """How many of its first beats may be sent among those of the operation before it."""
        return 0

    def exclusive(self, operation: Operation) -> bool:
        """Whether the next operation's lead must wait for all of its beats."""
        return False

    def passes(self, operation: Operation) -> int:
        """How many times the host sends the operation's text."""
        return 1

    @abstractmethod
    def responses(self, operation: Operation) -> int:
        """How many responses the operation has."""

    @abstractmethod
    def meaning(self, signals: Signals) -> object:
        """An output beat without the bits that the host ignores."""

    @abstractmethod
    def judge(
        self, operation: Operation, index: int, outputs: Sequence[Output], complete: bool
    ) -> Fault | None:
        """The first thing wrong with `outputs`, which are all if `complete` or else a beginning."""

    @abstractmethod
    def result(self, operation: Operation, outputs: Sequence[Output]) -> bytes:
        """What a whole encryption gave, once `judge` has passed it."""

    def check_ports(self, design: Design, ports: Mapping[str, Port]) -> None:
        rtl = design.rtl
        wanted = {rtl.clock: Port(direction="input", width=1)}
        wanted[rtl.reset] = wanted[rtl.clock]
        for role, name in self.handshakes.items():
            wanted[name] = Port(direction="input" if role in HOST_DRIVES else "output", width=1)
        for bundle in (self.key, self.inputs, self.outputs):
            direction = "output" if bundle is self.outputs else "input"
            wanted |= {n: Port(direction=direction, width=w) for n, w in bundle.widths.items()}
        strangers = [name for name in ports if name not in wanted]
        faults = [f"{name} is not one of its ports" for name in strangers]
        for name, port in wanted.items():
            if name not in ports:
                faults.append(f"{name} is missing.{suggestion(name, strangers)}".rstrip("."))
            elif ports[name] != port:
                faults.append(
                    f"{name} must be a {port.width}-bit {port.direction}, "
                    f"not a {ports[name].width}-bit {ports[name].direction}"
                )
        if faults:
            sizes = "model" if design.model else "known answers"
            head = f"{rtl.top} does not fit the {design.interface} interface and its {sizes}"
            raise DesignError("\n".join([head, *faults[:6]]))


def mismatch(cycle: int, number: int, expected: bytes, got: bytes, unit: str = "block") -> Fault:
    shown = [value.hex() or "nothing" for value in (expected, got)]
    return Fault(cycle, f"output {unit} {number}: expected {shown[0]}, got {shown[1]}")
