"""What the commands print: progress and errors on standard error, results on standard output."""

import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

from aebench.errors import AebenchError, DesignError

if TYPE_CHECKING:
    from aebench.record import Cycles, StepUsage

# Users' names and tools' messages are text, never markup.
out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)

_PATIENCE_S = 3.0


def short(path: Path) -> str:
    """Relative to the working folder, if it lies below it."""
    relative = os.path.relpath(path)
    return str(path.absolute()) if relative.startswith("..") else relative


def show_error(subject: str, error: AebenchError) -> None:
    head, *details = error.message.split("\n")
    if isinstance(error, DesignError) and error.step:
        err.print(Text.assemble(("  FAIL ", "red"), error.step))
    err.print(Text.assemble((f"{subject}: ", "bold red"), head))
    for line in details + [f"{label}: {short(path)}" for label, path in error.files.items()]:
        err.print(f"  {line}")


def show_notes(notes: Iterable[str]) -> None:
    for note in notes:
        out.print(f"  note: {note}")


def describe_cycles(cycles: "Cycles", block_bits: int) -> str:
    rates = f"{cycles.encrypt_per_block:g} encrypting, {cycles.decrypt_per_block:g} decrypting"
    if cycles.ad_per_block is not None:
        rates += f", {cycles.ad_per_block:g} for AD"
    return f"cycles per {block_bits}-bit block: {rates}; key set-up: {cycles.key_setup}"


class StepLines:
    """A line for each finished step, and one before it for a step that takes a while."""

    @contextmanager
    def running(self, title: str) -> Iterator[None]:
        notice = threading.Timer(_PATIENCE_S, err.print, [f"  ...  {title}"], {"style": "dim"})
        notice.daemon = True
        notice.start()
        try:
            yield
        finally:
            notice.cancel()

    def finished(self, usage: "StepUsage", cached: bool) -> None:
        time = "cached" if cached else f"{usage.seconds:.1f} s"
        err.print(Text.assemble(("  ok   ", "green"), f"{usage.step:<52}", (f"{time:>9}", "dim")))
