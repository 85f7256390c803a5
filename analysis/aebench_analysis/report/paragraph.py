"""A methods paragraph for a paper, from the records' checks and provenance."""

from collections.abc import Iterable, Iterator, Sequence

from aebench.record import GENERIC_TECH, Checks, Record, Stage
from aebench_analysis import caveats
from aebench_analysis.entries import Entry, costs_of
from aebench_analysis.methods import by_method
from aebench_analysis.quantities import IN_LUTS
from aebench_analysis.sheets import listed

_STAGES: dict[Stage, str] = {
    "synth": "after synthesis, with an ideal clock and the library's default wire-load model",
    "place": "after placement and clock-tree synthesis, with estimated wires",
    "route": "after routing, with extracted parasitics",
}
_FPGA_STAGES: dict[Stage, str] = {"synth": "synthesis", "place": "placement", "route": "routing"}


def methods_paragraph(entries: Sequence[Entry]) -> str:
    """`entries` share one technology and stage."""
    good = [entry for entry in entries if entry.metrics]
    return " ".join(_sentences(good)) if good else ""


def _sentences(entries: Sequence[Entry]) -> Iterator[str]:
    setting = entries[0].setting
    clock = setting.point if setting.clock_mhz else "Fmax"
    records = [record for entry in entries for record in entry.records if record.metrics]
    checks = [record.checks for record in records if record.checks]
    fpga = costs_of(entries) == IN_LUTS
    yield from _fpga(entries) if fpga else _asic(entries)
    yield (
        f"Each measured netlist passed {_span(c.netlist_vectors for c in checks)} known-answer"
        " vectors in gate-level simulation, and cycle counts come from that simulation."
    )
    if proved := sum(c.equivalence == "proved" for c in checks):
        which = "Each was" if proved == len(checks) else f"Of these {len(checks)}, {proved} were"
        yield f"{which} also proved equivalent to the RTL."
    if wrapped := sorted({r.design for r in records if r.checks and r.checks.wrapper}):
        yield f"For {listed(wrapped)}, a wrapper to the interface was simulated but not counted."
    if unmodelled := sorted(
        {r.design for r in records if r.checks and r.checks.checked_against == "rtl"}
    ):
        yield (
            f"Random messages of {listed(unmodelled)} were checked against the RTL and by"
            " decryption, as there is no model."
        )
    yield from dict.fromkeys(caveats.sentences(entries))
    yield from _power(records, "each point's clock" if _at_many_clocks(entries) else clock)
    if setting.stage == "route" and not fpga:
        yield _signoff(checks)
    seeds = [len(entry.metrics) for entry in entries]
    if max(seeds) > 1:
        yield f"Each figure is the median over {_span(seeds)} seeds."
    else:
        yield "Each figure comes from one seed."


def _at_many_clocks(entries: Sequence[Entry]) -> bool:
    return len({entry.setting for entry in entries}) > 1


def _asic(entries: Sequence[Entry]) -> Iterator[str]:
    setting = entries[0].setting
    stage = _STAGES[setting.stage]
    yield f"Figures are for the {setting.tech} library, {stage}."
    if setting.tech == GENERIC_TECH:
        yield "That library is a simple model of static CMOS, and describes no real process."
    yield from _corners(entries)
    yield from _tools(entries)
    if _at_many_clocks(entries):
        yield "Each point was optimised for the least area that meets its clock."
        if not all(entry.setting.clock_mhz for entry in entries):
            yield "A default point was optimised for the least product of area and clock period."
    elif setting.clock_mhz:
        yield f"Each design was optimised for the least area that meets {setting.point}."
    else:
        yield "Each design was optimised for the least product of area and clock period."
    yield (
        "Area counts standard cells without fill, decap and tap cells, in units of the smallest"
        " two-input NAND. Fmax covers all paths, those from and to the ports included."
    )


def _corners(entries: Sequence[Entry]) -> Iterator[str]:
    stated = [r.checks.corners or {} for entry in entries for r in entry.records if r.checks]
    if main := sorted({str(corners["typical"]) for corners in stated if corners}):
        yield f"Timing and power are for the corner {' or '.join(main)}."
    others = {str(c) for corners in stated for role, c in corners.items() if role != "typical"}
    if others:
        yield f"Timing was also checked in {listed(sorted(others))}."
    if unstated := stated.count({}):
        yield f"The corner is not recorded for {unstated} of {len(stated)} runs."


def _fpga(entries: Sequence[Entry]) -> Iterator[str]:
    setting = entries[0].setting
    yield f"Figures are for the FPGA {setting.tech}, after {_FPGA_STAGES[setting.stage]}."
    yield from _tools(entries)
    yield (
        "Area counts LUTs; flip-flops and block RAMs are counted apart. No LUT RAM, shift register"
        " or DSP block is used."
    )
    if setting.stage == "route":
        yield "Fmax is with a register on every port bit, which is not counted."


def _power(records: Sequence[Record], clock: str) -> Iterator[str]:
    powered = [record.metrics for record in records if record.metrics and record.metrics.power_mw]
    if not powered:
        return
    yield (
        f"Power is OpenSTA's, at {clock}, from the"
        " switching activity of that netlist as it encrypts 10 random messages under each of 100"
        " random keys (64 bytes with 16 bytes of associated data, or one block for a bare cipher)."
    )
    plain = sum(not r.power_factor(glitch=True) for r in records if r.power_factor(glitch=False))
    if plain == len(powered):
        yield "That simulation has no gate delays, so the figures are without glitches."
        return
    samples = [m.glitch.sample_cycles for m in powered if m.glitch]
    sample = f"a sample of {_span(samples)} cycles" if samples else "a sample"
    yield f"Glitches are added from a simulation with gate delays of {sample} of those messages."
    if plain:
        yield f"{plain} of {len(powered)} runs lack them, and have only figures without glitches."


def _tools(entries: Sequence[Entry]) -> Iterator[str]:
    methods = by_method(entries)
    for name, members in methods.items():
        made = [record.provenance for entry in members for record in entry.records]
        tools = sorted({_tool(name, v, p.tools_from) for p in made for name, v in p.tools.items()})
        versions = listed(sorted({p.aebench for p in made}))
        images = sorted({p.container_image[:19] for p in made if p.container_image})
        designs = list(dict.fromkeys(entry.design for entry in members))
        subject = "They" if name == "A" else f"Those of {listed(designs)}"
        if name == "A" and len(methods) > 1:
            subject = "Except where named below, they"
        yield (
            f"{subject} were measured with aebench {versions} (flow {made[0].flow_sha256[:8]},"
            f" settings {made[0].settings_sha256[:8]}, library {made[0].pdk_sha256[:8]})"
            f" and {listed(tools)}"
            + (f", in part or whole in the container {listed(images)}." if images else ".")
        )


def _tool(name: str, version: str, source: str) -> str:
    """The pinned OpenROAD states no version of its own, only that of its package."""
    wheel = name == "openroad" and source == "pinned"
    return f"{name} (PyPI package {version})" if wheel else f"{name} {version}"


def _signoff(checks: Sequence[Checks]) -> str:
    passed = {
        "DRC": sum(c.drc_errors == 0 for c in checks),
        "LVS": sum(c.lvs == "passed" for c in checks),
        "the antenna check": sum(c.antenna_violations == 0 for c in checks),
        "hold": sum(c.hold_slack_ns is not None and c.hold_slack_ns >= 0 for c in checks),
    }
    if set(passed.values()) == {len(checks)}:
        return f"Every layout passed {listed(list(passed))}."
    counts = [f"{count} passed {check}" for check, count in passed.items()]
    return f"Of {len(checks)} layouts, {listed(counts)}."


def _span(counts: Iterable[int]) -> str:
    known = sorted(set(counts))
    return str(known[0]) if len(known) == 1 else f"{known[0]} to {known[-1]}"
