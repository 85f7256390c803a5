"""Writes products, and sums of several operands, as trees of full adders.

No SAT solver can show two differently built multipliers to be equal. So elaboration settles the
tree, and synthesis and the proof both start from it.
"""

import heapq
import json
import re
from collections import Counter
from collections.abc import Iterator
from graphlib import TopologicalSorter
from itertools import count, pairwise

from aebench.engine.workspace import Workspace
from aebench.rtl.mending.circuit import OWNER
from aebench.rtl.sizes import OPERATORS
from aebench.rtl.yosys import Json, run_yosys

# With fewer, any form can be proved, and Yosys can still see an index such as 7 * i for what it is.
LEAST_FULL_ADDERS = 24

_SIGNS = {"$add": {"A": 1, "B": 1}, "$sub": {"A": 1, "B": -1}, "$neg": {"A": -1}}
_PRODUCT = "$mul"

Net = int | str  # As in Yosys's JSON: a number, or "0", "1" or "x".
Term = tuple[Net, ...]  # The AND of up to two nets. That of none is 1.
Sum = Counter[Term]  # Each term's weight.


def expand_sums(work: Workspace, file: str, top: str) -> None:
    """Changes the RTLIL `file` in place."""
    if not re.search(r"cell \$(add|sub|mul) ", work.read(file)):
        return
    run_yosys(work, "sums", [f"read_rtlil {file}", "write_json sums.json"])
    design = json.loads(work.read("sums.json"))
    module = design["modules"][top]
    large = {name: sum_ for name, sum_ in _sums(module).items() if _is_large(sum_)}
    if large:
        gates = _Gates(module)
        for name, sum_ in large.items():
            gates.replace(name, sum_)
        work.write("sums.json", json.dumps(design))
        run_yosys(work, "trees", ["read_json sums.json", "opt_clean", f"write_rtlil {file}"])
    (work.folder / "sums.json").unlink()


def _sums(module: Json) -> dict[str, Sum]:
    """By cell. A cell whose result only goes into a sum is a part of that sum."""
    cells = {n: c for n, c in module["cells"].items() if c["type"] in (*_SIGNS, _PRODUCT)}
    results = {name: cell["connections"]["Y"] for name, cell in cells.items()}
    source = {nets[0]: name for name, nets in results.items()}
    uses = Counter(net for port in module["ports"].values() for net in port["bits"])
    for cell in module["cells"].values():
        uses.update(net for nets in cell["connections"].values() for net in nets)
    sums: dict[str, Sum] = {}

    def addend(nets: list[Net]) -> Sum:
        if (name := source.get(nets[0], "")) in sums:
            low, high = results[name][: len(nets)], results[name][len(nets) :]
            private = all(uses[net] == 2 for net in low) and all(uses[net] == 1 for net in high)
            padding = nets[len(low) :]
            if private and nets[: len(low)] == low and set(padding) <= {"0"}:
                if not padding:
                    return sums.pop(name)
                if _fits(exact := _balanced(sums[name], len(low)), len(low)):
                    del sums[name]
                    return exact
        return _word(nets)

    feeds = {
        name: [source[net] for pin in "AB" for net in _operand(cell, pin)[:1] if net in source]
        for name, cell in cells.items()
    }
    for name in TopologicalSorter(feeds).static_order():
        cell = cells[name]
        if cell["type"] == _PRODUCT:
            sums[name] = _product(*(_operand(cell, pin) for pin in "AB"))
            continue
        parts = []
        for pin, sign in _SIGNS[cell["type"]].items():
            part = addend(_operand(cell, pin))
            parts.append(part if sign > 0 else Counter({t: -weight for t, weight in part.items()}))
        sums[name], *others = sorted(parts, key=len, reverse=True)
        for part in others:
            sums[name].update(part)
    return {name: _balanced(sum_, len(results[name])) for name, sum_ in sums.items()}


def _operand(cell: Json, pin: str) -> list[Net]:
    """Cut or extended to the width of the result."""
    nets, width = cell["connections"].get(pin, []), len(cell["connections"]["Y"])
    signed = nets and int(cell["parameters"][f"{pin}_SIGNED"], 2)
    return [*nets, *[nets[-1] if signed else "0"] * width][:width]


def _word(nets: list[Net]) -> Sum:
    word: Sum = Counter()
    for position, net in enumerate(nets):
        if net != "0":
            word[() if net == "1" else (net,)] += 1 << position
    return word


def _product(a: list[Net], b: list[Net]) -> Sum:
    left, right = (_balanced(_word(nets), len(nets)) for nets in (a, b))
    if len(left) * len(right) > OPERATORS.most:
        raise OPERATORS.refusal()
    product: Sum = Counter()
    for first, weight in left.items():
        for second, factor in right.items():
            product[tuple(sorted({*first, *second}, key=str))] += weight * factor
    return product


def _balanced(sum_: Sum, width: int) -> Sum:
    """The same modulo 2**width, with the least weights. That of a repeated sign bit is negative."""
    half = 1 << width - 1
    weights = {term: half - (half - weight) % (2 * half) for term, weight in sum_.items()}
    return Counter({term: weight for term, weight in weights.items() if weight})


def _fits(sum_: Sum, width: int) -> bool:
    return all(weight > 0 for weight in sum_.values()) and sum_.total() < 1 << width


def _positions(number: int) -> Iterator[int]:
    while number:
        yield (position := number.bit_length() - 1)
        number -= 1 << position


def _is_large(sum_: Sum) -> bool:
    heights = Counter(at for term, weight in sum_.items() if term for at in _positions(abs(weight)))
    return sum(max(height - 2, 0) for height in heights.values()) >= LEAST_FULL_ADDERS


class _Gates:
    """Adds cells to a module."""

    def __init__(self, module: Json) -> None:
        self._cells = module["cells"]
        nets = (net for wire in module["netnames"].values() for net in wire["bits"])
        self._nets = count(1 + max(net for net in nets if isinstance(net, int)))

    def replace(self, name: str, sum_: Sum) -> None:
        """Adds each column's earliest bits until two are left, and then the two rows."""
        result = self._cells[name]["connections"]["Y"]
        owner = {k: v for k, v in self._cells[name]["attributes"].items() if k == OWNER}
        # Each bit with its depth in XOR gates, and a number that keeps equal depths in order.
        columns: list[list[tuple[int, int, Net]]] = [[] for _ in range(len(result) + 1)]
        order, constant = count(), sum_[()]
        for term, weight in sum_.items():
            if term:
                net = term[0] if len(term) == 1 else self._gate("$_AND_", A=term[0], B=term[1])
                if weight < 0:  # −x is (not x) − 1.
                    net, constant = self._gate("$_NOT_", A=net), constant + weight
                for position in _positions(abs(weight)):
                    columns[position].append((0, next(order), net))
        for position in _positions(constant % (1 << len(result))):
            columns[position].append((-1, next(order), "1"))

        rows: list[list[Net]] = []
        for column, carries in pairwise(columns):
            heapq.heapify(column)
            while len(column) > 2:
                taken = [heapq.heappop(column) for _ in range(3 - len(column) % 2)]
                depth = max(taken[1][0] + len(taken) - 1, taken[-1][0] + 1)
                low, carry = self._adder(*(net for _, _, net in taken))
                heapq.heappush(column, (depth, next(order), low))
                carries.append((depth, next(order), carry))
            rows.append([*(net for _, _, net in column), "0", "0"])
        self._cells[name] = {
            "type": "$add",
            "attributes": owner,
            "parameters": {"A_SIGNED": 0, "B_SIGNED": 0}
            | {f"{pin}_WIDTH": len(result) for pin in "ABY"},
            "connections": {"A": [r[0] for r in rows], "B": [r[1] for r in rows], "Y": result},
        }

    def _adder(self, a: Net, b: Net, latest: Net | None = None) -> tuple[Net, Net]:
        low, carry = self._gate("$_XOR_", A=a, B=b), self._gate("$_AND_", A=a, B=b)
        if latest is None:
            return low, carry
        total, more = self._adder(low, latest)
        return total, self._gate("$_OR_", A=carry, B=more)

    def _gate(self, kind: str, **inputs: Net) -> Net:
        net = next(self._nets)
        pins = {pin: [each] for pin, each in (inputs | {"Y": net}).items()}
        self._cells[f"$sums${net}"] = {"type": kind, "connections": pins}
        return net
