"""Reads the host's log: every operation's span of cycles, up to the first failure."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from aebench.errors import Message
from aebench.simulation.channels import OUT, Signals
from aebench.simulation.cycles import Span
from aebench.simulation.drivers.base import Driver, Fault, Output
from aebench.simulation.harness import HARNESS
from aebench.simulation.operations import Manner, Operation, Scene


@dataclass
class _Trace:
    """What the log says of one operation."""

    scene: Scene
    operation: Operation
    first_cycle: int = 0
    outputs: list[Output] = field(default_factory=list)
    responses: int = 0
    fault: Fault | None = None
    lapses: dict[Message, int] = field(default_factory=dict)  # With the cycle of the first of each.


@dataclass(frozen=True)
class Failure:
    message: Message
    first_cycle: int
    cycle: int
    index: int  # Of the operation in its scene, from 1.


@dataclass
class Judgement:
    spans: dict[str, list[Span]]  # By the scene's title.
    failure: Failure | None = None
    results: list[bytes] = field(default_factory=list)  # Of the encryptions that expect none.
    # Breaches of the usual handshake that the interface allows, with the first cycle of each.
    lapses: dict[Message, int] = field(default_factory=dict)
    random_beats: int = 0


def judge(
    driver: Driver, scenes: Sequence[Scene], log: str, assertion_place: Callable[[int], str]
) -> Judgement:
    traces = [_Trace(scene, operation) for scene in scenes for operation in scene.operations]
    events = _Events(driver, traces, assertion_place)
    for line in log.splitlines():
        event, cycle, rest = line.split(" ", 2)
        events.read(event, int(cycle), rest)
    found = Judgement({scene.title: [] for scene in scenes}, random_beats=events.random_beats)
    for index, trace in enumerate(events.traces):
        operation, first, spans = trace.operation, trace.first_cycle, found.spans[trace.scene.title]
        complete = trace.responses == driver.responses(operation)
        # The input of an aborted operation stalls, so only a test with stalls judges its output.
        is_spared = operation.reset_after is not None and trace.scene.manner is not Manner.STALLING
        fault = None if is_spared else driver.judge(operation, index, trace.outputs, complete)
        fault = fault or trace.fault
        if not fault and not complete and operation.reset_after is None:
            fault = Fault(events.cycle, Message("the simulation stopped before its end"))
        asks = operation.expected is None and not operation.decrypt and not operation.follows
        if not fault and complete and asks:
            found.results.append(driver.result(operation, trace.outputs))
            if operation.result_bytes not in (None, size := len(found.results[-1])):
                text = Message(f"expected {operation.result_bytes} bytes with the tag, got {size}")
                fault = Fault(trace.outputs[-1].cycle, text)
        if fault:
            position = len(spans) + (not operation.follows)
            found.failure = Failure(_report(trace, fault), first, fault.cycle, position)
            break
        if operation.follows:
            continue
        found.lapses = trace.lapses | found.lapses
        spans.append(Span(first=first, last=trace.outputs[-1].cycle if trace.outputs else first))
    return found


def _report(trace: _Trace, fault: Fault) -> Message:
    operation = trace.operation
    earlier = [(cycle, text) for text, cycle in trace.lapses.items() if cycle <= fault.cycle]
    lines = [
        f"{operation.label} failed in {operation.direction.value}",
        *(f"cycle {cycle}, {text}" for cycle, text in [*earlier, (fault.cycle, fault.text)]),
        f"it began in cycle {trace.first_cycle}, in the test of {trace.scene.title}",
    ]
    return Message("\n".join(lines))


@dataclass
class _Events:
    """Gives each event to its operation. Responses come in the order of the operations."""

    driver: Driver
    traces: list[_Trace]
    assertion_place: Callable[[int], str]  # From its number.
    cycle: int = 0
    begun: int = 0
    answered: int = 0
    random_beats: int = 0
    held: dict[str, list[Signals]] = field(default_factory=lambda: defaultdict(list))

    def read(self, event: str, cycle: int, rest: str) -> None:
        self.cycle, channels = cycle, self.driver.channels
        trace = self.traces[max(0, min(self.answered, self.begun - 1))]
        if event == "begin":
            self.traces[self.begun].first_cycle = cycle
            self.begun += 1
        elif event == "reset":
            self.answered = self.begun
            self.held.clear()
        elif event == "fault":
            name, is_signal, text = rest.partition("_valid")
            text = channels[name].valid + text if is_signal else rest
            trace.fault = trace.fault or Fault(cycle, Message(text))
        elif event == "assertion":
            number, scope = rest.split(" ", 1)
            place, scope = self.assertion_place(int(number)), scope.partition(f"{HARNESS}.")[2]
            trace.fault = Fault(cycle, Message(f"the assertion at {place} failed, in {scope}"))
        elif event in ("held", "out"):
            name, digits = rest.split()
            signals = channels[name].data.unpack(int(digits, 16))
            if event == "held":
                self.held[name].append(signals)
            else:
                self._take(trace, Output(cycle, signals, name), self.held.pop(name, []))
        elif event == "last" and rest == OUT:
            trace.responses += 1
            self.answered += trace.responses == self.driver.responses(trace.operation)
        elif event == "withdrawn":
            lapse = Message(f"{channels[rest].valid} fell before its word was taken")
            trace.lapses.setdefault(lapse, cycle)
        elif event == "coaxed":
            lapse = Message(f"{channels[rest].valid} waited for {channels[rest].ready}")
            trace.lapses.setdefault(lapse, cycle)
        elif event == "tally":  # There is one before the scenes, and one after them.
            self.random_beats = int(rest) - self.random_beats

    def _take(self, trace: _Trace, output: Output, held: list[Signals]) -> None:
        """`held` are the values that the beat had while it waited."""
        channel = self.driver.channels[output.channel]
        meaning = self.driver.meaning if output.channel == OUT else dict
        if any(meaning(earlier) != meaning(output.signals) for earlier in held):
            changed = Message(f"changed while it waited for {channel.ready}")
            if channel.lenient:
                trace.lapses.setdefault(Message(f"a word {changed}"), output.cycle)
            else:
                text = Message(f"output block {len(trace.outputs)} {changed}")
                trace.fault = trace.fault or Fault(output.cycle, text)
        trace.outputs.append(output)
