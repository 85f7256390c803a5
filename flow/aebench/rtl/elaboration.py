"""Reads the RTL with Yosys, refuses what the method cannot measure, and finds the ports."""

from aebench.catalog.reading import read_verilog
from aebench.catalog.reading.draft import LENIENCIES
from aebench.catalog.rtl import Rtl
from aebench.engine.steps import Steps, step
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError, Message
from aebench.files import hash_text
from aebench.rtl.cells import LUT, MissingModulesError, missing_modules
from aebench.rtl.clock_races import write_race_free
from aebench.rtl.clocking import Clocking, is_plain, settle_clocking
from aebench.rtl.diagnosis import diagnose
from aebench.rtl.hierarchy import HIERARCHY, cut_out
from aebench.rtl.initial_values import LIST_INITIALISED, never_reset
from aebench.rtl.mending import mend
from aebench.rtl.mending.circuit import Circuit
from aebench.rtl.mending.wiring import check_of_drivers, overridden_driver
from aebench.rtl.naming import with_named_registers
from aebench.rtl.owners import mark_owners
from aebench.rtl.ports import Port, ports_of
from aebench.rtl.rewriting import REWRITTEN, rewrite
from aebench.rtl.rules import broken_rule, missing_port
from aebench.rtl.screening import screen
from aebench.rtl.sizes import CONSTANT_STEPS, ITERATIONS, OPERATORS, SIGNAL_BITS
from aebench.rtl.spares import remove_ports, spares_of_top
from aebench.rtl.sums import expand_sums
from aebench.rtl.yosys import attempt_yosys
from aebench.schema import Value

__all__ = ["ELABORATED", "Elaboration", "Port", "elaborate", "with_current_lines"]

ELABORATED = "elaborated.il"

_LOG = "elaborate.log"
_OPTIONS = (
    "--threads 1 --single-unit --timescale 1ns/1ns --ignore-assertions --ignore-timing",
    f"--unroll-limit {ITERATIONS.most} --max-constexpr-steps {CONSTANT_STEPS.most}",
    *LENIENCIES.values(),
    # Bits beyond the end of a vector read as x.
    "-Wno-index-oob -Wno-range-oob -Wno-range-width-oob",
)
_SIZE_CHECKS = (
    f"select -assert-max {OPERATORS.most} c:*",
    f"select -assert-none s:{SIGNAL_BITS.most + 1}:{2**31 - 1}",
)


class Elaboration(Value):
    ports: dict[str, Port]  # Of the top module.
    hardened_clock: str  # The clock port of the module that is hardened.
    hardened_reset: str
    clocking: Clocking
    tied: dict[str, int]  # The top's inputs that `tie` names, as the RTL spells them.
    layout: str  # A hash of the texts whose lines the notes name.
    notes: tuple[Message, ...] = ()
    never_reset: Message | None = None  # What may explain a wrong result.


@step("Elaborate the RTL", tools=["yosys"])
def elaborate(work: Workspace, rtl: Rtl, layout: str = "") -> Elaboration:
    """Gives the module to harden, flattened, as the file ELABORATED. `rtl` holds no VHDL.

    The file REWRITTEN is the Verilog that Yosys has read, and that is to be simulated. Comments
    and empty lines run the step again only through another `layout`.
    """
    try:
        draft = read_verilog(rtl)
    except DesignError as faulty:
        work.write(_LOG, f"{faulty}\n")
        raise work.failure(faulty.message, _LOG) from None
    screen(draft)
    rewrite(draft)
    work.write(REWRITTEN, draft.text)
    has_parts = bool(rtl.harden or rtl.keep)
    options = [f"--top {rtl.top}", *_OPTIONS, *(["--best-effort-hierarchy"] if has_parts else [])]
    options += [f"-G {name}={value}" for name, value in rtl.literals().items()]
    options += ["--blackboxed-module", LUT]
    commands = [
        f"read_slang {' '.join(options)} {REWRITTEN}",
        *_SIZE_CHECKS,
        f"chtype -map {LUT} $lut",
        "delete t:$print t:$check",
        LIST_INITIALISED,
        # Silicon has no initial values, so synthesis must not count on them.
        "setattr -unset init",
        f"write_rtlil {HIERARCHY}",
        "flatten -noscopeinfo",
        *check_of_drivers(work),
        "opt_clean",
        "write_json circuit.json",
        f"write_rtlil {ELABORATED}",
    ]
    outcome = attempt_yosys(work, "elaborate", commands)
    if outcome.status and "No such command: read_slang" in work.read(_LOG):
        # Before it became a part of Yosys, the front end was a plug-in.
        outcome = attempt_yosys(work, "elaborate", ["plugin -i slang", *commands])
    if outcome.status:
        error = work.failure(diagnose(outcome, work.read(_LOG)), _LOG)
        raise (
            MissingModulesError(error, names)
            if (names := missing_modules(work.read(_LOG)))
            else error
        )

    circuit = Circuit.take(work, rtl.top)
    mark_owners(work, draft, HIERARCHY, HIERARCHY if has_parts else ELABORATED, circuit)
    module = circuit.module
    if fault := missing_port(module, rtl) or overridden_driver(work.read(_LOG), module):
        raise work.failure(fault, _LOG)
    if spares := spares_of_top(rtl, module):
        remove_ports(circuit, spares)
        circuit = circuit.saved(work, ELABORATED)
    module, notes = mend(work, circuit, ELABORATED)
    if fault := broken_rule(module):
        raise work.failure(fault, _LOG)
    unreset = never_reset(work, rtl, ELABORATED)
    is_usual = not rtl.harden and is_plain(module, rtl.clock, rtl.reset)
    whole = "" if is_usual else work.read(ELABORATED)
    clock, reset = cut_out(work, rtl, ELABORATED) if has_parts else (rtl.clock, rtl.reset)
    clocking = Clocking() if is_usual else settle_clocking(work, rtl, ELABORATED, clock)
    if clocking.latches_hold_data:
        write_race_free(work, whole)
    work.write(ELABORATED, with_named_registers(work.read(ELABORATED)))
    expand_sums(work, ELABORATED, rtl.harden or rtl.top)
    return Elaboration(
        ports=ports_of(module),
        hardened_clock=clock,
        hardened_reset=reset,
        clocking=clocking,
        tied={name: int("".join(map(str, bits[::-1])), 2) for name, bits in spares.items() if bits},
        layout=_layout(rtl),
        notes=(*draft.notes, *notes, *clocking.notes),
        never_reset=unreset,
    )


def with_current_lines(steps: Steps, rtl: Rtl, found: Elaboration) -> Elaboration:
    """With the lines that the files have now, though `found` may be from before some moved."""
    if not (found.notes or found.never_reset) or found.layout == _layout(rtl):
        return found
    return elaborate(steps, rtl, _layout(rtl)).value


def _layout(rtl: Rtl) -> str:
    return hash_text(repr((rtl.sources, rtl.headers)))
