"""The channels between the host and a core: a valid and a ready signal, and the ports they move."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

# Every interface has these. A driver may add others, under names of letters alone.
IN, KEY, OUT = "in", "key", "out"
# The host serves these by itself: with random beats for ever, and as the two ends of a FIFO.
RANDOM, FIFO_WRITE, FIFO_READ = "random", "write", "read"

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
class Channel:
    valid: str
    ready: str
    data: Bundle
    to_core: bool = True
    # Towards the core: the data stays after its transfer, where others turn to noise.
    steady: bool = False
    # Asks no more than the LWC API does. Towards the core, idle data turns to noise only under
    # stalls. From the core, valid may wait for ready, and a waiting beat may change or go.
    lenient: bool = False
    # From the core: the port that marks the end of a response. Without one, every beat is one.
    last_port: str | None = None
    # In that port's place, the file of a module `aebench_framer` that finds the end.
    framer: Path | None = None
    shares: int = 1  # Of the data, side by side.

    def ports(self) -> dict[str, tuple[bool, int]]:
        """Whether each is an input of the core, and its width."""
        widths = {self.valid: 1, **self.data.widths}
        ports = {name: (self.to_core, width) for name, width in widths.items()}
        return ports | {self.ready: (not self.to_core, 1)}


def plain_channels(
    key: Bundle, inputs: Bundle, outputs: Bundle, last_port: str | None = None
) -> dict[str, Channel]:
    """Those of the interfaces `cipher` and `stream`."""
    return {
        IN: Channel("in_valid_i", "in_ready_o", inputs),
        KEY: Channel("key_valid_i", "key_ready_o", key, steady=True),
        OUT: Channel("out_valid_o", "out_ready_i", outputs, to_core=False, last_port=last_port),
    }
