"""Reads the RTL with Yosys, refuses what the method cannot measure, and finds the ports."""

import re

from aebench.catalog.rtl import Rtl
from aebench.engine.steps import step
from aebench.engine.workspace import Workspace
from aebench.errors import Message
from aebench.rtl.cells import LUT, MissingModulesError, missing_modules
from aebench.rtl.clock_races import write_race_free
from aebench.rtl.clocking import Clocking, is_plain, settle_clocking
from aebench.rtl.hierarchy import HIERARCHY, cut_out
from aebench.rtl.mending import mend
from aebench.rtl.mending.circuit import Circuit
from aebench.rtl.mending.wiring import overridden_driver
from aebench.rtl.naming import with_named_registers
from aebench.rtl.ports import Port, ports_of
from aebench.rtl.rules import broken_rule, missing_port
from aebench.rtl.screening import screen
from aebench.rtl.sizes import CONSTANT_STEPS, ITERATIONS, OPERATORS, SIGNAL_BITS
from aebench.rtl.spares import remove_ports, spares_of_top
from aebench.rtl.staging import stage, unstage
from aebench.rtl.sums import expand_sums
from aebench.rtl.yosys import attempt_yosys, findings_in, take_module
from aebench.schema import Value
from aebench.toolchain.process import Exit

__all__ = ["ELABORATED", "Elaboration", "Port", "elaborate"]

ELABORATED = "elaborated.il"

_LOG = "elaborate.log"
_OPTIONS = (
    "--threads 1 --single-unit -I . --timescale 1ns/1ns --ignore-assertions --ignore-timing",
    f"--unroll-limit {ITERATIONS.most} --max-constexpr-steps {CONSTANT_STEPS.most}",
    "--allow-use-before-declare --allow-genblk-reference",
)
_SIZE_CHECKS = (
    f"select -assert-max {OPERATORS.most} c:*",
    f"select -assert-none s:{SIGNAL_BITS.most + 1}:{2**31 - 1}",
)
# What Yosys says of a limit that the screening did not foresee.
_SIZE_FAULTS = {
    "Assertion failed: selection contains": OPERATORS,
    "Assertion failed: selection is not empty": SIGNAL_BITS,
    "unroll limit": ITERATIONS,
    "evaluation hit maximum step limit": CONSTANT_STEPS,
}


class Elaboration(Value):
    ports: dict[str, Port]  # Of the top module.
    hardened_clock: str  # The clock port of the module that is hardened.
    hardened_reset: str
    clocking: Clocking
    tied: dict[str, int]  # The top's inputs that `tie` names, as the RTL spells them.
    notes: tuple[Message, ...] = ()


@step("Elaborate the RTL", tools=["yosys"])
def elaborate(work: Workspace, rtl: Rtl) -> Elaboration:
    """Gives the module to harden, flattened, as the file ELABORATED. `rtl` holds no VHDL."""
    screen(rtl)
    has_parts = bool(rtl.harden or rtl.keep)
    options = [f"--top {rtl.top}", *_OPTIONS, *(["--best-effort-hierarchy"] if has_parts else [])]
    options += [f"-G {name}={value}" for name, value in rtl.literals().items()]
    options += ["--blackboxed-module", LUT]
    commands = [
        f"read_slang {' '.join(options + stage(rtl, work.folder))}",
        *_SIZE_CHECKS,
        f"chtype -map {LUT} $lut",
        "delete t:$print t:$check",
        # Silicon has no initial values, so synthesis must not count on them.
        "setattr -unset init",
        *([f"write_rtlil {HIERARCHY}"] if has_parts else []),
        "flatten -noscopeinfo",
        "check",
        "opt_clean",
        "check",
        "write_json elaborated.json",
        f"write_rtlil {ELABORATED}",
    ]
    outcome = attempt_yosys(work, "elaborate", commands)
    if outcome.status and "No such command: read_slang" in work.read(_LOG):
        # Before it became a part of Yosys, the front end was a plug-in.
        outcome = attempt_yosys(work, "elaborate", ["plugin -i slang", *commands])
    if outcome.status:
        error = work.failure(unstage(rtl, _diagnose(outcome, work.read(_LOG))), _LOG)
        raise (
            MissingModulesError(error, names)
            if (names := missing_modules(work.read(_LOG)))
            else error
        )

    module = take_module(work, "elaborated.json", rtl.top)
    if fault := missing_port(module, rtl) or overridden_driver(work.read(_LOG), module):
        raise work.failure(unstage(rtl, fault), _LOG)
    findings = findings_in(work.read(_LOG))
    if spares := spares_of_top(rtl, module):
        circuit = Circuit.read(work, ELABORATED, rtl.top)
        remove_ports(circuit, spares)
        findings = circuit.write(work, ELABORATED)
    notes = mend(work, rtl, ELABORATED, rtl.top, findings)
    if spares or notes is not None:
        module = Circuit.read(work, ELABORATED, rtl.top).module
    if fault := broken_rule(module):
        raise work.failure(unstage(rtl, fault), _LOG)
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
        notes=tuple(Message(unstage(rtl, note)) for note in (*(notes or ()), *clocking.notes)),
    )


def _diagnose(outcome: Exit, log: str) -> str:
    if outcome.status < 0:
        return f"Yosys {outcome.describe()}"
    for marker, limit in _SIZE_FAULTS.items():
        if marker in log:
            return limit.refusal().message
    if found := re.search(r"(?i)^(\S+?:\d+)\S* error: unknown module '(.+)'", log, re.MULTILINE):
        return (
            f"the RTL has a module without a source, or a black box: {found[2]} ({found[1]})\n"
            "Add its file to `sources`. A memory must be RTL too, and becomes flip-flops."
        )
    errors = [line for line in log.splitlines() if re.search(r"(^|: )(ERROR|error): ", line)]
    errors = [line for line in errors if "see full log" not in line] or errors
    return (
        "\n".join(["the RTL does not compile", *errors[:5]])
        if errors
        else f"Yosys {outcome.describe()}"
    )
