"""Switching activity, and its file format, SAIF 2.0."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from aebench.schema import Value

SCOPE = "core"


class Counts(Value):
    """They hold at any clock."""

    cycles: int
    nets: dict[int, tuple[int, int]]  # By number: toggles, and half cycles spent high.

    def __add__(self, more: "Counts") -> "Counts":
        nets = {
            net: (toggles + more.nets[net][0], high + more.nets[net][1])
            for net, (toggles, high) in self.nets.items()
        }
        return Counts(cycles=self.cycles + more.cycles, nets=nets)

    def is_unlike(self, other: "Counts") -> bool:
        """By more toggles in a cycle than the rounding of a power report could hide."""
        rates = (sum(count for count, _ in c.nets.values()) / c.cycles for c in (self, other))
        return not math.isclose(*rates, rel_tol=1e-4)


class Activity(Counts):
    """With the net of each port and pin."""

    terminals: dict[str, int]
    instances: dict[str, dict[str, int]]
    groups: tuple[Counts, ...] = ()  # Other counts of the same nets, whose power is wanted too.

    @property
    def pins(self) -> int:
        return sum(map(len, self.instances.values()))

    @property
    def pin_toggles(self) -> int:
        return sum(self.nets[net][0] for pins in self.instances.values() for net in pins.values())


@dataclass(frozen=True)
class Header:
    duration_ns: float
    clock_toggles: int | None


def saif_text(activity: Activity, period_ns: float) -> str:
    """Every port and pin is listed, also those that never toggle."""
    return "\n".join(_lines(activity, 1000 * period_ns)) + "\n"


def _lines(activity: Activity, period_ps: float) -> Iterator[str]:
    duration = round(activity.cycles * period_ps)

    def entry(name: str, net: int) -> str:
        toggles, high_half_cycles = activity.nets[net]
        high = round(high_half_cycles * period_ps / 2)
        return f"({_escaped(name)} (T0 {duration - high}) (T1 {high}) (TX 0) (TC {toggles}))"

    yield '(SAIFILE\n(SAIFVERSION "2.0")\n(DIRECTION "backward")\n(PROGRAM_NAME "aebench")'
    yield f"(DIVIDER / )\n(TIMESCALE 1 ps)\n(DURATION {duration})\n(INSTANCE {SCOPE}\n (NET"
    yield from (f"  {entry(name, net)}" for name, net in activity.terminals.items())
    yield " )"
    for instance, pins in activity.instances.items():
        entries = " ".join(entry(pin, net) for pin, net in pins.items())
        yield f" (INSTANCE {_escaped(instance)} (NET {entries}))"
    yield "))"


def read_header(text: str, clock_port: str) -> Header:
    scale = re.search(r"\(TIMESCALE\s+(\d+)\s*([fpnu])s\s*\)", text)
    duration = re.search(r"\(DURATION\s+(\d+)\s*\)", text)
    clock = re.search(rf"\({re.escape(clock_port)}\s(?:\s*\([^()]*\))*?\s*\(TC (\d+)\)", text)
    unit_ns = int(scale[1]) * {"f": 1e-6, "p": 1e-3, "n": 1, "u": 1e3}[scale[2]] if scale else 0
    return Header(int(duration[1]) * unit_ns if duration else 0, int(clock[1]) if clock else None)


def _escaped(name: str) -> str:
    return re.sub(r"\W", r"\\\g<0>", name)
