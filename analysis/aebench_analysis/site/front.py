"""What every view needs: the lists of tables, designs and studies, and the site's words."""

import json
import string
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from aebench_analysis import quantities as q
from aebench_analysis.entries import Entry, Key, costs_of
from aebench_analysis.marks import lacking_checks
from aebench_analysis.report import bibliography
from aebench_analysis.report.latex import latex_text
from aebench_analysis.report.section import Section
from aebench_analysis.site import glossary
from aebench_analysis.site.catalogue import Catalogue, Data
from aebench_analysis.site.sections import summary

_FILES = {"BibTeX": bibliography.BIBLIOGRAPHY, "LaTeX": "report.tex"}


def front_data(catalogue: Catalogue, notices: Sequence[str]) -> Data:
    lead = catalogue.lead
    noise = costs_of(lead.entries if lead else ()).noise
    families = dict.fromkeys(catalogue.families[entry] for entry in catalogue.entries)
    return {
        "lead": lead and lead.folder,
        "checked": " ".join(_checked(lead.entries if lead else ())),
        "notices": list(notices),
        "tables": [_table(section) for section in catalogue.tables],
        "designs": list(_designs(catalogue)),
        "families": [{"title": f.title, "colour": f.colour, "marker": f.marker} for f in families],
        "sections": [summary(section) for section in catalogue.others],
        "files": {form: path for form, path in _FILES.items() if path in catalogue.downloads},
        "bibtex": bibliography.OURS,
        "words": {
            "columns": glossary.COLUMNS,
            "signs": glossary.SIGNS,
            "terms": glossary.TERMS,
            "noise": f"Another run can differ by {noise.sizes(power=True)}.",
        },
    }


def latex_characters(data: object) -> dict[str, str]:
    """How LaTeX takes each character that a table of the scripts' making can hold."""
    text = unicodedata.normalize("NFC", json.dumps(data, ensure_ascii=False))
    characters = sorted({*text, *string.punctuation, *"×–“”"})
    return {c: latex_text(c) for c in characters if latex_text(c) != c}


def _designs(catalogue: Catalogue) -> Iterator[Data]:
    tables: dict[Key, list[str]] = {}
    for section in catalogue.tables:
        for entry in section.entries:
            if entry.records:
                tables.setdefault(entry.key, []).append(section.folder)
    for key, entries in catalogue.designs.items():
        sources = (entry.source for entry in entries if entry.source)
        yield {
            "id": catalogue.address(key),
            "name": key.design,
            "stem": catalogue.stem(key),
            "family": catalogue.families[entries[0]].title,
            "interface": entries[0].interface,
            "authors": next((source.authors for source in sources), ()),
            "own": any(entry.own for entry in entries),
            "tables": tables.get(key, []),
        }


def _table(section: Section) -> Data:
    setting = section.entries[0].setting
    costs = costs_of(section.entries)
    on_fpga = costs == q.IN_LUTS
    kind = "An FPGA." if on_fpga else "A library of standard cells."
    best = glossary.FPGA_POINT if on_fpga else glossary.BEST_POINT
    interfaces = Counter(entry.interface for entry in section.entries if entry.records)
    own = {entry.interface for entry in section.entries if entry.own}
    order = sorted(interfaces, key=lambda n: (n not in own, n == "cipher", -interfaces[n], n))
    return {
        "id": section.folder,
        "title": str(setting),
        "tech": setting.tech,
        "stage": setting.stage,
        "point": setting.point,
        "ties": costs.noise.note(power=True),
        "meanings": {
            "tech": glossary.TECHNOLOGIES.get(setting.tech, kind),
            "stage": (glossary.FPGA_STAGES if on_fpga else glossary.ASIC_STAGES)[setting.stage],
            "point": glossary.FIXED_POINT if setting.clock_mhz else best,
        },
        "interfaces": [
            {"name": name, "count": interfaces[name], "meaning": glossary.INTERFACES.get(name, "")}
            for name in order
        ],
    }


def _checked(entries: Sequence[Entry]) -> Iterator[str]:
    """How far the checks of the front page's table went."""
    if not (measured := [entry for entry in entries if entry.metrics]):
        return
    setting, total = measured[0].setting, len(measured)
    yield f"On {setting.library} at the stage {setting.stage}, every netlist passed known answers."
    counts = {
        "Proved equal to the RTL": sum("proof" not in lacking_checks(e) for e in measured),
        "Failing a waived test": sum(bool(entry.waived) for entry in measured),
        "Stale, so that a new run may differ": sum(bool(entry.stale) for entry in measured),
    }
    for index, (words, count) in enumerate(counts.items()):
        if count or not index:
            yield f"{words}: {count} of {total}."
