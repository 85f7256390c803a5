"""Writes the published figures into the README and the docs.

A block runs from `<!-- figures: NAME ARGUMENT... -->` to `<!-- end -->`. NAME is a function below.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path
from statistics import median

from perf.figure import Figure
from perf.ratios import costliest, place_over_route, step_times, tap_over_survey, utilisation
from pydantic import TypeAdapter

from aebench.cli.records import marked, read_published
from aebench.cli.studies import family_titles, study_to_report
from aebench.errors import RequestError
from aebench.record import Stage
from aebench_analysis import Entry, Needs, Results, Setting, pick, power_kinds, security
from aebench_analysis import quantities as q
from aebench_analysis.families import Families
from aebench_analysis.formats import markdown_text
from aebench_analysis.report.studies import settings_of
from aebench_analysis.sheets import ABSENT, digits
from aebench_analysis.studies.claims import claims_sheet
from aebench_analysis.studies.evidence import NOT_ESTABLISHED
from aebench_analysis.studies.targets import on_target

ROOT = Path(__file__).parents[1]
_BLOCK = re.compile(r"(<!-- figures: (.*?) -->\n).*?(<!-- end -->)", re.DOTALL)
_STALE = "\nThis table rests on stale records, which `aebench doctor` lists.\n"
_SIZES = security.SIZES.heading
_QUESTIONS = {
    "Least area": (Needs(goal="area"), q.AREA),
    "Least energy": (Needs(goal="energy"), q.ENERGY),
    "Fastest on 16-byte packets": (Needs(goal="throughput", message_bytes=16), q.THROUGHPUT),
    "Fastest on long messages": (Needs(goal="throughput"), q.THROUGHPUT),
    "Most throughput per area": (Needs(goal="throughput-per-area"), q.THROUGHPUT_PER_AREA),
}

Table = list[list[str]]


def headline(results: Results, stage: str, *names: str) -> Table:
    shown = q.AREA, q.FMAX, q.TAP, q.THROUGHPUT, q.POWER, q.THROUGHPUT_PER_POWER
    entries = _entries(results, stage, names)
    basis = power_kinds.common(entries)
    return [
        ["Design", _SIZES, *(_of_kind(k.unit if k != q.TAP else "TAP", k, basis) for k in shown)],
        *([*_named(e), *(_figure(e, k, basis) for k in shown)] for e in entries),
    ]


def designs(results: Results, stage: str, *patterns: str) -> Table:
    """The built-in designs whose names match, as in a shell; by default all but the variants."""
    entries = [
        entry
        for entry in _matching(results, stage, patterns, built_in=True)
        if patterns or "@" not in entry.design
    ]
    return _catalogue(Families(entries, family_titles()).sort(entries))


def outside(results: Results, stage: str, *patterns: str) -> Table:
    """The outside cores whose names match; by default all."""
    return _catalogue(_matching(results, stage, patterns, built_in=False))


def sources(results: Results, stage: str, *patterns: str) -> Table:
    """Where those come from."""
    rows = [["Core", "Authors", "Repository", "Commit", "RTL"]]
    for entry in _matching(results, stage, patterns, built_in=False):
        if source := entry.source:
            state = [f"patched in {', '.join(source.changed)}" if source.changed else "patched"]
            state = state if source.patched else ["unedited"]
            state += [f"with {', '.join(source.added)} added"] * bool(source.added)
            texts = ", ".join(source.authors), source.address, (source.commit or "")[:12]
            cells = (markdown_text(text or ABSENT) for text in (*texts, ", ".join(state)))
            rows.append([f"`{entry.design}`", *cells])
    return rows


def _matching(
    results: Results, stage: str, patterns: Sequence[str], *, built_in: bool
) -> list[Entry]:
    held = [e for e in results.at(_setting(stage)) if e.metrics and e.key.outside != built_in]
    found: dict[str, Entry] = {}
    for pattern in patterns or ["*"]:
        if not (fitting := {e.design: e for e in held if fnmatchcase(e.design, pattern)}):
            kind = "a built-in design" if built_in else "an outside core"
            raise RequestError(f"the docs need a record at {stage} of {kind} named {pattern}.")
        found |= fitting
    return list(found.values())


def _catalogue(entries: Sequence[Entry]) -> Table:
    shown = q.AREA, q.FMAX, q.CYCLES, q.THROUGHPUT, q.THROUGHPUT_PER_AREA, q.POWER, q.ENERGY
    basis = power_kinds.common(entries)
    rows = [["Design", _SIZES, "Interface", *(_of_kind(k.unit or k.name, k, basis) for k in shown)]]
    rows += [[*_named(e), e.interface, *(_figure(e, k, basis) for k in shown)] for e in entries]
    notes = [[*e.caveats, *["patched"] * bool(e.source and e.source.patched)] for e in entries]
    if not any(notes):
        return rows
    return [[*row, ", ".join(note)] for row, note in zip(rows, [["Notes"], *notes], strict=True)]


def glitches(results: Results, stage: str, *names: str) -> Table:
    rows = [["Design", "Power with glitches over power without"]]
    for entry in _entries(results, stage, names):
        first = next(record for record in entry.records if record.metrics)
        glitching, plain = (first.power_factor(glitch=kind) for kind in (True, False))
        if not (glitching and plain):
            raise RequestError(f"the record of {entry.design} was made without glitches.")
        rows.append([f"`{entry.design}`", f"{glitching / plain:.2f}"])
    return rows


def noise(results: Results, stage: str, *names: str) -> Table:
    """The worst seed over the best."""
    shown = q.AREA, q.FMAX, q.TAP, q.POWER, q.ENERGY
    entries = _entries(results, stage, names)
    basis = power_kinds.common(entries)
    rows = [["Design", "Seeds", *(quantity.name_on(basis) for quantity in shown)]]
    for entry in entries:
        if len(entry.metrics) < 2:
            raise RequestError(f"the noise of {entry.design} needs two seeds of the same flow.")
        spreads = filter(None, (entry.spread(quantity, basis) for quantity in shown))
        ranges = (_excess(spread.high / spread.low) for spread in spreads)
        rows.append([f"`{entry.design}`", str(len(entry.metrics)), *ranges])
    return rows


def placements(results: Results, tech: str) -> Table:
    """The highest Fmax over the lowest, for the routed designs that have several seeds."""
    seeded = [entry for entry in results.at(_setting("route", tech)) if entry.metrics[1:]]
    if not seeded:
        raise RequestError(f"the docs need a design with two seeds on {tech}.")
    ratios = [s.high / s.low for entry in seeded if (s := entry.spread(q.FMAX))]
    seeds = " or ".join(map(str, sorted({len(entry.metrics) for entry in seeded})))
    spreads = (_excess(of(ratios)) for of in (min, median, max))
    return [
        ["Designs", "Seeds of each", "Least", "Median", "Most"],
        [str(len(seeded)), seeds, *spreads],
    ]


def tap(results: Results) -> Table:
    figures = tap_over_survey(
        lambda design: _entries(results, "synth", [design], "nangate45")[0].metrics[0]
    )
    return [
        ["Measure", "Target", "Measured", "Its factors"],
        *([f.title, f.target, f"{f.value:.3f}", f.detail] for f in figures),
    ]


def forecast(results: Results) -> Table:
    """Over the first seed of every routed design that the same flow has also placed."""
    found: dict[str, list[Figure]] = {}
    for routed in _latest_routes(results):
        placed = results.entry(routed.design, _setting("place"))
        # Not the whole method: the layout's fingerprint always differs between the two stages.
        flows = {
            entry.records[0].provenance.flow_sha256 for entry in (placed, routed) if entry.records
        }
        if placed.metrics and len(flows) == 1:
            for figure in place_over_route(routed.design, placed.metrics[0], routed.metrics[0]):
                found.setdefault(figure.title, []).append(figure)
    rows = [["Measure", "Target", "Designs", "Least", "Median", "Most", "Missed by"]]
    for title, figures in found.items():
        spread = (f"{of(f.value for f in figures):.2f}" for of in (min, median, max))
        missed = ", ".join(f"`{f.detail}`" for f in figures if not f.met)
        rows.append([title, figures[0].target, str(len(figures)), *spread, missed or "None"])
    return rows


def routes(results: Results) -> Table:
    """Over the first seed of every routed design. Its time is that of its steps, added up."""
    routed = _latest_routes(results)
    records = {entry.design: entry.records[0] for entry in routed}
    minutes = {d: sum(s.seconds for s in r.provenance.steps) / 60 for d, r in records.items()}
    figures = *utilisation({e.design: e.metrics[0] for e in routed}), *costliest(minutes, records)
    return _against_targets(figures, len(routed))


def times(results: Results, study: str, stage: str) -> Table:
    entries = _entries(results, stage, study_to_report(study).designs)
    return _against_targets(step_times({e.design: e.records[0] for e in entries}), len(entries))


def picks(results: Results, stage: str) -> Table:
    """A design that is tied with the one before it has = in front."""
    rows = [["Goal", "First", "Second", "Third"]]
    pool = [entry for entry in results.at(_setting(stage)) if entry.interface == "stream"]
    for question, (needs, quantity) in _QUESTIONS.items():
        choice = pick(results, _setting(stage), replace(needs, interface="stream"))
        fitting, basis = choice.candidates["stream"], choice.basis
        title = _of_kind(question, quantity, basis)
        if quantity.power_exponent and len(fitting) < len(pool):
            title += f", of the {len(fitting)} that have glitches"
        cells, before = [], None
        for entry in fitting[:3]:
            spread = entry.spread(quantity, basis)
            tie = "= " if before and spread and spread.ties(before) else ""
            figure = f"{_figure(entry, quantity, basis)} {quantity.unit}"
            remarks = ", ".join([security.summary(entry), *entry.caveats])
            cells.append(f"{tie}`{entry.design}` ({remarks}), {figure}")
            before = spread
        rows.append([title, *cells])
    return rows


def verdicts(results: Results, name: str, stage: str, tech: str = "sky130hd") -> Table:
    """Each claim once, with a count where it is made of several pairs."""
    study = on_target(study_to_report(name), results, _setting(stage, tech))
    settings = settings_of(study, _setting(stage, tech))
    found: dict[str, dict[str, list[str]]] = {}
    for row in claims_sheet(study, results, settings).rows:
        claim, *_, ours, verdict = row.cells
        kind = q.WITHOUT_GLITCHES.kind
        plain = ours.detail.endswith(kind) and verdict.text != NOT_ESTABLISHED
        word = f"{verdict.text}, {kind}" if plain else verdict.text
        found.setdefault(claim.text, {}).setdefault(row.group, []).append(word)

    def summary(words: list[str]) -> str:
        if len(set(words)) < 2:
            return "".join(set(words))
        return "; ".join(f"{w} ({words.count(w)} of {len(words)})" for w in dict.fromkeys(words))

    points = list(dict.fromkeys(point for claim in found.values() for point in claim))
    return [
        ["Claim", *points],
        *([text, *(summary(by.get(point, [])) for point in points)] for text, by in found.items()),
    ]


def against(results: Results, name: str, stage: str) -> Table:
    """Throughput per area in the pairs of a study's first comparison."""
    unit = q.THROUGHPUT_PER_AREA.unit
    rows = [["Ours", unit, "Published core", unit, "Ratio"]]
    for theirs, ours in study_to_report(name).plan.comparisons[0].pairs:
        pair = _entries(results, stage, (ours, theirs))
        new, old = (entry.value(q.THROUGHPUT_PER_AREA) for entry in pair)
        assert new
        assert old
        rows.append([f"`{ours}`", digits(new), f"`{theirs}`", digits(old), f"{new / old:.3f}"])
    return rows


def columns(results: Results, tech: str, stage: str, keys: str, *names: str) -> Table:
    """Of any quantities, whose keys have commas between."""
    shown = [q.QUANTITIES[key] for key in keys.split(",")]
    return [
        ["Design", *(quantity.label for quantity in shown)],
        *(
            [f"`{entry.design}`", *(_figure(entry, k, q.LONG_MESSAGES) for k in shown)]
            for entry in _entries(results, stage, names, tech)
        ),
    ]


def references(results: Results, *names: str) -> Table:
    papers = {name: study_to_report(name).published for name in names}
    return [["Study", "Paper"], *([f"`{n}`", paper.source] for n, paper in papers.items() if paper)]


_TABLES: dict[str, Callable[..., Table]] = {
    table.__name__: table
    for table in (
        *(headline, designs, outside, sources),
        *(glitches, noise, placements, tap, forecast, routes, times),
        *(picks, verdicts, against, columns, references),
    )
}


def _setting(stage: str, tech: str = "sky130hd") -> Setting:
    return Setting(tech, TypeAdapter(Stage).validate_python(stage))


def _entries(
    results: Results, stage: str, names: Iterable[str], tech: str = "sky130hd"
) -> list[Entry]:
    entries = [results.entry(design, _setting(stage, tech)) for design in names]
    if absent := [entry.design for entry in entries if not entry.metrics]:
        raise RequestError(f"the docs need a record at {stage} of {', '.join(absent)}.")
    return entries


def _latest_routes(results: Results) -> list[Entry]:
    """For tables about the flow itself, which must not mix it with an earlier one."""
    routed = [entry for entry in results.at(_setting("route")) if entry.metrics]
    if not routed:
        raise RequestError("the docs need a record at route.")
    return [entry for entry in routed if not entry.stale] or routed


def _against_targets(figures: Iterable[Figure], designs: int) -> Table:
    return [
        [f"Over {designs} designs", "Target", "Measured", "Design"],
        *([f.title, f.target, f"{f.value:.2f}", f.detail and f"`{f.detail}`"] for f in figures),
    ]


def _excess(ratio: float) -> str:
    return f"{100 * (ratio - 1):.1f}%"


def _named(entry: Entry) -> list[str]:
    return [f"`{entry.design}`", security.summary(entry)]


def _of_kind(heading: str, quantity: q.Quantity, basis: q.Basis) -> str:
    return replace(quantity, name=heading).name_on(basis)


def _figure(entry: Entry, quantity: q.Quantity, basis: q.Basis) -> str:
    value = entry.value(quantity, basis)
    assert value is not None
    return digits(value)


def _table(request: str, results: Results) -> Table:
    name, *arguments = request.split()
    return _TABLES[name](results, *arguments)


def filled(text: str, results: Results) -> str:
    current = Results(tuple(entry for entry in results.entries if not entry.stale))

    def block(match: re.Match[str]) -> str:
        head, *rows = table = _table(match[2], results)
        try:
            warning = "" if _table(match[2], current) == table else _STALE
        except RequestError:
            warning = _STALE
        lines = (f"| {' | '.join(line)} |\n" for line in (head, ["---"] * len(head), *rows))
        return match[1] + "".join(lines) + warning + match[3]

    return _BLOCK.sub(block, text)


def pages() -> Sequence[Path]:
    return [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


if __name__ == "__main__":
    try:
        published = marked(read_published())
        for page in pages():
            page.write_text(filled(page.read_text("utf-8"), published), "utf-8")
    except RequestError as error:
        raise SystemExit(error) from None
