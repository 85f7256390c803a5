"""Finds which of a file's sizes are those of a core that has no model to state them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from aebench.catalog.design import Design
from aebench.catalog.vectors import KnownAnswers, Sizes
from aebench.engine.steps import Steps, step
from aebench.engine.workspace import Workspace
from aebench.errors import Message, RequestError
from aebench.rtl.elaboration import Port
from aebench.schema import Value
from aebench.simulation.drivers import driver_for
from aebench.simulation.reference import Reference
from aebench.simulation.scenes import known_answer_check
from aebench.simulation.simulator import Simulator
from aebench.simulation.verilator import TOOLS


class _Trial(Value):
    fitting: int | None  # The first of the options that the core gets right.
    failures: tuple[Message, ...]


def narrowed_by_ports(design: Design, ports: Mapping[str, Port]) -> Design:
    """The ports of `cipher` and `stream` tell the key's size, and those of `cipher` the block's."""
    if design.kat.rivals is None or design.interface == "lwc":
        return design
    roles = {"key": "key_i"} | ({"block": "in_data_i"} if design.interface == "cipher" else {})
    bits = {role: ports[name].width for role, name in roles.items() if name in ports}
    options = [design.kat, *design.kat.rivals]
    fitting = [
        option
        for option in options
        if all(8 * getattr(option.sizes, f"{role}_bytes") == bits[role] for role in bits)
    ]
    if not fitting:
        own = " and ".join(f"a {role} of {count} bits" for role, count in bits.items())
        raise _refusal(design, options, Message(f"The core's ports have {own}."))
    first, *rivals = fitting
    return _with(design, first.model_copy(update={"rivals": tuple(rivals)}))


def settled_by_trial(
    steps: Steps, simulator: Simulator, design: Design, ports: Mapping[str, Port]
) -> Design:
    """Takes the first size for which the core gives a right result."""
    options = [design.kat.model_copy(update={"rivals": None}), *(design.kat.rivals or ())]
    samples = [_with(design, _sample(option)) for option in options]
    trial = _try_sizes(steps, simulator, samples, dict(ports)).value
    if trial.fitting is None:
        cause = Message(
            "The core has no model to state its sizes, and gives a wrong result for each of these. "
            f"With {options[0].sizes}, {trial.failures[0]}"
        )
        raise _refusal(design, options, cause)
    kat = options[trial.fitting]
    note = Message("there is no model, so those sizes were found by trying the file's on the core.")
    return _with(design, kat.model_copy(update={"notes": (*kat.notes, note)}))


@step("Find the core's sizes", tools=TOOLS)
def _try_sizes(
    work: Workspace, simulator: Simulator, samples: Sequence[Design], ports: Mapping[str, Port]
) -> _Trial:
    """Each encryption runs from power-up, so that one fault of the core hides no size."""
    failures = []
    for index, design in enumerate(samples):
        reference = Reference(design)
        core = replace(simulator, driver=driver_for(design, ports, reference))
        check = known_answer_check(reference, design.kat)
        for operation in (o for o in check.operations if not o.decrypt):
            alone = check.model_copy(update={"operations": (operation,)})
            if (failure := core.attempt(work, [alone], 1).failure) is None:
                return _Trial(fitting=index, failures=())
            failures.append(failure.message)
    return _Trial(fitting=None, failures=tuple(failures))


def _sample(kat: KnownAnswers) -> KnownAnswers:
    valid = [vector for vector in kat.vectors if vector.authentic]
    places = sorted({0, len(valid) // 2, len(valid) - 1})
    return kat.model_copy(update={"vectors": tuple(valid[place] for place in places)})


def _with(design: Design, kat: KnownAnswers) -> Design:
    return design.model_copy(update={"kat": kat})


def _refusal(design: Design, options: Sequence[KnownAnswers], cause: Message) -> RequestError:
    return RequestError(
        f"{design.name}: {design.kat.file}: no vector fits the core.\n"
        f"The file has {Sizes.describe([option.sizes for option in options])}.\n{cause}"
    )
