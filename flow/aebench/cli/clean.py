"""`aebench clean`."""

from contextlib import nullcontext
from typing import Annotated

import typer

from aebench.cli.display import out


def clean(
    everything: Annotated[
        bool, typer.Option("--all", help="Also the downloaded tools and PDKs.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show the sizes.")] = False,
) -> None:
    """Show the cache, and free the results of steps. Records and their files stay."""
    from aebench.engine.cache import PARTS, size_bytes, unused
    from aebench.locations import cache_root
    from aebench.toolchain.folders import remove

    out.print(f"Cache: {cache_root().resolve()}")
    with nullcontext() if dry_run else unused():
        for part in PARTS:
            entries = part.entries()
            size_mb = size_bytes(entries) / 1e6
            if part.is_download and not everything:
                fate = "kept; --all frees them"
            elif dry_run:
                fate = "would be freed"
            else:
                fate = "freed"
                for entry in entries:
                    if entry.is_dir() and not entry.is_symlink():
                        remove(entry)
                    else:
                        entry.unlink()
            out.print(f"  {part.title:<11}{size_mb:>9,.1f} MB  {fate}")
