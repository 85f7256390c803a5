"""Liberty's timing tables, resampled on common axes, in ns and pF."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from aebench.errors import RequestError
from aebench.targets.asic.netlist.liberty import Group

RISE, FALL = 0, 1
EDGES = {RISE: "rise", FALL: "fall"}

_SLEW_VARIABLES = ("input_net_transition", "constrained_pin_transition")
_LOAD_VARIABLE = "total_output_net_capacitance"
_KILOHMS = {"1ohm": 0.001, "10ohm": 0.01, "100ohm": 0.1, "1kohm": 1.0}


def interpolate(axis: Sequence[float], values: Sequence[float], position: float) -> float:
    """Linear, also beyond the ends."""
    if len(axis) == 1:
        return values[0]
    i = min(max(bisect_left(axis, position), 1), len(axis) - 1)
    share = (position - axis[i - 1]) / (axis[i] - axis[i - 1])
    return values[i - 1] + share * (values[i] - values[i - 1])


@dataclass(frozen=True)
class Table:
    variables: tuple[str, ...]
    axes: tuple[list[float], ...]
    values: list[list[float]]

    def axis(self, *variables: str) -> list[float] | None:
        return next(
            (a for v, a in zip(self.variables, self.axes, strict=True) if v in variables), None
        )

    @property
    def loads(self) -> list[float] | None:
        return self.axis(_LOAD_VARIABLE)

    def at(self, slew_ns: float, load_pf: float, clock_slew_ns: float = 0.0) -> float:
        where = [
            slew_ns if v in _SLEW_VARIABLES else load_pf if v == _LOAD_VARIABLE else clock_slew_ns
            for v in self.variables
        ]
        if not where:
            return self.values[0][0]
        rows = [interpolate(self.axes[-1], row, where[-1]) for row in self.values]
        return interpolate(self.axes[0], rows, where[0]) if len(where) == 2 else rows[0]


class Tables:
    def __init__(self, root: Group, capacitance_unit_pf: float) -> None:
        self._root = root
        self._unit_pf = capacitance_unit_pf
        self._templates = {group.name: group for group in root.groups("lu_table_template")}

    def read(self, timing: Group, kind: str) -> Table | None:
        group = timing.group(kind)
        if group is None:
            return None
        template = self._templates.get(group.name, group)
        variables = tuple(filter(None, (template.text(f"variable_{n}") for n in (1, 2))))
        axes = []
        for n, variable in enumerate(variables, 1):
            points = (group.rows(f"index_{n}") or template.rows(f"index_{n}"))[0]
            axes.append(
                [p * self._unit_pf for p in points] if variable == _LOAD_VARIABLE else points
            )
        return Table(variables, tuple(axes), group.rows("values"))

    def common_slews(self, timings: Sequence[Group]) -> list[float]:
        tables = filter(None, (self.read(timing, "cell_rise") for timing in timings))
        axes = Counter(tuple(axis) for table in tables if (axis := table.axis(*_SLEW_VARIABLES)))
        return list(axes.most_common(1)[0][0]) if axes else [0.0, 1.0]

    def slew_per_time_constant(self) -> float:
        """The slew of an RC stage's step response, as the library measures slews."""
        low, high = (
            self._root.number(f"slew_{end}_threshold_pct_rise", percent) / 100
            for end, percent in (("lower", 20), ("upper", 80))
        )
        return math.log((1 - low) / (1 - high)) / self._root.number("slew_derate_from_library", 1)

    def wire_loads(self) -> list[tuple[float, float]]:
        """The default model's pF and kilohms for each fan-out from 0; the last step repeats."""
        model = self._root.group("wire_load", self._root.text("default_wire_load"))
        if model is None:
            return [(0.0, 0.0)] * 2
        pairs = [[float(n) for n in group.arguments] for group in model.groups("fanout_length")]
        fanouts, lengths = zip((0.0, 0.0), *sorted(pairs), strict=True)
        steps = [interpolate(fanouts, lengths, n) for n in range(int(fanouts[-1]) + 1)]
        steps.append(steps[-1] + model.number("slope"))
        unit = self._root.text("pulling_resistance_unit").lower() or "1kohm"
        if unit not in _KILOHMS:
            raise RequestError(f"the library {self._root.name} has the unknown unit {unit}.")
        pf = model.number("capacitance") * self._unit_pf
        kilohms = model.number("resistance") * _KILOHMS[unit]
        return [(length * pf, length * kilohms) for length in steps]
