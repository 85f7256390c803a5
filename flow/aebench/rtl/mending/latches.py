"""Tells real latches from those that only the form of the RTL suggests."""

import json
from collections import Counter
from collections.abc import Iterable

from aebench.engine.workspace import Workspace
from aebench.rtl.mending.circuit import Circuit, Net, choices_of, nets_of
from aebench.rtl.yosys import Json, run_yosys, take_module

_Multiplexers = dict[Net, tuple[Json, int]]  # By the bit that each drives.


def self_loops_to_latches(circuit: Circuit) -> None:
    """`q = enable ? d : q` is a latch, and so is what an always_comb may leave unassigned."""
    looped = _near_loops(
        {
            net: drivers[0]
            for net, drivers in circuit.drivers().items()
            if len(drivers) == 1 and drivers[0][0]["type"] in ("$mux", "$pmux")
        }
    )
    # The signal that is stored is the one that most arms pass on, and that other logic reads.
    inside = Counter(net for at in looped.values() for net in choices_of(*at))
    uses = Counter(net for cell in circuit.cells.values() for net in nets_of(cell, "input"))
    uses.update(net for port in circuit.module["ports"].values() for net in port["bits"])
    for net in sorted(looped, key=lambda net: (uses[net] == inside[net], -inside[net])):
        holds, data = _unrolled(circuit, looped, net)
        if holds != "0":
            cell, position = looped.pop(net)
            cell["connections"]["Y"][position] = circuit.new_net()
            sizes = {"WIDTH": 1, "EN_POLARITY": 0}
            circuit.add("$dlatch", sizes, cell, EN=[holds], D=[data], Q=[net])


def _near_loops(multiplexers: _Multiplexers) -> _Multiplexers:
    """Without those whose data reach no loop."""
    inputs = {net: set(choices_of(*at)) & multiplexers.keys() for net, at in multiplexers.items()}
    readers = Counter(net for nets in inputs.values() for net in nets)
    ends = [net for net in inputs if not readers[net]]
    while ends:
        for net in inputs.pop(ends.pop()):
            readers[net] -= 1
            ends += [] if readers[net] else [net]
    return {net: multiplexers[net] for net in inputs}


def _unrolled(circuit: Circuit, multiplexers: _Multiplexers, head: Net) -> tuple[Net, Net]:
    """Whether the multiplexers that drive `head` pass on `head` itself, and else what they do."""
    done: dict[Net, tuple[Net, Net]] = {head: ("1", "x")}
    path = [head]
    while True:
        cell, position = multiplexers[net := path[-1]]
        choices = choices_of(cell, position)
        if waiting := [each for each in choices if each in multiplexers and each not in done]:
            done[waiting[0]] = "0", waiting[0]
            path.append(waiting[0])
            continue
        holds, data = zip(*(done.get(each, ("0", each)) for each in choices), strict=True)
        result: tuple[Net, Net] = "0", net
        if set(holds) != {"0"}:
            selects = cell["connections"]["S"]
            result = (
                circuit.select(cell, holds[0], list(holds[1:]), list(selects)),
                circuit.select(cell, data[0], list(data[1:]), list(selects)),
            )
        if path.pop() == head:
            return result
        done[net] = result


def open_latches_to_wires(work: Workspace, circuit: Circuit) -> None:
    """A latch whose enable is on for all values of the inputs and registers stores nothing."""
    while latches := circuit.of_type("$dlatch"):
        levels = _constants(work, circuit, (c["connections"]["EN"][0] for c in latches.values()))
        wires: dict[Net, Net] = {}
        for name, latch in latches.items():
            pins = latch["connections"]
            if levels.get(pins["EN"][0]) == latch["parameters"]["EN_POLARITY"][-1]:
                wires |= zip(pins["Q"], pins["D"], strict=True)
                del circuit.cells[name]
        if not wires:
            return
        # The enable of another may depend on these.
        circuit.join(wires)


def _constants(work: Workspace, circuit: Circuit, nets: Iterable[Net]) -> dict[Net, str]:
    """Those of `nets` that ABC proves constant."""
    asked = list(dict.fromkeys(nets))
    work.write("enables.json", json.dumps({"modules": {"enables": _cone(circuit, asked)}}))
    commands = [
        "read_json enables.json",
        "memory_collect",
        "memory_map",
        "opt_expr -fine",
        "techmap",
        "setundef -zero",
        "opt_merge",
        "opt_clean",
        "abc -g AND -script +strash;ifraig,-C,1000000;map",
        "opt_expr",
        "opt_clean",
        "write_json enables.json",
    ]
    run_yosys(work, "enables", commands)
    found = take_module(work, "enables.json", "enables")["ports"]["asked"]["bits"]
    return {net: level for net, level in zip(asked, found, strict=True) if level in ("0", "1")}


def _cone(circuit: Circuit, outputs: list[Net]) -> Json:
    """A module of the logic and the constant tables that drive `outputs`."""
    writers = circuit.of_type("$memwr", "$memwr_v2").values()
    written = {cell["parameters"]["MEMID"] for cell in writers}
    logic = {
        net: name
        for name, cell in circuit.cells.items()
        if cell["type"].startswith("$") and "Q" not in cell["connections"]
        if cell["parameters"].get("MEMID") not in written
        for net in nets_of(cell, "output")
    }
    cells = circuit.of_type("$meminit", "$meminit_v2")
    free: dict[Net, None] = {}
    waiting = list(outputs)
    while waiting:
        if (net := waiting.pop()) not in logic:
            free |= {net: None} if isinstance(net, int) else {}
        elif (name := logic[net]) not in cells:
            cells[name] = circuit.cells[name]
            waiting += nets_of(cells[name], "input")
    ports = {"asked": {"direction": "output", "bits": outputs}}
    ports |= {"free": {"direction": "input", "bits": list(free)}} if free else {}
    return {"ports": ports, "cells": cells, "memories": circuit.module.get("memories", {})}
