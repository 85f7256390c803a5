"""Reads the RTL with Yosys, refuses what the method cannot measure, and finds the ports."""

import json
import re

from aebench.catalog.design import Rtl
from aebench.circuit.rules import broken_rule
from aebench.circuit.yosys import attempt_yosys
from aebench.schema import Value
from aebench.steps import Result, Steps, Workspace

ELABORATED = "elaborated.il"

_LOG = "elaborate.log"
_CHECK_FAULTS = {
    "found logic loop": "a combinational loop (or a latch, if an always_comb leaves it unassigned)",
    "multiple conflicting drivers": "a signal with several drivers",
    "is used but has no driver": "a signal that is used but not driven",
}


class Port(Value):
    direction: str
    width: int


def elaborate(steps: Steps, rtl: Rtl) -> Result[dict[str, Port]]:
    """The flattened design as the file ELABORATED, and its ports."""
    return steps.run(
        "Elaborate the RTL",
        lambda work: _elaborate(work, rtl),
        dict[str, Port],
        inputs=rtl,
        code=["circuit", "catalog/design.py"],
        tools=["yosys"],
    )


def _elaborate(work: Workspace, rtl: Rtl) -> dict[str, Port]:
    options = [f"--top {rtl.top}", "--threads 1", "--ignore-assertions", "-I ."]
    options += ["--unroll-limit 1000000", "--max-constexpr-steps 100000000"]
    options += [f"-G {name}={value}" for name, value in rtl.parameters.items()]
    commands = [
        f"read_slang {' '.join(options + rtl.stage(work.folder))}",
        "check -assert",
        "opt_clean",
        "write_json elaborated.json",
        f"write_rtlil {ELABORATED}",
    ]
    outcome = attempt_yosys(work, "elaborate", commands)
    if outcome.status and "No such command: read_slang" in work.read(_LOG):
        # Before it became a part of Yosys, the front end was a plug-in.
        outcome = attempt_yosys(work, "elaborate", ["plugin -i slang", *commands])
    if outcome.status:
        cause = _diagnose(work.read(_LOG)) if outcome.status > 0 else None
        raise work.failure(rtl.unstage(cause or f"Yosys {outcome.describe()}"), _LOG)

    module = json.loads(work.read("elaborated.json"))["modules"][rtl.top]
    (work.folder / "elaborated.json").unlink()
    if fault := broken_rule(module, rtl):
        raise work.failure(rtl.unstage(fault), _LOG)
    return {
        name: Port(direction=port["direction"], width=len(port["bits"]))
        for name, port in module["ports"].items()
    }


def _diagnose(log: str) -> str | None:
    for marker, meaning in _CHECK_FAULTS.items():
        if found := re.search(rf"^Warning: .*{marker}.*(\n    .*)*", log, re.MULTILINE):
            signals = dict.fromkeys(re.findall(r"(?:[Ww]ire |for )\S*?\\(\S+)", found[0]))
            places = re.findall(r"source: (\S+?:\d+)", found[0])
            where = f" ({places[0]})" if places else ""
            return f"the RTL has {meaning}: {', '.join(list(signals)[:4])}{where}"
    errors = [line for line in log.splitlines() if re.search(r"(^|: )(ERROR|error): ", line)]
    errors = [line for line in errors if "see full log" not in line] or errors
    return "\n".join(["the RTL does not compile", *errors[:5]]) if errors else None
