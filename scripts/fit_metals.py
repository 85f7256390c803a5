"""Fits the router's capacitances, `[layout.routing]`, to the wires of routed layouts."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

_NET = re.compile(r"- (\S+)(.*?);", re.DOTALL)
_WIRE = re.compile(r"(?:ROUTED|NEW) (\S+) \( (\d+) (\d+) \) \( (\d+|\*) (\d+|\*) \)")
_VIA = re.compile(r"(?:ROUTED|NEW) \S+ \( \d+ \d+ \) (?!RECT)\w")
_TRACKS = re.compile(r"TRACKS ([XY]) \d+ DO \d+ STEP (\d+) LAYER (\S+) ;")


def wire_lengths(layout: str, metals: Sequence[str]) -> dict[str, list[float]]:
    """For each net of a DEF, three lengths in µm on each metal, and then its number of vias.

    The lengths are those of its wires, and of the wires one and two tracks beside them.
    """
    (per_um,) = map(int, re.findall(r"UNITS DISTANCE MICRONS (\d+)", layout))
    pitches = {(metal, axis): int(step) for axis, step, metal in _TRACKS.findall(layout)}
    nets = dict(_NET.findall(layout[layout.index("\nNETS ") : layout.index("\nEND NETS")]))
    cell = per_um // 10
    cells: dict[str, set[tuple[str, str, int, int]]] = {name: set() for name in nets}
    for name, text in nets.items():
        for metal, x, y, to_x, to_y in _WIRE.findall(text):
            axis, track, ends = ("X", x, (y, to_y)) if to_x == "*" else ("Y", y, (x, to_x))
            places = range(*sorted(int(end) // cell for end in ends))
            cells[name].update((metal, axis, int(track), place) for place in places)
    taken = set().union(*cells.values())
    lengths = {}
    for name, own in cells.items():
        counts = [0] * (3 * len(metals))
        for metal, axis, track, place in own:
            for away in range(-2, 3):
                beside = metal, axis, track + away * pitches[metal, axis], place
                counts[3 * metals.index(metal) + abs(away)] += beside in taken
        lengths[name] = [*(n * cell / per_um for n in counts), len(_VIA.findall(nets[name]))]
    return lengths


def fit_metals(
    layouts: Sequence[tuple[str, Mapping[str, float]]], metals: Sequence[str]
) -> dict[str, list[float]]:
    """From DEFs and each one's extracted pF by net, the `ff_per_um` of each metal and `via_ff`."""
    rows = [
        (lengths, 1000 * picofarads[name])
        for layout, picofarads in layouts
        for name, lengths in wire_lengths(layout, metals).items()
        if name in picofarads
    ]
    lengths, loads = map(np.array, zip(*rows, strict=True))
    # Least squares, again without each value that comes out below zero.
    while (values := np.linalg.lstsq(lengths, loads)[0]).min() < -1e-9:
        lengths[:, values.argmin()] = 0
    rounded = [round(abs(float(value)), 3) for value in values]
    by_metal = {metal: rounded[3 * i : 3 * i + 3] for i, metal in enumerate(metals)}
    return by_metal | {"via_ff": rounded[-1:]}
