"""The data of one setting: a row for each design, with its figures, rank and notes."""

from collections.abc import Sequence

from aebench_analysis import caveats, security
from aebench_analysis.entries import Entry, by_interface, costs_of
from aebench_analysis.marks import Marks
from aebench_analysis.ranking import ranks
from aebench_analysis.report.bibliography import citation_key
from aebench_analysis.report.section import Section
from aebench_analysis.site import figures, glossary
from aebench_analysis.site.catalogue import Catalogue, Data
from aebench_analysis.site.sections import downloads


def table_data(section: Section, catalogue: Catalogue) -> Data:
    entries = [entry for entry in section.entries if entry.records]
    held, values = figures.columns(entries, figures.offered(entries))
    places = ranks(entries, costs_of(entries).tap_per_bit)
    rows = rows_data(entries, catalogue)
    for entry, row, own_values in zip(entries, rows, values, strict=True):
        row["figures"] = own_values
        if place := places.get(entry.key):
            row["rank"] = {"value": place.place, "text": str(place)}
    return {
        "figures": held,
        "rows": rows,
        "missing": [entry.design for entry in section.entries if not entry.records],
        "defaults": [
            {
                "interface": interface,
                "columns": [figure.key for figure in figures.usual(members)],
                "headline": [figure.key for figure in figures.headline(members)],
            }
            for interface, members in by_interface(entries).items()
        ],
        "paragraphs": section.paragraphs,
        "methods": section.methods,
        "downloads": downloads(section, catalogue),
    }


def rows_data(entries: Sequence[Entry], catalogue: Catalogue) -> list[Data]:
    """All of each row but its figures."""
    marks = Marks(entries)
    on_methods = {note.split()[1]: note for note in marks.notes() if note.startswith("Method ")}
    rows: list[Data] = []
    for entry in entries:
        words = marks.cell(entry).marks
        notes = [
            *Marks([entry]).notes(),
            *security.notes([entry]),
            on_methods.get(marks.method(entry)),
            *map(glossary.MARKS.get, words),
        ]
        rows.append(
            {
                "id": catalogue.address(entry.key),
                "name": entry.design,
                "signs": ("★" * entry.own + caveats.signs(entry)).replace(" ", ""),
                "family": catalogue.families[entry].title,
                "interface": entry.interface,
                "failed": not entry.metrics,
                "own": entry.own,
                "stale": bool(entry.stale),
                "waived": bool(entry.waived),
                "masked": entry.shares > 1,
                "algorithm": _algorithm(entry),
                "security": security.sizes(entry),
                "authors": entry.source.authors if entry.source else (),
                "citation": citation_key(entry),
                "marks": words,
                "notes": list(filter(None, notes)),
            }
        )
    return rows


def _algorithm(entry: Entry) -> Data | None:
    if not (algorithm := entry.algorithm):
        return None
    return {
        "key": security.least_key_bits(algorithm),
        "nonce": algorithm.nonce_bits,
        "tag": algorithm.tag_bits,
        "misuseResistant": algorithm.misuse_resistant,
    }
