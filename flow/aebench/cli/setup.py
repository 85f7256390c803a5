"""`aebench setup` and `aebench doctor`."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from aebench.cli.display import err, out
from aebench.cli.options import DEFAULT_TECH, unambiguous_tech
from aebench.errors import RequestError

if TYPE_CHECKING:
    from aebench.record import Record
    from aebench.toolchain.debian import DebianTool


def setup(
    tech: Annotated[
        str, typer.Option(help="The technology whose PDK is wanted.", callback=unambiguous_tech)
    ] = DEFAULT_TECH,
    tools_only: Annotated[bool, typer.Option("--tools-only", help="Leave out the PDK.")] = False,
) -> None:
    """Install the pinned tools and the PDK. Other commands do so on demand."""
    from aebench.targets.registry import load_technology, target_for
    from aebench.toolchain.ghdl import obtain_ghdl
    from aebench.toolchain.netgen import obtain_netgen
    from aebench.toolchain.on_demand import ON_DEMAND
    from aebench.toolchain.tools import toolchain

    target = target_for(load_technology(tech))
    tools = toolchain(err.print)
    out.print(
        "Tools: " + ", ".join(f"{name} {version}" for name, version in tools.versions.items())
    )
    for name, obtain in (("Netgen", obtain_netgen), ("GHDL", obtain_ghdl)):
        try:
            out.print(f"{name}: {obtain().version}")
        except RequestError as error:  # Only some jobs need it, and those are refused.
            err.print(error.message, style="yellow")
    if not tools_only:
        tools.only(*(tool for tool in target.tools(target.stages[-1]) if tool in ON_DEMAND))
        target.obtain(err.print)
        out.print(f"PDK: {target.locate()}")


def doctor() -> None:
    """Show what is installed, what is missing, and how to fix it. Installs nothing."""
    from aebench.catalog.named import configs_in
    from aebench.locations import PUBLISHED_RECORDS, cache_root
    from aebench.record import read_record
    from aebench.toolchain.ghdl import Ghdl
    from aebench.toolchain.netgen import Netgen

    published = {
        path.relative_to(PUBLISHED_RECORDS): read_record(path)
        for path in sorted(PUBLISHED_RECORDS.glob("*/*/*.json"))
    }
    checks: list[tuple[str, Callable[[], str], bool]] = [
        ("cache", lambda: str(cache_root().resolve()), True),
        ("tools", _tools, True),
        ("netgen", partial(_debian_tool, Netgen()), False),
        ("ghdl", partial(_debian_tool, Ghdl()), False),
    ]
    checks += [
        (name, partial(_library, name, [*published.values()]), name == DEFAULT_TECH)
        for name in configs_in("technologies")
    ]
    healthy = True
    for name, check, essential in checks:
        try:
            state, text = "ok", check()
        except RequestError as error:
            state, text = "missing" if essential else "absent", error.message
            healthy &= not essential
        out.print(f"{name:<11}{state:<9}" + text.replace("\n", "\n" + " " * 20))
    _show_published(published)
    raise typer.Exit(0 if healthy else RequestError.exit_status)


def _show_published(records: Mapping[Path, "Record"]) -> None:
    from aebench.staleness import published_reasons

    stale = {path: reasons for path in records if (reasons := published_reasons(records[path]))}
    state = "stale" if stale else "ok" if records else "absent"
    out.print(f"{'results':<11}{state:<9}{len(records)} published records, {len(stale)} stale")
    for path, reasons in stale.items():
        out.print(f"{'':<20}{path}: {', '.join(reasons)} changed")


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
    versions = (f"{name} {version}" for name, version in tools.versions.items())
    return f"{tools.source}: {', '.join(versions)}"


def _debian_tool(tool: "DebianTool") -> str:
    if found := tool.find():
        return found.version
    if (found := tool.on_path()) and not tool.objection(found):
        return f"{found.version}, from PATH; `aebench setup` installs the pinned version"
    raise RequestError(f"{tool.need}. `aebench setup` installs it.")


def _library(name: str, published: Sequence["Record"]) -> str:
    """Where it is, and whether it has the values with which the published records were made."""
    from aebench.targets.registry import load_technology, target_for

    target = target_for(load_technology(name))
    lines = [target.locate()]
    ours = [record for record in published if record.tech == name]
    # Schema 1 has a hash of another kind.
    known = [record for record in ours if record.provenance.probes is not None]
    for stage in target.stages:
        if hashes := [record.provenance.pdk_sha256 for record in known if record.stage == stage]:
            others = len(hashes) - hashes.count(target.library_sha256(stage))
            lines.append(
                f"{stage}: differs in substance from the PDK of {others} of {len(hashes)} "
                "published records, so your figures may differ from theirs"
                if others
                else f"{stage}: the same in substance as the PDK of the published records"
            )
    if older := len(ours) - len(known):
        lines.append(f"{older} published records are too old to compare their PDK with this one")
    return "\n".join(lines)
