"""Reads the RTL with Yosys, refuses what the method cannot measure, and finds the ports."""

import re

from aebench.catalog.rtl import Rtl
from aebench.engine.steps import step
from aebench.engine.workspace import Workspace
from aebench.errors import Message
from aebench.rtl.hierarchy import HIERARCHY, cut_out
from aebench.rtl.naming import with_named_registers
from aebench.rtl.rules import broken_rule, missing_port
from aebench.rtl.screening import screen
from aebench.rtl.sizes import CONSTANT_STEPS, ITERATIONS, OPERATORS, SIGNAL_BITS
from aebench.rtl.staging import stage, unstage
from aebench.rtl.sums import expand_sums
from aebench.rtl.yosys import attempt_yosys, take_module
from aebench.schema import Value
from aebench.toolchain.process import Exit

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
_CHECK_FAULTS = {
    "found logic loop": Message(
        "a combinational loop (or a latch, if an always_comb leaves it unassigned)"
    ),
    "multiple conflicting drivers": Message("a signal with several drivers"),
    "is used but has no driver": Message("a signal that is used but not driven"),
}


class Port(Value):
    direction: str
    width: int


class Elaboration(Value):
    ports: dict[str, Port]  # Of the top module.
    hardened_clock: str  # The clock port of the module that is hardened.
    notes: tuple[Message, ...] = ()


@step("Elaborate the RTL", tools=["yosys"])
def elaborate(work: Workspace, rtl: Rtl) -> Elaboration:
    """Gives the module to harden, flattened, as the file ELABORATED. `rtl` holds no VHDL."""
    screen(rtl)
    has_parts = bool(rtl.harden or rtl.keep)
    options = [f"--top {rtl.top}", *_OPTIONS, *(["--best-effort-hierarchy"] if has_parts else [])]
    options += [f"-G {name}={value}" for name, value in rtl.literals().items()]
    commands = [
        f"read_slang {' '.join(options + stage(rtl, work.folder))}",
        *_SIZE_CHECKS,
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
        raise work.failure(unstage(rtl, _diagnose(outcome, work.read(_LOG))), _LOG)

    module = take_module(work, "elaborated.json", rtl.top)
    fault = missing_port(module, rtl) or broken_rule(module, rtl.clock, [rtl.reset])
    if fault := fault or _wiring_fault(work.read(_LOG)):
        raise work.failure(unstage(rtl, fault), _LOG)
    clock = cut_out(work, rtl, ELABORATED) if has_parts else rtl.clock
    work.write(ELABORATED, with_named_registers(work.read(ELABORATED)))
    expand_sums(work, ELABORATED, rtl.harden or rtl.top)
    return Elaboration(
        ports={
            name: Port(direction=port["direction"], width=len(port["bits"]))
            for name, port in module["ports"].items()
        },
        hardened_clock=clock,
    )


def _wiring_fault(log: str) -> Message | None:
    """What Yosys's `check` found. Logic that nothing uses may lack a driver."""
    cleaned = log.rpartition("Executing CHECK pass")[2]
    for marker, meaning in _CHECK_FAULTS.items():
        searched = cleaned if "no driver" in marker else log
        if found := re.search(rf"^Warning: .*{marker}.*(\n    .*)*", searched, re.MULTILINE):
            signals = dict.fromkeys(re.findall(r"(?:[Ww]ire |for )\S*?\\(\S+)", found[0]))
            places = re.findall(r"source: (\S+?:\d+)", found[0])
            where = f" ({places[0]})" if places else ""
            return Message(f"the RTL has {meaning}: {', '.join(list(signals)[:4])}{where}")
    if "Found and reported 0 problems" in cleaned:
        return None
    warnings = re.findall(r"^Warning: (.*)", cleaned, re.MULTILINE)
    return Message("\n".join(["the RTL fails Yosys's check", *warnings[:4]]))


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
