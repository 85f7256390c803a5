"""A built core, RTL or netlist, and the playing of scenes on it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from aebench.engine.steps import File
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError
from aebench.schema import Inert
from aebench.simulation.cycles import Span
from aebench.simulation.drivers.base import Driver
from aebench.simulation.judge import Failure, judge, results
from aebench.simulation.operations import Scene
from aebench.simulation.script import Counting, script
from aebench.simulation.verilator import SIMULATOR, Build, make_program

_LOG = "simulation.log"
_EVENTS = "events.txt"
_WAVEFORM_CYCLES = 2000


@dataclass(frozen=True)
class Simulator:
    driver: Driver
    program: File
    build: Inert[Build]  # For a second program that can trace, after a failure.

    def play(
        self, work: Workspace, scenes: Sequence[Scene], seed: int, counting: Counting | None = None
    ) -> dict[str, list[Span]]:
        """Each operation's cycles, by scene. Raises at the first wrong output."""
        return self._play(work, scenes, seed, counting)[0]

    def answer(self, work: Workspace, scenes: Sequence[Scene], seed: int) -> list[bytes]:
        """Like `play`, but gives the results of those encryptions that expect none."""
        return results(self.driver, scenes, self._play(work, scenes, seed, None)[1])

    def _play(
        self, work: Workspace, scenes: Sequence[Scene], seed: int, counting: Counting | None
    ) -> tuple[dict[str, list[Span]], str]:
        work.write("script.txt", script(self.driver, scenes, seed, counting))
        arguments = ["script.txt", _EVENTS, str(seed)]
        work.run([self.program.path, *arguments], _LOG)
        log = work.read(_EVENTS)
        outcome = judge(self.driver, scenes, log)
        if isinstance(outcome, Failure):
            raise self._with_waveform(work, arguments, outcome)
        for name in ("script.txt", _EVENTS):
            (work.folder / name).unlink()
        return outcome, log

    def _with_waveform(
        self, work: Workspace, arguments: list[str], failure: Failure
    ) -> DesignError:
        first = max(0, failure.first_cycle - 20, failure.cycle - _WAVEFORM_CYCLES)
        make_program(work, replace(self.build, optimise=False), trace=True)
        work.run([f"./{SIMULATOR}", *arguments, str(first), str(failure.cycle + 50)], _LOG)
        vector = re.match(r"vector (\d+)", failure.message)
        name = f"vector-{vector[1]}" if vector else f"operation-{failure.index}"
        waveform = (work.folder / "waveform.vcd").rename(work.folder / f"{name}.vcd")
        return DesignError(failure.message, {"waveform": waveform})
