"""The folder in which a step runs its tools."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from aebench.engine.limits import StepLimits
from aebench.errors import DesignError
from aebench.toolchain import process
from aebench.toolchain.tools import Toolchain


@dataclass
class Workspace:
    folder: Path
    tools: Toolchain
    limits: StepLimits = field(default_factory=StepLimits)
    started: float = field(default_factory=time.monotonic)
    peak_memory_mb: float = 0.0

    def attempt(
        self, command: Sequence[str | Path], log: str, timeout_s: float = math.inf
    ) -> process.Exit:
        self.tools.permit(str(command[0]))
        outcome = process.run(
            command,
            cwd=self.folder,
            log=self.folder / log,
            env=self.tools.environment,
            timeout_s=min(timeout_s, self.started + self.limits.time_s - time.monotonic()),
            memory_mb=self.limits.memory_mb,
        )
        self.peak_memory_mb = max(self.peak_memory_mb, outcome.peak_memory_mb)
        return outcome

    def run(self, command: Sequence[str | Path], log: str, timeout_s: float = math.inf) -> None:
        outcome = self.attempt(command, log, timeout_s)
        if outcome.status:
            raise self.failure(f"{Path(command[0]).name} {outcome.describe()}", log)

    def failure(self, message: str, log: str) -> DesignError:
        return DesignError(message, {"log": self.folder / log})

    def read(self, name: str) -> str:
        return (self.folder / name).read_text(encoding="utf-8", errors="replace")

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text, encoding="utf-8")

    def link(self, name: str, target: Path) -> None:
        """Makes an input available under a short name, for as long as the step runs."""
        (self.folder / name).symlink_to(target)
