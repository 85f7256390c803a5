"""A mapped netlist, as a module of Yosys's JSON: its tidying, and its resources."""

from collections import Counter
from collections.abc import Mapping

from aebench.errors import DesignError
from aebench.record import Resources
from aebench.rtl.hierarchy import BOUNDARY
from aebench.rtl.yosys import Json
from aebench.targets.fpga.families import Family

Net = int | str  # A number, or "0", "1" or "x".

_INVERTERS = ("INV", "MISTRAL_NOT")


def tidied(module: Json, flip_flops: Mapping[str, str]) -> Json:
    """With plain names, of which `flip_flops` has some, and without cells that are only wires.

    Yosys may give each flip-flop an inverter of its own before the reset. One serves them all.
    """
    same: dict[Net, Net] = {"x": "0"}
    inverses: dict[Net, Net] = {}
    kept = {}
    for index, (name, cell) in enumerate(module["cells"].items()):
        if cell["type"] in (BOUNDARY, *_INVERTERS):
            ends = {
                way: cell["connections"][pin][0] for pin, way in cell["port_directions"].items()
            }
            if cell["type"] == BOUNDARY:
                same[ends["output"]] = ends["input"]
                continue
            first = inverses.setdefault(ends["input"], ends["output"])
            if first != ends["output"]:
                same[ends["output"]] = first
                continue
        kept[flip_flops.get(name, f"cell{index}")] = cell

    def resolved(nets: list[Net]) -> list[Net]:
        return [resolved([same[net]])[0] if net in same else net for net in nets]

    cells = {
        name: {key: cell[key] for key in ("type", "parameters", "port_directions")}
        | {"connections": {pin: resolved(nets) for pin, nets in cell["connections"].items()}}
        for name, cell in kept.items()
    }
    ports = {
        name: port | {"bits": resolved(port["bits"])} for name, port in module["ports"].items()
    }
    return {"attributes": {"top": "1"}, "ports": ports, "cells": cells}


def resources_of(module: Json, family: Family) -> Resources:
    counts = Counter(cell["type"] for cell in module["cells"].values())
    weights = {
        "luts": dict.fromkeys(family.luts, 1) | dict(family.other_logic),
        "flip_flops": dict.fromkeys(family.flip_flops, 1),
        "latches": dict.fromkeys(family.latches, 1),
        "block_rams": family.block_rams,
    }
    if unknown := counts.keys() - {kind for kinds in weights.values() for kind in kinds}:
        raise DesignError(f"synthesis left a cell that cannot be counted: {min(unknown)}")
    return Resources.model_validate(
        {key: sum(counts[kind] * n for kind, n in kinds.items()) for key, kinds in weights.items()}
    )


def highest_net(module: Json) -> int:
    pins = (nets for cell in module["cells"].values() for nets in cell["connections"].values())
    ports = (port["bits"] for port in module["ports"].values())
    return max(net for nets in (*pins, *ports) for net in nets if isinstance(net, int))
