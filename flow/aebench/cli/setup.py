"""`aebench setup` and `aebench doctor`."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

import typer

from aebench.cli.display import err, out
from aebench.cli.options import DEFAULT_TECH, unambiguous_tech
from aebench.errors import RequestError


def setup(
    tech: Annotated[
        str, typer.Option(help="The technology whose PDK is wanted.", callback=unambiguous_tech)
    ] = DEFAULT_TECH,
    tools_only: Annotated[bool, typer.Option("--tools-only", help="Leave out the PDK.")] = False,
) -> None:
    """Install the pinned tools and the PDK. Other commands do so on demand."""
    from aebench.targets.registry import load_technology, target_for
    from aebench.toolchain.ghdl import obtain_ghdl
    from aebench.toolchain.tools import NETGEN_ADVICE, toolchain

    target = target_for(load_technology(tech))
    tools = toolchain(err.print)
    out.print(
        "Tools: " + ", ".join(f"{name} {version}" for name, version in tools.versions.items())
    )
    if "netgen" not in tools.versions:
        err.print(NETGEN_ADVICE, style="yellow")
    try:
        out.print(f"GHDL: {obtain_ghdl().version}")
    except RequestError as error:  # Only designs in VHDL need it.
        err.print(error.message, style="yellow")
    if not tools_only:
        target.obtain(err.print)
        out.print(f"PDK: {target.locate()}")


def doctor() -> None:
    """Show what is installed, what is missing, and how to mend it. Installs nothing."""
    from aebench.catalog.named import configs_in
    from aebench.locations import cache_root

    checks: list[tuple[str, Callable[[], str], bool]] = [
        ("cache", lambda: str(cache_root().resolve()), True),
        ("tools", _tools, True),
        ("netgen", _netgen, False),
        ("ghdl", _ghdl, False),
    ]
    checks += [
        (name, partial(_library, name), name == DEFAULT_TECH) for name in configs_in("technologies")
    ]
    healthy = True
    for name, check, essential in checks:
        try:
            state, text = "ok", check()
        except RequestError as error:
            state, text = "missing" if essential else "absent", error.message
            healthy &= not essential
        out.print(f"{name:<11}{state:<9}" + text.replace("\n", "\n" + " " * 20))
    _show_published()
    raise typer.Exit(0 if healthy else RequestError.exit_status)


def _show_published() -> None:
    from aebench.locations import PUBLISHED_RECORDS
    from aebench.record import read_record
    from aebench.staleness import stale_reasons

    paths = sorted(PUBLISHED_RECORDS.glob("*/*/*.json"))
    stale = {path: reasons for path in paths if (reasons := stale_reasons(read_record(path)))}
    state = "stale" if stale else "ok" if paths else "absent"
    out.print(f"{'results':<11}{state:<9}{len(paths)} published records, {len(stale)} stale")
    for path, reasons in stale.items():
        out.print(f"{'':<20}{path.relative_to(PUBLISHED_RECORDS)}: {', '.join(reasons)} changed")


def _tools() -> str:
    from aebench.toolchain import install
    from aebench.toolchain.folders import is_filled
    from aebench.toolchain.search import uses_path
    from aebench.toolchain.tools import PROGRAMS, toolchain

    if not uses_path():
        install.check_platform()
        if not is_filled(install.folder()):
            raise RequestError("The pinned tools are not installed yet. Run `aebench setup`.")
    tools = toolchain()
    tools.only(*PROGRAMS)
    versions = (f"{name} {version}" for name, version in tools.versions.items() if name != "netgen")
    return f"{tools.source}: {', '.join(versions)}"


def _netgen() -> str:
    from aebench.toolchain.tools import NETGEN_ADVICE, find_netgen

    if found := find_netgen():
        return found[1]
    raise RequestError(NETGEN_ADVICE)


def _ghdl() -> str:
    from aebench.toolchain.ghdl import OLDEST, find_ghdl

    if found := find_ghdl():
        return found.version
    raise RequestError(f"VHDL needs GHDL {OLDEST} or later. `aebench setup` installs it.")


def _library(name: str) -> str:
    from aebench.targets.registry import load_technology, target_for

    return target_for(load_technology(name)).locate()
