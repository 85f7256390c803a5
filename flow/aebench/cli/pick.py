"""`aebench pick`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from aebench.cli.display import err, out
from aebench.cli.options import DEFAULT_TECH
from aebench.errors import RequestError
from aebench.record import GENERIC_TECH

if TYPE_CHECKING:
    from aebench_analysis import Choice, Setting


def pick(
    folders: Annotated[
        list[Path] | None,
        typer.Argument(help="Folders of records.", show_default="the published records"),
    ] = None,
    goal: Annotated[
        Literal["area", "energy", "power", "throughput", "throughput-per-area"],
        typer.Option(help="The figure to optimise."),
    ] = "area",
    min_mbps: Annotated[float | None, typer.Option(help="Minimum throughput.")] = None,
    message_bytes: Annotated[
        int | None, typer.Option(help="For throughput: 16, 64 or 1536.", show_default="long")
    ] = None,
    min_mhz: Annotated[float | None, typer.Option(help="Minimum Fmax.")] = None,
    max_kge: Annotated[float | None, typer.Option(help="Maximum area.")] = None,
    max_luts: Annotated[int | None, typer.Option(help="Maximum LUTs, on an FPGA.")] = None,
    max_mw: Annotated[float | None, typer.Option(help="Maximum power.")] = None,
    max_pj_per_bit: Annotated[float | None, typer.Option(help="Maximum energy per bit.")] = None,
    min_key_bits: Annotated[int | None, typer.Option(help="Minimum key size.")] = None,
    min_tag_bits: Annotated[int | None, typer.Option(help="Minimum tag size.")] = None,
    misuse_resistant: Annotated[
        bool, typer.Option("--misuse-resistant", help="Only nonce-misuse-resistant designs.")
    ] = False,
    glitch: Annotated[
        bool | None,
        typer.Option(
            help="Take power and energy with glitches, or without.",
            show_default="with, unless no record has them",
        ),
    ] = None,
    interface: Annotated[
        str | None, typer.Option(help="stream, lwc or cipher.", show_default="each in turn")
    ] = None,
    tech: Annotated[
        str | None, typer.Option(help="The technology.", show_default=DEFAULT_TECH)
    ] = None,
    stage: Annotated[
        Literal["synth", "place", "route"] | None,
        typer.Option(help="The stage.", show_default="the furthest"),
    ] = None,
    clock: Annotated[
        float | None, typer.Option(metavar="MHZ", help="Take the records made with this --clock.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="How many to show of each interface.")] = 3,
    as_json: Annotated[bool, typer.Option("--json", help="For scripts.")] = False,
) -> None:
    """Name the best design under your constraints."""
    import aebench_analysis as analysis
    from aebench.cli.records import marked, read_given, read_published
    from aebench.cli.sheets import show_sheet
    from aebench_analysis.formats import one_line

    results = read_given(folders) if folders else read_published()
    if not results.entries:
        raise RequestError("this installation has no published records; name a folder of records.")
    needs = analysis.Needs(
        goal=goal,
        message_bytes=message_bytes,
        interface=interface,
        min_mbps=min_mbps,
        min_mhz=min_mhz,
        max_kge=max_kge,
        max_luts=max_luts,
        max_mw=max_mw,
        max_pj_per_bit=max_pj_per_bit,
        glitch=glitch,
        min_key_bits=min_key_bits,
        min_tag_bits=min_tag_bits,
        misuse_resistant=misuse_resistant,
    )
    places = [(s, entry) for entry in results.entries for s in (entry.setting, entry.home)]
    secure = [(s, entry) for s, entry in places if needs.is_secure(entry)]
    usable = {s for s, _ in secure}
    glitched = {s for s, e in secure if any(r.power_factor(glitch=True) for r in e.records)}
    settings = sorted({s for s, _ in places}, key=lambda s: s.order)
    held = sorted(
        settings, key=lambda s: (s not in usable, needs.on_glitches and s not in glitched)
    )
    setting = _setting(held, tech, stage, clock)
    here = analysis.Results(
        tuple(e for e in results.entries if setting in (e.setting, e.home)), results.notices
    )
    choice = analysis.pick(marked(here), setting, needs)
    sheet = choice.sheet(top)
    if as_json:
        out.print(json.dumps(_listed(choice, top), indent=1))
        for note in sheet.notes:
            err.print(note)
    else:
        show_sheet(sheet)
        for other in settings:
            designs = {entry.key for entry in results.entries if entry.home == other}
            if designs and other != setting:
                out.print(f"Also recorded: {other}; designs: {len(designs)}", style="dim")
    for warning in choice.warnings:
        (err if as_json else out).print(f"Warning: {one_line(warning)}", style="bold red")
    if not choice.candidates:
        err.print("No design meets all of these constraints.", style="bold red")
        raise typer.Exit(1)


def _setting(
    held: "list[Setting]", tech: str | None, stage: str | None, clock_mhz: float | None
) -> "Setting":
    """`held` is in order of preference, for what the options leave open."""
    fitting = [
        setting
        for setting in held
        if tech in (None, setting.tech)
        and stage in (None, setting.stage)
        and clock_mhz in (None, setting.clock_mhz)
    ]
    if not fitting:
        raise RequestError(
            "no record fits --tech, --stage and --clock. There are records for:\n"
            + "\n".join(map(str, held))
        )
    return min(
        fitting,
        key=lambda s: (s.tech != DEFAULT_TECH, s.tech == GENERIC_TECH, s.clock_mhz is not None),
    )


def _listed(choice: "Choice", top: int) -> list[dict[str, object]]:
    from aebench_analysis import caveats, security
    from aebench_analysis.marks import lacking_checks
    from aebench_analysis.power_kinds import labelled_fields
    from aebench_analysis.quantities import CLOCK

    ranks = choice.ranks
    figures = [quantity for quantity in choice.shown if quantity != CLOCK]  # The setting has that.
    return [
        {"design": entry.design, "interface": interface, **asdict(entry.setting)}
        | {quantity.key: entry.value(quantity, choice.basis) for quantity in figures}
        | labelled_fields(entry, choice.basis)
        | {"rank": ranks[entry.key].place, "tied": ranks[entry.key].tied}
        | {"stale": list(entry.stale), "lacks": lacking_checks(entry), "own": entry.own}
        | security.fields(entry)
        | caveats.fields(entry)
        for interface, members in choice.candidates.items()
        for entry in members[:top]
    ]
