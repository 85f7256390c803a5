"""Reads the host's log: either every operation's span of cycles, or the first failure."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from aebench.errors import Message
from aebench.simulation.channels import OUT, Signals
from aebench.simulation.cycles import Span
from aebench.simulation.drivers.base import Driver, Fault, Output
from aebench.simulation.operations import Operation, Scene


@dataclass
class _Trace:
    """What the log says of one operation."""

    scene: Scene
    operation: Operation
    first_cycle: int | None = None
    outputs: list[Output] = field(default_factory=list)
    responses: int = 0
    fault: Fault | None = None


@dataclass(frozen=True)
class Failure:
    message: Message
    first_cycle: int
    cycle: int
    index: int  # Of the operation in its scene.
    scene: str


def judge(driver: Driver, scenes: Sequence[Scene], log: str) -> dict[str, list[Span]] | Failure:
    spans: dict[str, list[Span]] = {scene.title: [] for scene in scenes}
    for index, trace in enumerate(_traces(driver, scenes, log)):
        operation, first = trace.operation, trace.first_cycle or 0
        complete = trace.responses == driver.responses(operation)
        faults = [driver.judge(operation, index, trace.outputs, complete), trace.fault]
        if not complete and operation.reset_after is None:
            faults.append(Fault(first, Message("the simulation stopped before its end")))
        if fault := next(filter(None, faults), None):
            message = Message(
                f"{operation.label} failed in {operation.direction.value}\n"
                f"cycle {fault.cycle}, {fault.text}\n"
                f"it began in cycle {first}, in the test of {trace.scene.title}"
            )
            position = len(spans[trace.scene.title]) + 1
            return Failure(message, first, fault.cycle, position, trace.scene.title)
        last = trace.outputs[-1].cycle if trace.outputs else first
        spans[trace.scene.title].append(Span(first=first, last=last))
    return spans


def results(driver: Driver, scenes: Sequence[Scene], log: str) -> list[bytes]:
    """What each encryption without an expected result gave, in a log that `judge` has passed."""
    return [
        driver.result(trace.operation, trace.outputs)
        for trace in _traces(driver, scenes, log)
        if trace.operation.expected is None and not trace.operation.decrypt
    ]


def _traces(driver: Driver, scenes: Sequence[Scene], log: str) -> list[_Trace]:
    """Gives each event to its operation. Responses come in the order of the operations."""
    traces = [_Trace(scene, operation) for scene in scenes for operation in scene.operations]
    begun = answered = 0
    held: dict[str, list[Signals]] = defaultdict(list)
    for line in log.splitlines():
        event, cycle_text, rest = [*line.split(" ", 2), ""][:3]
        cycle = int(cycle_text)
        trace = traces[max(0, min(answered, begun - 1))]
        if event == "begin":
            traces[begun].first_cycle = cycle
            begun += 1
        elif event == "reset":
            answered = begun
            held.clear()
        elif event == "fault":
            name, is_signal, text = rest.partition("_valid")
            text = driver.channels[name].valid + text if is_signal else rest
            trace.fault = trace.fault or Fault(cycle, Message(text))
        elif event in ("held", "out"):
            name, digits = rest.split()
            signals = driver.channels[name].data.unpack(int(digits, 16))
            if event == "held":
                held[name].append(signals)
            else:
                _take(driver, trace, Output(cycle, signals, name), held.pop(name, []))
        elif event == "last" and rest == OUT:
            trace.responses += 1
            answered += trace.responses == driver.responses(trace.operation)
    return traces


def _take(driver: Driver, trace: _Trace, output: Output, held: list[Signals]) -> None:
    """`held` are the values that the beat had while it waited."""
    meaning = driver.meaning if output.channel == OUT else dict
    if any(meaning(earlier) != meaning(output.signals) for earlier in held):
        ready = driver.channels[output.channel].ready
        text = Message(f"output block {len(trace.outputs)} changed while it waited for {ready}")
        trace.fault = trace.fault or Fault(output.cycle, text)
    trace.outputs.append(output)
