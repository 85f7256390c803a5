"""Says why Yosys could not read the RTL, and what to do."""

import re

from aebench.errors import Message
from aebench.rtl.sizes import CONSTANT_STEPS, ITERATIONS, OPERATORS, SIGNAL_BITS
from aebench.toolchain.process import Exit

# What Yosys says of a limit that the screening did not foresee.
_SIZE_FAULTS = {
    "Assertion failed: selection contains": OPERATORS,
    "Assertion failed: selection is not empty": SIGNAL_BITS,
    "unroll limit": ITERATIONS,
    "evaluation hit maximum step limit": CONSTANT_STEPS,
}
_ONE_RESET = Message(
    "Beside the clock, an event list may hold only resets that its block tests and that act alike."
)
_ADVICE = {
    "asynchronous load": _ONE_RESET,
    "cannot be matched to any signal": _ONE_RESET,
    "mixing of implicit and edge": _ONE_RESET,
    "user-defined primitives": Message("Write the primitive as a module."),
    "unsupported system task": Message("It has no hardware. Put it within `ifndef SYNTHESIS."),
    "during design initialization": Message("An initial block can only assign constants."),
}


def diagnose(outcome: Exit, log: str) -> str:
    if outcome.status < 0:
        return f"Yosys {outcome.describe()}"
    for marker, limit in _SIZE_FAULTS.items():
        if marker in log:
            return limit.refusal().message
    if found := re.search(r"(?i)^(.+?:\d+)\S* error: unknown module '(.+)'", log, re.MULTILINE):
        return (
            f"the RTL has a module without a source, or a black box: {found[2]} ({found[1]})\n"
            "Add its file to `sources`. A memory must be RTL too, and becomes flip-flops."
        )
    if found := re.search(r"(?m)^Source line (.+?:\d+):\d+: (.*)\nERROR: Feature unimpl", log):
        return f"the RTL does not compile\n{found[1]}: Yosys cannot synthesise {found[2].strip()}"
    errors = [line for line in log.splitlines() if re.search(r"(^|: )(ERROR|error): ", line)]
    errors = [line for line in errors if "see full log" not in line][:5] or errors
    advice = [text for marker, text in _ADVICE.items() if any(marker in line for line in errors)]
    return (
        "\n".join(["the RTL does not compile", *errors, *dict.fromkeys(advice)])
        if errors
        else f"Yosys {outcome.describe()}"
    )
