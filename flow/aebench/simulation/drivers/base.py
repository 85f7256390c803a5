"""What the drivers share: their channels, and what they must know of an operation."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from aebench.catalog.design import Design
from aebench.errors import DesignError, Message
from aebench.rtl.ports import Port, judge_spare_ports
from aebench.schema import suggestion
from aebench.simulation.channels import IN, KEY, OUT, Bundle, Channel, Signals
from aebench.simulation.operations import Operation, Shape


@dataclass(frozen=True)
class Output:
    cycle: int
    signals: Signals
    channel: str = OUT


@dataclass(frozen=True)
class Fault:
    cycle: int
    text: Message


class Driver(ABC):
    channels: Mapping[str, Channel]
    block_bytes: int
    notes: tuple[Message, ...] = ()
    reloads_key = False  # Before every operation, for a core that does not keep it.
    unfinished: tuple[Shape, ...] = ()  # Encryptions that end only when another operation comes.
    shares: int | None = None  # For a masked core.
    fifo_bytes: int | None = None  # What a two-pass core may count on storing.

    @property
    def inputs(self) -> Bundle:
        return self.channels[IN].data

    def essence(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "notes"}

    def load_key(self, key: bytes, index: int = 0) -> list[str]:
        """The lines of the host's script that make `key` the key of the `index`-th operation."""
        return [f"send {KEY} {key.hex()}"]

    def side_traffic(self, operation: Operation, noise: Random) -> list[str]:
        """The lines that serve the interface's further channels during an operation."""
        return []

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
        for channel in self.channels.values():
            for name, (is_input, width) in channel.ports().items():
                wanted[name] = Port(direction="input" if is_input else "output", width=width)
        strangers = [name for name in ports if name not in wanted]
        faults, self.notes = judge_spare_ports({name: ports[name] for name in strangers})
        # A port that is misspelt is not spare.
        faults = [] if wanted.keys() - ports.keys() else faults
        for name, port in wanted.items():
            if name not in ports:
                faults.append(
                    Message(f"{name} is missing.{suggestion(name, strangers)}".rstrip("."))
                )
            elif (ports[name].direction, ports[name].width) != (port.direction, port.width):
                faults.append(
                    Message(
                        f"{name} must be a {port.width}-bit {port.direction}, "
                        f"not a {ports[name].width}-bit {ports[name].direction}"
                    )
                )
        if faults:
            sizes = Message("model" if design.model else "known answers")
            head = Message(
                f"{rtl.top} does not fit the {design.interface} interface and its {sizes}"
            )
            raise DesignError("\n".join([head, *faults[:6]]))


def mismatch(cycle: int, where: Message, expected: bytes, got: bytes) -> Fault:
    shown = [Message(value.hex() or "nothing") for value in (expected, got)]
    return Fault(cycle, Message(f"{where}: expected {shown[0]}, got {shown[1]}"))
