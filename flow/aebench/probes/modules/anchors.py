"""Finds the nets that synthesis has kept, by simulating RTL and netlist on the same states."""

import operator
import random
import re
from collections.abc import Mapping, Sequence
from functools import cache, reduce

from aebench.probes.modules.logic import Logic
from aebench.targets.asic.netlist.boolean import Expression, parse
from aebench.targets.asic.netlist.library import Library
from aebench.targets.asic.netlist.netlist import HIGH, LOW, Instance, Netlist

# A signal's values in all trials are the bits of one number.
_QUARTER = 512
_ALL = (1 << 4 * _QUARTER) - 1
# Signals that are nearly constant may agree in every trial, and yet differ.
_LEAST_CHANGES = 8
_OPERATIONS = {"|": operator.or_, "&": operator.and_, "^": operator.xor}


def find_anchors(
    logic: Logic, netlist: Netlist, library: Library, gates: Sequence[Instance]
) -> tuple[dict[int, int], list[int]]:
    """For a net, the first node that equals it or its inverse; and the same for each node.

    `gates` are the netlist's cells without storage, each after those that drive it.
    """
    draws = random.Random(0)
    nodes = [0]
    for pair in logic.gates[1:]:
        if pair:
            a, b = (nodes[each >> 1] ^ _ALL if each & 1 else nodes[each >> 1] for each in pair)
            nodes.append(a & b)
        else:
            nodes.append(_draw(draws))

    nets = {LOW: 0, HIGH: _ALL}
    for port, bits in netlist.ports().items():
        nets |= {t.net: nodes[logic.inputs[port, at]] for at, t in enumerate(bits) if t.is_input}
    stores = [each for each in netlist.instances if library.cells[each.cell].storage]
    for instance in (*stores, *gates):
        cell = library.cells[instance.cell]
        pins = {pin: nets.get(instance.pins[pin], 0) for pin in cell.inputs}
        if cell.storage:
            known = instance.name in logic.states
            state = nodes[logic.states[instance.name]] if known else _draw(draws)
            pins |= {cell.storage.state: state, cell.storage.inverted_state: state ^ _ALL}
        for pin in cell.outputs.keys() & instance.pins.keys():
            nets[instance.pins[pin]] = _value(_parsed(cell.outputs[pin]), pins)

    first: dict[int, int] = {}
    for node, values in enumerate(nodes):
        if _LEAST_CHANGES <= values.bit_count() <= 4 * _QUARTER - _LEAST_CHANGES:
            first.setdefault(_upright(values), node)
    anchors = {net: found for net, values in nets.items() if (found := first.get(_upright(values)))}
    return anchors, [first.get(_upright(values), node) for node, values in enumerate(nodes)]


def _draw(draws: random.Random) -> int:
    """A quarter of the trials have few ones, and a quarter few zeros, which moves wide gates."""
    few, many = (
        reduce(join, (draws.getrandbits(_QUARTER) for _ in range(3)))
        for join in (operator.and_, operator.or_)
    )
    return (draws.getrandbits(2 * _QUARTER) << _QUARTER | few) << _QUARTER | many


def _upright(values: int) -> int:
    return values ^ _ALL if values & 1 else values


def _value(expression: Expression, pins: Mapping[str, int]) -> int:
    symbol = expression.symbol
    if not expression.operands:
        return pins[symbol] if symbol in pins else _ALL * int(symbol)
    values = [_value(operand, pins) for operand in expression.operands]
    return values[0] ^ _ALL if symbol == "~" else int(_OPERATIONS[symbol](*values))


@cache
def _parsed(template: str) -> Expression:
    return parse(re.sub(r"[{}]|1'b", "", template).replace("~", "!"))
