"""`aebench new`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from aebench.cli.display import err, out


def new(
    folder: Annotated[
        Path, typer.Argument(help="The folder that holds the core, or an empty one.")
    ],
    top: Annotated[str | None, typer.Option(help="The top module, or its file.")] = None,
    project: Annotated[
        Path | None,
        typer.Option(
            "--project",
            "--xeda",
            help="The Xeda design, FuseSoC core, .f list or source_list.txt to follow, "
            "or the folder of one variant.",
        ),
    ] = None,
    target: Annotated[str | None, typer.Option(help="The target of a FuseSoC core.")] = None,
    kat: Annotated[Path | None, typer.Option(help="The known answers.")] = None,
) -> None:
    """Write a design.toml for the RTL in a folder, or a working example into an empty one."""
    from aebench.catalog.drafting.choice import Wishes
    from aebench.catalog.drafting.draft import write_draft

    wishes = Wishes(top, project, target, kat)
    manifest = write_draft(folder, wishes, lambda text: err.print(f"note: {text}", style="yellow"))
    out.print(f"Wrote {manifest}. Check it, then run:")
    out.print(f"  aebench verify {shlex.quote(str(manifest))}")
    out.print(f"  aebench bench {shlex.quote(str(manifest))} --stage synth")
