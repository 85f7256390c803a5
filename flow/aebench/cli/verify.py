"""`aebench verify`."""

import shutil
from pathlib import Path
from typing import Annotated

import typer

from aebench.cli.display import StepLines, describe_cycles, err, out, show_error, show_notes
from aebench.cli.options import Fetch, Seed
from aebench.errors import DesignError


def verify(
    designs: Annotated[list[str], typer.Argument(help="Built-in names, or paths of design.toml.")],
    kat: Annotated[
        Path | None, typer.Option(help="Known answers to use in place of the design's own.")
    ] = None,
    seed: Seed = 1,
    out_folder: Annotated[Path, typer.Option("--out", help="Where waveforms go.")] = Path("runs"),
    fetch: Fetch = False,
) -> None:
    """Check RTL against its known answers and its model, and measure its cycles."""
    from aebench.catalog.design import fetch_design, load_design
    from aebench.catalog.lookup import unambiguous_design
    from aebench.engine.steps import Steps, steps_folder
    from aebench.simulation.reference import check_request
    from aebench.targets.cells import verify_with_cells
    from aebench.toolchain.tools import toolchain

    requests = list(map(unambiguous_design, designs))
    for request in requests if fetch else ():
        fetch_design(request, err.print)
    loaded = [load_design(request, kat) for request in requests]
    for design in loaded:
        check_request(design)
    tools = toolchain(err.print)
    failed = False
    for design in loaded:
        err.print(design.name, style="bold")
        folder = out_folder / "verify" / f"{design.name}.files"
        shutil.rmtree(folder, ignore_errors=True)
        try:
            with steps_folder() as cache:
                verified = verify_with_cells(Steps(cache, tools, StepLines()), design, seed)
        except DesignError as error:
            for label, file in error.files.items():
                folder.mkdir(parents=True, exist_ok=True)
                error.files[label] = shutil.copyfile(file, folder / file.name)
            show_error(design.name, error)
            failed = True
            continue
        bench, verdict = verified.bench, verified.verdict
        passed = f"{design.name}: passed, with {verdict.vectors} vectors from {design.kat.file}"
        flaws = f", but FAILS the waived tests: {', '.join(verdict.waived)}"
        out.print(passed + flaws if verdict.waived else passed)
        if design.model is None:
            out.print(
                "  There is no model, so random messages were checked against the RTL itself."
            )
        for title, count in verdict.operations.items():
            out.print(f"  {count:>5} operations: {title}")
        out.print(f"  {describe_cycles(verdict.cycles, 8 * bench.driver.block_bytes)}")
        if shares := bench.driver.shares:
            rate = verdict.random_bits_per_bit
            out.print(f"  shares: {shares}; random bits for each bit of message: {rate:.4g}")
        show_notes(verified.notes)
    raise typer.Exit(int(failed))
