"""Runs all the tests of a core, and weighs their failures against the manifest's waivers."""

import json
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace

from aebench.catalog.manifest import Waiver
from aebench.engine.steps import step
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError, Message
from aebench.record import Cycles
from aebench.schema import Value
from aebench.simulation.channels import RANDOM
from aebench.simulation.cycles import read_cycles
from aebench.simulation.forgeries import Changed
from aebench.simulation.judge import Failure
from aebench.simulation.operations import Check, Manner
from aebench.simulation.simulator import Failed, Simulator
from aebench.simulation.suite import Suite
from aebench.simulation.verilator import TOOLS

# After a waived failure, the test starts again at the next of so many points.
_RESTARTS = 8


class Run(Value):
    """How far the RTL got from one power-up. The netlist must get as far."""

    check: int  # Its place in the suite.
    start: int = 0
    passed: int
    failed_cycle: int | None = None


class Verdict(Value):
    """What passed: the number of operations in each test, and the cycles that they took."""

    vectors: int
    operations: dict[str, int]
    cycles: Cycles
    random_bits_per_bit: float | None  # For a masked core.
    waived: tuple[Waiver, ...]  # Those that did fail.
    runs: tuple[Run, ...]
    notes: tuple[Message, ...]


@step("Check the RTL", tools=TOOLS)
def examine_rtl(work: Workspace, simulator: Simulator, suite: Suite) -> Verdict:
    design, seed = suite.design, suite.seed
    runs: list[Run] = []
    failures: list[tuple[Check, Failure]] = []
    operations: dict[str, int] = {}
    lapses: dict[Message, Message] = {}
    for number, check in enumerate(suite.checks):
        if any(failed.waiver in check.needs for failed, _ in failures):
            continue
        found = simulator.attempt(work, [check], seed)
        runs.append(_run(number, check, 0, found.failure))
        if not found.failure:
            operations[check.title] = len(check.operations)
            for lapse, cycle in found.lapses.items():
                lapses.setdefault(lapse, Message(f"cycle {cycle} of the test of {check.title}"))
            continue
        if number == 0:
            _refuse_forgotten_key(work, simulator, suite, found.failure)
        failures.append((check, found.failure))
        if check.waiver in design.waive:
            runs += _restarts(work, simulator, suite, runs[-1])

    timed = simulator.attempt(work, suite.timings, seed)
    unwaived = [
        Failed(f, [check], seed) for check, f in failures if check.waiver not in design.waive
    ]
    if timed.failure:
        unwaived.append(Failed(timed.failure, suite.timings, seed))
    if unwaived:
        checks = [check for check, _ in failures]
        raise simulator.error(work, unwaived, list(_advice(suite, checks, bool(timed.failure))))

    waived = tuple(name for name in design.waive if any(c.waiver == name for c, _ in failures))
    allowed = (
        Message(f"{lapse}, first in {place}. The LWC API allows that, but another host may not.")
        for lapse, place in lapses.items()
    )
    return Verdict(
        vectors=len(design.kat.vectors),
        operations=operations,
        cycles=read_cycles(timed.spans, suite.reference.bare, simulator.driver, design.workloads),
        random_bits_per_bit=_random_bits_per_bit(work, simulator, suite),
        waived=waived,
        runs=tuple(run for run in runs if suite.checks[run.check].on_netlist),
        notes=(*_waiver_notes(suite, failures), *allowed, *_method_notes(simulator, suite)),
    )


@step("Check the netlist", tools=TOOLS)
def examine_netlist(
    work: Workspace, simulator: Simulator, suite: Suite, runs: tuple[Run, ...]
) -> Cycles:
    """Under a waiver too, the netlist must be right in every cycle in which the RTL was."""
    for run in runs:
        scenes = [suite.checks[run.check].starting_at(run.start)]
        failure = simulator.attempt(work, scenes, suite.seed, last_cycle=run.failed_cycle).failure
        if failure and (failure.index <= run.passed or failure.cycle < (run.failed_cycle or 0)):
            raise simulator.error(work, [Failed(failure, scenes, suite.seed)])
    spans = simulator.play(work, suite.timings, suite.seed)
    return read_cycles(spans, suite.reference.bare, simulator.driver, suite.design.workloads)


def refusal(work: Workspace, simulator: Simulator, suite: Suite, failed: Failed) -> DesignError:
    """For a core without a model that cannot even encrypt. Only its known answers can be tried."""
    failures, scenes = [failed], suite.checks[:1]
    if failure := simulator.attempt(work, scenes, suite.seed).failure:
        _refuse_forgotten_key(work, simulator, suite, failure)
        failures.insert(0, Failed(failure, scenes, suite.seed))
    advice = Message("There is no model, so the other tests need these results, and were not run.")
    return simulator.error(work, failures, [advice])


def _run(number: int, check: Check, start: int, failure: Failure | None) -> Run:
    if failure:
        return Run(check=number, start=start, passed=failure.index - 1, failed_cycle=failure.cycle)
    return Run(check=number, start=start, passed=len(check.operations) - start)


def _restarts(work: Workspace, simulator: Simulator, suite: Suite, run: Run) -> Iterator[Run]:
    """Finds more of what the RTL gets right in a test that it fails."""
    check = suite.checks[run.check]
    for part in range(1, _RESTARTS):
        if (start := part * len(check.operations) // _RESTARTS) > run.start + run.passed:
            failure = simulator.attempt(work, [check.starting_at(start)], suite.seed).failure
            yield (run := _run(run.check, check, start, failure))


def _refuse_forgotten_key(
    work: Workspace, simulator: Simulator, suite: Suite, failure: Failure
) -> None:
    """Raises if the known answers, which have failed, pass with the key before each of them."""
    if suite.design.interface != "lwc" or suite.design.reload_key:
        return
    driver, scenes = copy(simulator.driver), suite.checks[:1]
    driver.reloads_key = True
    if replace(simulator, driver=driver).attempt(work, scenes, suite.seed).failure:
        return
    # Before it loads a key, the host waits for all output. That alone may be what helps.
    spaced = [scenes[0].model_copy(update={"manner": Manner.SPACED})]
    if simulator.attempt(work, spaced, suite.seed).failure:
        advice = Message(
            "The known answers pass if the key is loaded before every operation, so this core does "
            "not keep its key.\nAdd `reload_key = true` to the manifest. The other tests need that "
            "too, and were not run."
        )
    else:
        advice = Message(
            "The known answers pass if each operation is offered only after all output of the one "
            "before. So the next instruction disturbs this core, as when it reads decrypt_in late."
            "\nWith `reload_key = true` the host does wait, but every figure then includes loading "
            "the key. The other tests were not run."
        )
    raise simulator.error(work, [Failed(failure, scenes, suite.seed)], [advice])


def _advice(suite: Suite, failed: Sequence[Check], timing_failed: bool) -> Iterator[Message]:
    vital = [check.title for check in failed if not check.waiver]
    vital += [Message("the measurement of cycles")] * timing_failed
    if vital:
        yield Message(f"Cannot be waived, since the figures rest on it: {'; '.join(vital)}.")
    names = {check.waiver for check in failed if check.waiver}
    if names - set(suite.design.waive):
        line = f"`waive = {json.dumps(sorted(names | set(suite.design.waive)))}`"
        yield Message(
            f"The other failures can be waived, with {line} in the manifest."
            if vital
            else f"To measure the core as it is, put {line} in the manifest. Its figures are then "
            "marked."
        )


def _waiver_notes(suite: Suite, failures: Sequence[tuple[Check, Failure]]) -> Iterator[Message]:
    for check, failure in failures:
        yield Message(f"Waived as {check.waiver}: " + failure.message.replace("\n", "; ") + ".")
    failed = {check.waiver for check, _ in failures}
    for name in suite.design.waive:
        if name not in failed:
            yield Message(f"The waiver of {name} was not needed: the core fails no such test.")
    if "forgeries" in failed and not suite.reference.has_model:
        yield Message(
            "With no model and forgeries waived, only the known answers show that tags are right."
        )


def _method_notes(simulator: Simulator, suite: Suite) -> Iterator[Message]:
    if shapes := simulator.driver.unfinished:
        kinds = (f"{'' if ad else 'no '}AD and {'' if text else 'no '}text" for ad, text in shapes)
        yield Message(
            f"An encryption with {', or '.join(kinds)} ends only once the next operation is "
            "offered. Its cycles were measured with one offered at once."
        )
    operations = (operation for check in suite.checks for operation in check.operations)
    accepted = [o for o in operations if isinstance(o, Changed) and o.expected is not None]
    if accepted:
        yield Message(
            f"The algorithm itself does not detect every change: {accepted[0].label} is what its "
            "encryption gives too. The core must accept such a message."
        )


def _random_bits_per_bit(work: Workspace, simulator: Simulator, suite: Suite) -> float | None:
    """Over the power workload, as the energy per bit is."""
    driver = simulator.driver
    if RANDOM not in driver.channels:
        return 0.0 if driver.shares else None
    found = simulator.attempt(work, suite.power, suite.seed)
    if found.failure:
        raise simulator.error(work, [Failed(found.failure, suite.power, suite.seed)])
    bits = 8 * sum(len(operation.data) for scene in suite.power for operation in scene.operations)
    return found.random_beats * driver.channels[RANDOM].data.width / bits
