"""A built core, RTL or netlist, and the playing of scenes on it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from aebench.catalog.reading import read_verilog
from aebench.catalog.rtl import Rtl
from aebench.engine.steps import File
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError, Message
from aebench.schema import Inert
from aebench.simulation.cycles import Span
from aebench.simulation.drivers.base import Driver
from aebench.simulation.followers import with_followers
from aebench.simulation.judge import Failure, Judgement, judge
from aebench.simulation.operations import Check, Manner, Scene
from aebench.simulation.script import Counting, script
from aebench.simulation.verilator import SIMULATOR, Build, make_program

_LOG = "simulation.log"
_SCRIPT = "script.txt"
_EVENTS = "events.txt"
_WAVEFORM_CYCLES = 2000
_NEIGHBOURS = Message(
    "it passes by itself, so look at what came before it, and at the next operation being offered"
)


@dataclass(frozen=True)
class Failed:
    """A failure, and what brings it about again."""

    failure: Failure
    scenes: Sequence[Scene]
    seed: int
    counting: Counting | None = None


@dataclass(frozen=True)
class Simulator:
    driver: Driver
    program: File
    build: Inert[Build]  # For a second program that can trace, after a failure.
    written: Inert[Rtl]  # As the user has it, for the line of an assertion.
    never_reset: Inert[Message | None] = None  # Names the registers that count on an initial value.

    def play(
        self, work: Workspace, scenes: Sequence[Scene], seed: int, counting: Counting | None = None
    ) -> dict[str, list[Span]]:
        """Each operation's cycles, by scene. Raises at the first wrong output."""
        found = self.attempt(work, scenes, seed, counting)
        if found.failure:
            raise self.error(work, [Failed(found.failure, scenes, seed, counting)])
        return found.spans

    def attempt(
        self,
        work: Workspace,
        scenes: Sequence[Scene],
        seed: int,
        counting: Counting | None = None,
        last_cycle: int | None = None,
    ) -> Judgement:
        """One run, from power-up."""
        scenes = with_followers(self.driver, scenes)
        work.write(_SCRIPT, script(self.driver, scenes, seed, counting))
        window = [] if last_cycle is None else [str(last_cycle)] * 2
        work.run([self.program.path, _SCRIPT, _EVENTS, str(seed), *window], _LOG)
        log = work.read(_EVENTS)
        for name in (_SCRIPT, _EVENTS):
            (work.folder / name).unlink()
        return judge(self.driver, scenes, log, self._assertion_place)

    def _assertion_place(self, number: int) -> str:
        return read_verilog(self.written).assertions[number]

    def error(
        self, work: Workspace, failures: Sequence[Failed], advice: Sequence[Message] = ()
    ) -> DesignError:
        """Lists the failures, with a waveform of each."""
        make_program(work, replace(self.build, optimise=False), trace=True)
        lines, files = [], {}
        for number, failed in enumerate(failures, 1):
            message = failed.failure.message
            if self._passes_alone(work, failed):
                message = Message(f"{message}\n{_NEIGHBOURS}")
            if number == 1:
                lines.append(message)
                files["waveform"] = self._waveform(work, failed, "")
            else:
                lines.append(Message(f"failure {number}: " + message.replace("\n", "\n  ")))
                files[f"waveform {number}"] = self._waveform(work, failed, f"failure-{number}-")
        if self.never_reset and any(map(_may_lack_a_reset, failures)):
            lines.append(self.never_reset)
        return DesignError("\n".join([*lines, *advice]), files)

    def _passes_alone(self, work: Workspace, failed: Failed) -> bool:
        """Under stalls that would show nothing, since they would fall elsewhere."""
        scene, *others = failed.scenes
        if others or scene.manner in (Manner.STALLING, Manner.RELUCTANT):
            return False
        operations = scene.operations[failed.failure.index - 1 :][:1]
        if any(operation.reset_after is not None for operation in operations):
            return False
        alone = scene.model_copy(update={"operations": operations})
        return not self.attempt(work, [alone], failed.seed).failure

    def _waveform(self, work: Workspace, failed: Failed, prefix: str) -> Path:
        failure, scenes = failed.failure, with_followers(self.driver, failed.scenes)
        work.write(_SCRIPT, script(self.driver, scenes, failed.seed, failed.counting))
        first = max(0, failure.first_cycle - 20, failure.cycle - _WAVEFORM_CYCLES)
        numbers = failed.seed, first, failure.cycle + 50
        work.run([f"./{SIMULATOR}", _SCRIPT, _EVENTS, *map(str, numbers)], _LOG)
        vector = re.match(r"vector (\d+)", failure.message)
        name = f"vector-{vector[1]}" if vector else f"operation-{failure.index}"
        return (work.folder / "waveform.vcd").rename(work.folder / f"{prefix}{name}.vcd")


def _may_lack_a_reset(failed: Failed) -> bool:
    """The other tests that can be waived begin as those do that cannot, so they add no evidence."""
    return any(not isinstance(s, Check) or s.waiver in (None, "resets") for s in failed.scenes)
