"""The delays of an SDF file, as OpenSTA writes it: flat, in nanoseconds, with `.` as divider."""

import re
from collections import defaultdict
from statistics import fmean

Arc = tuple[str, str, str]  # An instance, its input and its output.

_DELAYS = r"((?: \([-\d.:]*\))+)\)"
_WIRE = re.compile(rf"\(INTERCONNECT \S+ (\S+){_DELAYS}")
_PATH = re.compile(rf"\(INSTANCE (\S+)\)|\(IOPATH (?:\(\w+ )?(\w+)\)? (\w+){_DELAYS}")


def arc_delays_ns(text: str) -> dict[Arc, tuple[float, float]]:
    """For a rising and a falling output, with the wire that leads to the input.

    Where the file has several entries for an arc, as it does for an XOR, their mean is taken.
    """
    text = text.replace("\\", "")
    wires = {
        sink: fmean([delay for delay in _typical(delays) if delay is not None] or [0])
        for sink, delays in _WIRE.findall(text)
    }
    found: dict[Arc, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    instance = ""
    for name, source, target, delays in _PATH.findall(text):
        instance = name or instance
        for edge, delay in enumerate(() if name else _typical(delays)):
            if delay is not None:
                wire = wires.get(f"{instance}.{source}", 0)
                found[instance, source, target][edge].append(wire + delay)
    return {arc: (fmean(up or down), fmean(down or up)) for arc, (up, down) in found.items()}


def _typical(delays: str) -> tuple[float | None, float | None]:
    """Rising and falling; one value stands for both, and an empty one for an edge that is not."""
    triples = [triple.split(":") for triple in re.findall(r"\((.*?)\)", delays)]
    values = [float(text) if (text := triple[len(triple) // 2]) else None for triple in triples]
    return values[0], values[min(1, len(values) - 1)]
