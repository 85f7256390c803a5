"""The cells of a flat module in Yosys's JSON, and what drives them."""

from collections.abc import Iterable, Iterator, Mapping

from aebench.rtl.mending.circuit import Net, nets_of, place_of
from aebench.rtl.yosys import Json


def clock_pin(cell: Json) -> str | None:
    """Of a flip-flop, a memory's clocked port or a latch. Logic has none."""
    pins = cell["connections"]
    if "Q" in pins:
        return next(pin for pin in ("CLK", "C", "EN", "E") if pin in pins)
    is_clocked = cell["type"].startswith("$mem") and isinstance(pins.get("CLK", "x")[0], int)
    return "CLK" if is_clocked else None


def bits_of(cell: Json, direction: str) -> Iterator[int]:
    """Without constants."""
    return (net for net in nets_of(cell, direction) if isinstance(net, int))


def logic_drivers(cells: Iterable[Json]) -> dict[int, Json]:
    return {bit: cell for cell in cells if not clock_pin(cell) for bit in bits_of(cell, "output")}


def origins(bits: Iterable[Net], drivers: Mapping[int, Json]) -> set[int]:
    """The ports and register outputs that reach `bits` through `drivers`."""
    seen: set[int] = set()
    frontier = [bit for bit in bits if isinstance(bit, int)]
    while frontier:
        if (bit := frontier.pop()) not in seen:
            seen.add(bit)
            frontier += bits_of(drivers[bit], "input") if bit in drivers else ()
    return seen - drivers.keys()


def line_of(cell: Json) -> str:
    return place_of(cell) or "no source line known"
