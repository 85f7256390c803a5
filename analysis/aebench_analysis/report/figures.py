"""Which figures a setting has, and their captions."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from matplotlib.figure import Figure

from aebench_analysis import caveats, power_kinds
from aebench_analysis import quantities as q
from aebench_analysis.entries import Entry, Setting, by_interface, costs_of
from aebench_analysis.families import Families
from aebench_analysis.methods import by_method
from aebench_analysis.plots import ratios, scatter
from aebench_analysis.plots.rows import Rows
from aebench_analysis.ranking import ranks
from aebench_analysis.report.section import Plot, slug
from aebench_analysis.sheets import some
from aebench_analysis.studies.pairs import Pair

# Over all parts of a figure. Of more designs than that, one part shows the foremost.
_MOST_ROWS, _FOREMOST = 120, 30
_BY_LENGTH = {"Long messages": (q.THROUGHPUT, q.LONG_MESSAGES)} | {
    f"{size} bytes": (q.THROUGHPUT, q.Basis(message_bytes=size)) for size in q.MESSAGE_BYTES
}
_BY_INPUT = {name: (quantity, q.LONG_MESSAGES) for name, quantity in q.BY_INPUT.items()}

T = TypeVar("T")


def caption_end(entries: Sequence[Entry]) -> str:
    """The sentences with which every caption ends."""
    interfaces, methods = list(by_interface(entries)), by_method(entries)
    text = f" Interface: {interfaces[0]}{', unless named' if interfaces[1:] else ''}."
    if any(entry.own for entry in entries):
        text += " ★ Own core."
    if any(entry.stale for entry in entries):
        text += " † Stale record."
    text += caveats.legend(entries)
    if odd := [entry.design for members in list(methods.values())[1:] for entry in members]:
        text += f" Measured by another method than the rest: {some(list(dict.fromkeys(odd)))}."
    return text


def emphasised(entries: Sequence[Entry]) -> Sequence[Entry]:
    """If all are the user's own, none stands out."""
    return [replace(e, own=False) for e in entries] if all(e.own for e in entries) else entries


def within_reason(rows: Sequence[T], is_own: Callable[[T], bool]) -> tuple[Sequence[T], str]:
    """The rows that a figure has room for, and the end of its caption."""
    if len(rows) <= _MOST_ROWS:
        return rows, ""
    first = sorted(rows, key=lambda row: not is_own(row))[:_FOREMOST]
    return first, f" Only the first {_FOREMOST} of {len(rows)} designs, own cores first."


def setting_plots(setting: Setting, entries: Sequence[Entry], families: Families) -> Iterator[Plot]:
    """Only those for which some entry has figures."""
    entries = emphasised(entries)
    for interface, members in by_interface(entries).items():
        timed = [entry for entry in members if entry.spread(q.THROUGHPUT)]
        if not timed:
            continue
        caption = f"Throughput of long messages against area on {setting}.{caption_end(timed)}"
        if len(timed) > 1:
            caption += " A gain within the flow's noise does not put a design on the front."
        if any(len(entry.metrics) > 1 for entry in timed):
            caption += " Crosses span the seeds."
        if failed := [e.design for e in entries if e.interface == interface and not e.metrics]:
            caption += f" Failed: {some(failed)}."
        if untimed := [entry.design for entry in members if not entry.spread(q.THROUGHPUT)]:
            caption += f" Without a clock: {some(untimed)}."
        yield Plot(slug("pareto", interface), caption, partial(scatter.pareto, timed, families))
    shown = _foremost(entries)
    end = caption_end(shown)
    if len(shown) < len(entries):
        end += f" Only the {len(shown)} best ranked of {len(entries)} designs"
        end += ", own cores first." if any(entry.own for entry in shown) else "."
    yield from _row_plots(setting, shown, families, end)


def _foremost(entries: Sequence[Entry]) -> list[Entry]:
    places = {k: r.place for k, r in ranks(entries, costs_of(entries).tap_per_bit).items()}
    order = sorted(entries, key=lambda e: (not e.metrics, not e.own, places.get(e.key, math.inf)))
    kept = {entry.key for entry in order[: _FOREMOST if len(order) > _MOST_ROWS else None]}
    return [entry for entry in entries if entry.key in kept]


def _row_plots(
    setting: Setting, entries: Sequence[Entry], families: Families, end: str
) -> Iterator[Plot]:
    costs = costs_of(entries)
    bars = {
        "area": costs.area,
        "fmax": q.FMAX,
        "tap": costs.tap,
        "throughput": q.THROUGHPUT,
        "power": q.POWER,
        "mbps-per-mw": q.THROUGHPUT_PER_POWER,
        "energy-per-bit": q.ENERGY,
    }
    for name, quantity in bars.items():
        for ending, basis, shown, kind in _by_kind(entries, quantity):
            spreads = [spread for entry in shown if (spread := entry.spread(quantity, basis))]
            caption = f"{quantity.name} on {setting}.{kind}"
            if any(spread.lower_bound < spread.upper_bound for spread in spreads):
                caption += " Whiskers span the seeds"
                caption += " and the 95% interval of power." if quantity.power_exponent else "."
            rows = Rows(shown, families)
            draw = partial(rows.bars, quantity, basis)
            yield from _in_parts(name + ending, caption + end, draw, rows.parts)
    if any(entry.spread(q.THROUGHPUT) for entry in entries):
        rows = Rows(entries, families)
        caption = f"Throughput against message length on {setting}: whole encryptions, without AD."
        draw = partial(rows.rates, _BY_LENGTH)
        yield from _in_parts("throughput-by-length", caption + end, draw, rows.parts)
        caption = f"Throughput of long input on {setting}, by its kind."
        draw = partial(rows.rates, _BY_INPUT)
        yield from _in_parts("throughput-by-input", caption + end, draw, rows.parts)
    ideal = " The clock is ideal, so it has no cells." if setting.stage == "synth" else ""
    for ending, basis, shown, kind in _by_kind(entries, q.POWER_PARTS[0]):
        caption, rows = f"Power by kind of cell on {setting}.{kind}{ideal}", Rows(shown, families)
        draw = partial(rows.power_split, basis)
        yield from _in_parts(f"power-split{ending}", caption + end, draw, rows.parts)


def _by_kind(
    entries: Sequence[Entry], quantity: q.Quantity
) -> Iterator[tuple[str, q.Basis, list[Entry], str]]:
    """For each figure of a quantity: its name's ending, its basis, its rows, and words on these."""
    for index, basis in enumerate(power_kinds.kinds(entries, quantity)):
        other = replace(basis, glitch=not basis.glitch)
        absent = [e for e in entries if e.spread(quantity, other) and not e.spread(quantity, basis)]
        kind = f" {basis.kind.capitalize()}." if quantity.power_exponent else ""
        if absent:
            kind += f" Known only {other.kind}: {some([entry.design for entry in absent])}."
        keys = {entry.key for entry in absent}
        shown = [entry for entry in entries if entry.key not in keys]
        if any(entry.spread(quantity, basis) for entry in shown):
            yield "-without-glitches" if index else "", basis, shown, kind


def ratio_plots(
    name: str, caption: str, pairs: Sequence[Pair], families: Families, label: str
) -> Iterator[Plot]:
    pairs, end = within_reason(pairs, lambda pair: pair.variant.own)
    draw = partial(ratios.ratios, families=families, label=label)
    return _in_parts(name, caption + end, draw, ratios.parts(pairs))


def _in_parts(
    name: str, caption: str, draw: Callable[[T], Figure], parts: Sequence[T]
) -> Iterator[Plot]:
    for number, part in enumerate(parts, 1):
        words = f" Part {number} of {len(parts)}." * (len(parts) > 1)
        yield Plot(name + f"-part{number}" * (number > 1), caption + words, partial(draw, part))
