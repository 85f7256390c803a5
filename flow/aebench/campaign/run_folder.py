"""The folder in which a run leaves its netlist, layout, logs and waveforms for the user."""

import re
import shutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from aebench.errors import DesignError
from aebench.record import StepUsage


@dataclass(frozen=True)
class RunFolder:
    path: Path

    def replace(
        self,
        files: Mapping[str, Path | str],
        done: Iterable[tuple[StepUsage, Path]],
        error: DesignError | None,
    ) -> None:
        """Fills the folder afresh, so that an earlier run's files cannot pass for this run's.

        `files` are paths to copy or texts to write. The error is pointed at copies of its files.
        """
        shutil.rmtree(self.path, ignore_errors=True)
        for name, content in files.items():
            self._keep(content, name)
        for usage, folder in done:
            step = re.sub(r"[^a-z0-9]+", "-", usage.step.lower()).strip("-")
            for log in folder.rglob("*.log"):
                if log.stat().st_size:
                    self._keep(log, f"logs/{step}/{log.relative_to(folder)}")
        if error:
            error.files = {
                label: self._keep(file, file.name) for label, file in error.files.items()
            }

    def _keep(self, content: Path | str, name: str) -> Path:
        target = self.path / name
        target.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Path):
            shutil.copyfile(content, target)
        else:
            target.write_text(content, encoding="utf-8")
        return target
