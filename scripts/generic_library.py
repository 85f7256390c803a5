"""Writes the Liberty and LEF files of `--tech generic` from its model, in docs/technologies.md.

Capacitances are in units of the smallest inverter's input, and times in units of TAU_NS.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "configs" / "technologies" / "generic"

VOLTAGE_V = 1.0
TEMPERATURE_C = 25
UNIT_PF = 0.002
TAU_NS = 0.01  # The smallest inverter's delay for each unit of load.
SLEW_PER_DELAY = 2.0  # At an output, of its last stage's delay.
DELAY_PER_SLEW = 0.2  # Of the slew at the input.
WIRE_PER_SINK = 0.5
LEAKAGE_NW_PER_PAIR = 1.0
MAX_SLEW_NS = 1.0
MAX_LOAD_PER_DRIVE = 32

FLIP_FLOP_PAIRS = 13  # Without the output inverter.
LATCH_PAIRS = 7  # A latch is half a flip-flop: so are its times, and what it switches.
ASYNCHRONOUS_PAIRS = 2
CLOCK_TO_OUTPUT = 8  # Without the output inverter.
SETUP = 6  # And recovery. Hold and removal times are zero.
PULSE_WIDTH = 10
SWITCHED_IN_FLIP_FLOP = 6  # By each edge of the clock, of the data and of the output.

_NOTICE = "Written by scripts/generic_library.py. A model, which describes no real process."
_ROW_UM = 1 / 0.9
_COLUMN_UM = 0.3  # A two-input NAND is three columns wide, which makes 1 µm².


@dataclass(frozen=True)
class Gate:
    """One stage of static CMOS with the drive of the smallest inverter."""

    function: str
    pairs: int  # Of transistors.
    efforts: dict[str, float]  # The logical effort of each input, which is also its capacitance.
    parasitic: float  # The capacitance at its output, and so also its delay without a load.
    sense: str = "negative_unate"


def _nand(pins: str) -> Gate:
    n = len(pins)
    return Gate(f"!({'&'.join(pins)})", n, dict.fromkeys(pins, (n + 2) / 3), n)


def _nor(pins: str) -> Gate:
    n = len(pins)
    return Gate(f"!({'|'.join(pins)})", n, dict.fromkeys(pins, (2 * n + 1) / 3), n)


GATES = {
    "INV": Gate("!(A)", 1, {"A": 1}, 1),
    **{f"NAND{n}": _nand("ABCD"[:n]) for n in (2, 3, 4)},
    **{f"NOR{n}": _nor("ABCD"[:n]) for n in (2, 3, 4)},
    "AOI21": Gate("!((A&B)|C)", 3, {"A": 2, "B": 2, "C": 5 / 3}, 7 / 3),
    "OAI21": Gate("!((A|B)&C)", 3, {"A": 2, "B": 2, "C": 4 / 3}, 8 / 3),
    "AOI22": Gate("!((A&B)|(C&D))", 4, dict.fromkeys("ABCD", 2), 4),
    "OAI22": Gate("!((A|B)&(C|D))", 4, dict.fromkeys("ABCD", 2), 4),
    "XOR2": Gate("!((A&B)|(!A&!B))", 5, dict.fromkeys("AB", 4), 4, "non_unate"),
    "XNOR2": Gate("!((A&!B)|(!A&B))", 5, dict.fromkeys("AB", 4), 4, "non_unate"),
    "MUXI2": Gate("!((A&!S)|(B&S))", 5, {"A": 2, "B": 2, "S": 4}, 4),
}
FOLLOWED_BY_INVERTER = {"BUF": "INV", "AND2": "NAND2", "OR2": "NOR2", "MUX2": "MUXI2"}
FLIP_FLOPS = {"DFF": None, "DFFR": ("RN", "clear"), "DFFS": ("SN", "preset")}
LATCHES = {"DLH": True, "DLL": False}  # Whether each is open while G is high.
DRIVES, BUFFER_DRIVES = (1, 2, 4), (1, 2, 4, 8, 16)


@dataclass(frozen=True)
class Cell:
    name: str
    pairs: int
    inputs: tuple[str, ...]
    output: str
    liberty: tuple[str, ...]

    @property
    def columns(self) -> int:
        """One for each pair of transistors, and one for its edges."""
        return self.pairs + 1


def cells() -> Iterator[Cell]:
    for name, gate in GATES.items():
        for drive in BUFFER_DRIVES if name == "INV" else DRIVES:
            yield _logic(name, gate, drive, followed=False)
    for name, first in FOLLOWED_BY_INVERTER.items():
        for drive in BUFFER_DRIVES if name == "BUF" else DRIVES:
            yield _logic(name, GATES[first], drive, followed=True)
    for name, asynchronous in FLIP_FLOPS.items():
        for drive in DRIVES:
            yield _flip_flop(name, asynchronous, drive)
    for name, high in LATCHES.items():
        for drive in DRIVES:
            yield _latch(name, drive, high=high)
    for name, value in (("TIELO", "0"), ("TIEHI", "1")):
        yield Cell(name, 1, (), "Y", tuple(_output("Y", value, 1, [])))


def _logic(name: str, gate: Gate, drive: int, *, followed: bool) -> Cell:
    if followed:
        size = max(1, drive // 4)
        function, pairs = gate.function.removeprefix("!"), gate.pairs * size + drive
        inner, parasitic = gate.parasitic + drive / size, 1.0
        switched, sense = size * inner + drive, "positive_unate"
    else:
        size = drive
        function, pairs = gate.function, gate.pairs * drive
        inner, parasitic = 0.0, gate.parasitic
        switched, sense = drive * parasitic, gate.sense
    lines, arcs = [], []
    for pin, effort in gate.efforts.items():
        lines += _input(pin, effort * size, [])
        kind = f"timing_sense : {'non_unate' if pin == 'S' else sense};"
        arcs += [*_arc(pin, kind, drive, inner, parasitic), _energy(switched, pin)]
    lines += _output("Y", function, drive, arcs)
    return Cell(f"{name}_X{drive}", pairs, tuple(gate.efforts), "Y", tuple(lines))


def _flip_flop(name: str, asynchronous: tuple[str, str] | None, drive: int) -> Cell:
    inputs, pairs, state = ["CK", "D"], FLIP_FLOP_PAIRS + drive, ""
    energy, inner = _energy(SWITCHED_IN_FLIP_FLOP), CLOCK_TO_OUTPUT + drive
    pulse = _check("min_pulse_width", PULSE_WIDTH, "rise", "fall")
    lines = _input("CK", 1, ["clock : true;", pulse, energy])
    checks = [
        _check("setup_rising", SETUP, "rise", "fall"),
        _check("hold_rising", 0, "rise", "fall"),
    ]
    lines += _input("D", 1, [*checks, energy])
    arcs = _arc("CK", "timing_sense : non_unate; timing_type : rising_edge;", drive, inner, 1)
    arcs.append(_energy(SWITCHED_IN_FLIP_FLOP + 2 * drive, "CK"))
    if asynchronous:
        pin, action = asynchronous
        inputs.append(pin)
        pairs, state = pairs + ASYNCHRONOUS_PAIRS, f' {action} : "!{pin}";'
        lines += _input(
            pin, 2, [_check("recovery_rising", SETUP, "rise"), _check("removal_rising", 0, "rise")]
        )
        edge, sense = ("fall", "positive") if action == "clear" else ("rise", "negative")
        kind = f"timing_sense : {sense}_unate; timing_type : {action};"
        arcs += _arc(pin, kind, drive, inner, 1, (edge,))
    lines += _output("Q", "IQ", drive, arcs)
    ff = f'ff (IQ, IQN) {{ clocked_on : "CK"; next_state : "D";{state} }}'
    return Cell(f"{name}_X{drive}", pairs, tuple(inputs), "Q", (ff, *lines))


def _latch(name: str, drive: int, *, high: bool) -> Cell:
    opens, shuts = ("rising", "falling") if high else ("falling", "rising")
    energy, inner = _energy(SWITCHED_IN_FLIP_FLOP / 2), CLOCK_TO_OUTPUT / 2 + drive
    pulse = _check("min_pulse_width", PULSE_WIDTH, "rise" if high else "fall", clock="G")
    lines = _input("G", 1, ["clock : true;", pulse, energy])
    checks = [
        _check(f"setup_{shuts}", SETUP / 2, "rise", "fall", clock="G"),
        _check(f"hold_{shuts}", 0, "rise", "fall", clock="G"),
    ]
    lines += _input("D", 1, [*checks, energy])
    arcs = _arc("G", f"timing_sense : non_unate; timing_type : {opens}_edge;", drive, inner, 1)
    arcs += _arc("D", "timing_sense : positive_unate;", drive, inner, 1)
    arcs += (_energy(SWITCHED_IN_FLIP_FLOP / 2 + 2 * drive, pin) for pin in "GD")
    lines += _output("Q", "IQ", drive, arcs)
    latch = f'latch (IQ, IQN) {{ enable : "{"G" if high else "!G"}"; data_in : "D"; }}'
    return Cell(f"{name}_X{drive}", LATCH_PAIRS + drive, ("G", "D"), "Q", (latch, *lines))


def _input(name: str, load: float, more: list[str]) -> list[str]:
    head = f"pin ({name}) {{ direction : input; capacitance : {_pf(load)};"
    return _group(head, more) if more else [f"{head} }}"]


def _output(name: str, function: str, drive: int, arcs: list[str]) -> list[str]:
    limit = f"max_capacitance : {_pf(MAX_LOAD_PER_DRIVE * drive)};"
    return _group(f'pin ({name}) {{ direction : output; function : "{function}"; {limit}', arcs)


def _arc(
    pin: str,
    kind: str,
    drive: int,
    inner: float,
    parasitic: float,
    edges: tuple[str, ...] = ("rise", "fall"),
) -> list[str]:
    """The model is linear, so tables of two by two points that span the limits are exact."""
    last_stage = [parasitic, parasitic + MAX_LOAD_PER_DRIVE]
    delays = [
        [inner + own + DELAY_PER_SLEW * slew for own in last_stage]
        for slew in (0, MAX_SLEW_NS / TAU_NS)
    ]
    slews = [[SLEW_PER_DELAY * own for own in last_stage]] * 2

    def table(name: str, rows: list[list[float]]) -> str:
        values = ", ".join('"' + ", ".join(map(_ns, row)) + '"' for row in rows)
        return f"{name} (x{drive}) {{ values ({values}); }}"

    tables = [f"{table(f'cell_{e}', delays)} {table(f'{e}_transition', slews)}" for e in edges]
    return _group(f'timing () {{ related_pin : "{pin}"; {kind}', tables)


def _check(kind: str, time: float, *edges: str, clock: str = "CK") -> str:
    tables = _scalars("constraint", _ns(time), edges)
    return f'timing () {{ related_pin : "{clock}"; timing_type : {kind}; {tables} }}'


def _energy(switched: float, pin: str = "") -> str:
    tables = _scalars("power", f"{switched * UNIT_PF * VOLTAGE_V**2 / 2:.6g}", ("rise", "fall"))
    related = f'related_pin : "{pin}"; ' if pin else ""
    return f"internal_power () {{ {related}{tables} }}"


def _scalars(kind: str, value: str, edges: tuple[str, ...]) -> str:
    return " ".join(f'{edge}_{kind} (scalar) {{ values ("{value}"); }}' for edge in edges)


def _group(head: str, lines: list[str]) -> list[str]:
    return [head, *(f"  {line}" for line in lines), "}"]


def _ns(time: float) -> str:
    return f"{time * TAU_NS:.6g}"


def _pf(load: float) -> str:
    return f"{load * UNIT_PF:.6g}"


def liberty() -> Iterator[str]:
    lines = [
        "delay_model : table_lookup;",
        'time_unit : "1ns"; voltage_unit : "1V"; current_unit : "1mA";',
        'leakage_power_unit : "1nW"; pulling_resistance_unit : "1kohm";',
        "capacitive_load_unit (1, pf);",
        f"nom_process : 1; nom_voltage : {VOLTAGE_V}; nom_temperature : {TEMPERATURE_C};",
        f"operating_conditions (generic_model) {{ process : 1; voltage : {VOLTAGE_V};"
        f" temperature : {TEMPERATURE_C}; tree_type : balanced_tree; }}",
        "default_operating_conditions : generic_model;",
        f"default_max_transition : {MAX_SLEW_NS};",
        f"wire_load (per_sink) {{ capacitance : {_pf(WIRE_PER_SINK)}; resistance : 0; slope : 1;"
        " fanout_length (1, 1); }",
        "default_wire_load : per_sink;",
    ]
    for name, percent in {"input": 50, "output": 50, "slew_lower": 20, "slew_upper": 80}.items():
        lines.append(" ".join(f"{name}_threshold_pct_{e} : {percent};" for e in ("rise", "fall")))
    for drive in BUFFER_DRIVES:
        loads = f'index_2 ("0, {_pf(MAX_LOAD_PER_DRIVE * drive)}");'
        axes = [
            f'variable_1 : input_net_transition; index_1 ("0, {MAX_SLEW_NS}");',
            f"variable_2 : total_output_net_capacitance; {loads}",
        ]
        lines += _group(f"lu_table_template (x{drive}) {{", axes)
    for cell in cells():
        area = f"area : {cell.columns * _COLUMN_UM * _ROW_UM:.6g};"
        leakage = f"cell_leakage_power : {cell.pairs * LEAKAGE_NW_PER_PAIR:g};"
        lines += _group(f"cell ({cell.name}) {{ {area} {leakage}", [*cell.liberty])
    yield f"/* {_NOTICE} */"
    yield from _group("library (generic) {", lines)


def lef() -> Iterator[str]:
    """Only outlines and the pins' names: OpenROAD links no netlist without them."""
    yield f"# {_NOTICE}"
    yield "VERSION 5.8 ;"
    yield "UNITS DATABASE MICRONS 1000 ; END UNITS"
    yield "LAYER m1 TYPE ROUTING ; DIRECTION HORIZONTAL ; PITCH 0.3 ; WIDTH 0.1 ; END m1"
    yield f"SITE core CLASS CORE ; SIZE {_COLUMN_UM} BY {_ROW_UM:.3f} ; END core"
    for cell in cells():
        size = f"SIZE {cell.columns * _COLUMN_UM:.3f} BY {_ROW_UM:.3f} ;"
        yield f"MACRO {cell.name} CLASS CORE ; {size} SITE core ;"
        yield from (f"  PIN {pin} DIRECTION INPUT ; END {pin}" for pin in cell.inputs)
        yield f"  PIN {cell.output} DIRECTION OUTPUT ; END {cell.output}"
        yield f"END {cell.name}"


def files() -> dict[Path, str]:
    texts = {"generic.lib": liberty(), "generic.lef": lef()}
    return {FOLDER / name: "\n".join(lines) + "\n" for name, lines in texts.items()}


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for path, text in files().items():
        path.write_text(text)
