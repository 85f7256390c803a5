"""A macro's Liberty file, from the times at its ports.

OpenSTA's own model holds for one slew and one load, has only an output's latest change, and says
nothing of the paths between registers. A parent would pass its checks with a core that fails.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from aebench.engine.steps import File
from aebench.schema import Value
from aebench.targets.asic.layout.port_times import Arc, PortTimes, Times
from aebench.targets.asic.netlist.liberty import Group

_LOAD = "total_output_net_capacitance"
# Each table has indices of its own.
_TEMPLATES = {
    "by_slew": ["constrained_pin_transition"],
    "by_load": [_LOAD],
    "by_slew_and_load": ["input_net_transition", _LOAD],
}
# OpenSTA keeps only one of two arcs that differ in nothing but their tables and that flag.
_EARLY = 'min_delay_flag : true;\nsdf_cond : "1";\n'


class Outline(Value):
    area_um2: float
    supplies: dict[str, str]  # Whether each pin is "power" or "ground".


@dataclass(frozen=True)
class TimingModel:
    ports: File  # OpenSTA's model without a load: its units, pins and their capacitances are used.
    by_load: tuple[PortTimes, ...]
    usual: PortTimes  # One of those.
    slow: PortTimes  # At the same load, with slow inputs.
    outline: Outline
    clock_port: str
    unit_pf: float
    period_ns: float
    pulse_ns: float

    def liberty(self) -> str:
        root = Group.read(self.ports.path)

        def top_level(statement: Group) -> str | None:
            keyword = statement.keyword
            if keyword == "cell":
                definitions = self._definitions(root.number("nom_voltage"))
                return "".join(
                    [*definitions, _group("cell", statement.name, self._cell(statement))]
                )
            if keyword.endswith("_unit") and statement.value:
                return f'{keyword} : "{statement.value.replace("v", "V")}";\n'
            return "" if keyword in ("comment", "lu_table_template") else None

        return _indented(root.source(top_level))

    def _definitions(self, volts: float) -> Iterator[str]:
        for name, use in self.outline.supplies.items():
            yield f"voltage_map ({name}, {volts if use == 'power' else 0});\n"
        for name, variables in _TEMPLATES.items():
            lines = [f"variable_{n} : {each};\n" for n, each in enumerate(variables, 1)]
            lines += [f'index_{n} ("0, 1");\n' for n, _ in enumerate(variables, 1)]
            yield _group("lu_table_template", name, lines)

    def _cell(self, cell: Group) -> Iterator[str]:
        def pin_text(statement: Group) -> str:
            return _group("pin", f'"{statement.name}"', self._pin(statement))

        yield f"area : {self.outline.area_um2:.3f};\nis_macro_cell : true;\n"
        for name, use in self.outline.supplies.items():
            yield _group("pg_pin", name, [f"voltage_name : {name};\npg_type : primary_{use};\n"])
        yield from map(pin_text, cell.groups("pin"))
        for bus in cell.groups("bus"):
            yield bus.source(lambda each: pin_text(each) if each.keyword == "pin" else None)

    def _pin(self, pin: Group) -> Iterator[str]:
        direction, own_load = pin.text("direction"), pin.number("capacitance")
        yield f"direction : {direction};\n"
        for name, use in self.outline.supplies.items():
            yield f"related_{use}_pin : {name};\n"
        if direction == "input":
            yield f"capacitance : {own_load};\n"
        if limits := [*_table_ends(pin)] if direction == "output" else []:
            yield f"max_capacitance : {min(limits) - own_load:.6g};\n"
        if pin.name == self.clock_port:
            yield from self._clock(pin)
            return
        for times in self.usual.times[pin.name]:
            if direction == "input":
                yield _arc(times.arc, self._checks(pin.name, times))
            else:
                yield _arc(times.arc, self._delays(pin.name, times, early=False))
                yield _arc(times.arc, [_EARLY, *self._delays(pin.name, times, early=True)])

    def _clock(self, pin: Group) -> Iterator[str]:
        yield f"clock : true;\nmin_period : {self.period_ns};\n"
        for level, sign in (("high", 1), ("low", -1)):
            width_ns = max(0.0, self.pulse_ns + sign * self.usual.stretch_ns)
            yield f"min_pulse_width_{level} : {width_ns:.4f};\n"
        # The tree's latency, which a parent's own tree can make up for.
        for arc in pin.groups("timing"):
            yield arc.source(lambda s: f'values ("{s.name}");\n' if s.keyword == "values" else None)

    def _checks(self, port: str, times: Times) -> Iterator[str]:
        for edge, usual_ns in times.late.items():
            values = [usual_ns, _same(self.slow, port, times.arc).late[edge]]
            yield _table(f"{edge}_constraint", "by_slew", [self._slews(port)], [values])

    def _delays(self, port: str, times: Times, *, early: bool) -> Iterator[str]:
        for edge in times.late:

            def delay(at: PortTimes, edge: str = edge) -> float:
                same = _same(at, port, times.arc)
                return (same.early if early else same.late)[edge]

            def slew(at: PortTimes, edge: str = edge) -> float:
                return at.output_slews_ns[port][edge][not early]

            yield self._by_load(f"cell_{edge}", times.arc.related_pin, delay)
            yield self._by_load(f"{edge}_transition", times.arc.related_pin, slew)

    def _by_load(self, kind: str, source: str, value: Callable[[PortTimes], float]) -> str:
        loads = [each.load_pf / self.unit_pf for each in self.by_load]
        row = [*map(value, self.by_load)]
        if source == self.clock_port:
            return _table(kind, "by_load", [loads], [row])
        later = [ns + value(self.slow) - value(self.usual) for ns in row]
        return _table(kind, "by_slew_and_load", [self._slews(source), loads], [row, later])

    def _slews(self, port: str) -> list[float]:
        return [each.input_slews_ns[port] for each in (self.usual, self.slow)]


def _same(at: PortTimes, port: str, arc: Arc) -> Times:
    return next(times for times in at.times[port] if times.arc == arc)


def _table_ends(pin: Group) -> Iterator[float]:
    """The greatest loads for which the cell that drives it is characterised."""
    for arc in pin.groups("timing"):
        for table in (*arc.groups("cell_rise"), *arc.groups("cell_fall")):
            yield from (loads[-1] for loads in table.rows("index_1"))


def _arc(arc: Arc, tables: Iterable[str]) -> str:
    attributes = (f'{key} : "{value}";\n' for key, value in arc._asdict().items() if value)
    return _group("timing", "", [*attributes, *tables])


def _table(
    kind: str, template: str, axes: Sequence[Sequence[float]], rows: Sequence[Sequence[float]]
) -> str:
    def quoted(numbers: Sequence[float]) -> str:
        return '"' + ", ".join(f"{number:.6g}" for number in numbers) + '"'

    lines = [f"index_{n} ({quoted(axis)});\n" for n, axis in enumerate(axes, 1)]
    return _group(kind, template, [*lines, f"values ({', '.join(map(quoted, rows))});\n"])


def _group(kind: str, name: str, statements: Iterable[str]) -> str:
    return f"{kind} ({name}) {{\n{''.join(statements)}}}\n"


def _indented(text: str) -> str:
    lines, depth = [], 0
    for line in text.splitlines():
        depth -= line == "}"
        lines.append(f"{'  ' * depth}{line}\n")
        depth += line.endswith("{")
    return "".join(lines)
