"""The data of each design's page, beside the figures that the tables hold."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from PIL import Image
from pydantic import BaseModel

from aebench.record import Record
from aebench_analysis import power_kinds
from aebench_analysis import quantities as q
from aebench_analysis.curves import curves
from aebench_analysis.entries import Entry, Key, costs_of
from aebench_analysis.pictures import small_png
from aebench_analysis.report import bibliography
from aebench_analysis.report.modules import breakdown
from aebench_analysis.report.section import slug
from aebench_analysis.sheets import digits
from aebench_analysis.site import figures, glossary
from aebench_analysis.site.catalogue import Catalogue, Data
from aebench_analysis.site.commands import commands
from aebench_analysis.site.figures import Figure
from aebench_analysis.site.tables import rows_data
from aebench_analysis.studies.plan import Study


def design_pages(catalogue: Catalogue) -> tuple[dict[str, Data], dict[str, bytes]]:
    """The data by its name, and the pictures of layouts by their paths."""
    folders = {section.entries[0].setting: section.folder for section in catalogue.tables}
    pages: dict[str, Data] = {}
    pictures: dict[str, bytes] = {}
    for key, entries in catalogue.designs.items():
        runs = []
        for entry in (entry for entry in entries if entry.setting in folders):
            run = _run(entry) | {"table": folders[entry.setting]}
            if entry.picture:
                path = f"site/layouts/{catalogue.stem(key)}-{folders[entry.setting]}.png"
                try:
                    pictures[path] = small_png(entry.picture)
                    run["layout"] = path
                except (OSError, Image.DecompressionBombError):
                    run["unreadable"] = entry.picture.name
            runs.append(run)
        pages[f"designs/{catalogue.stem(key)}"] = {
            "runs": runs,
            "curves": list(_curves(entries, catalogue)),
            "studies": [s.folder for s in catalogue.others if s.study and _lists(s.study, key)],
            "source": _source(entries[0]),
        }
    return pages, pictures


def _lists(study: Study, key: Key) -> bool:
    return key.design in study.designs and study.built_in.get(key.design) != key.outside


def _source(entry: Entry) -> Data:
    source = entry.source
    address = (source and source.address) or ""
    return {
        "builtIn": entry.built_in,
        "text": source and str(source),
        "link": address if address.startswith(("https://", "http://")) else None,
        "bibtex": bibliography.bibtex(entry),
    }


def _run(entry: Entry) -> Data:
    """A design at one setting."""
    return {
        "source": _source(entry),
        "commands": commands(entry),
        "modules": _modules(entry),
        "moduleFigure": slug("modules", entry.design),
        "path": _critical_path(entry),
        "records": [_record(record) for record in entry.records],
    }


def _modules(entry: Entry) -> Data | None:
    if not (found := breakdown(entry)):
        return None
    return {
        "basis": found.basis,
        "rows": [
            {
                "name": row.name,
                "area": {"text": digits(row.area_um2), "share": row.area_um2 / found.area_um2},
                "power": {"text": digits(row.power_mw), "share": row.power_mw / found.power_mw},
            }
            for row in found.rows
        ],
    }


def _critical_path(entry: Entry) -> Data | None:
    for record in entry.records:
        if record.metrics and (path := record.metrics.critical_path):
            points = [{"pin": p.pin, "cell": p.cell, "arrival": p.arrival_ns} for p in path]
            return {"seed": record.seed, "points": points}
    return None


def _record(record: Record) -> Data:
    steps = record.provenance.steps
    provenance = _facts(record.provenance)
    if steps:
        seconds, memory = sum(s.seconds for s in steps), max(s.peak_memory_mb for s in steps)
        provenance.append(("steps", f"{len(steps)}, in {seconds:.0f} s and {memory:.0f} MB"))
    checks = _facts(record.checks) if record.checks else []
    return {
        "seed": record.seed,
        "error": record.error,
        "checks": [(glossary.CHECKS.get(key, key), text) for key, text in checks],
        "provenance": provenance,
    }


def _facts(part: BaseModel) -> list[tuple[str, str]]:
    return [(k, _shown(value)) for k, value in part if k != "steps" and value not in (None, (), {})]


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_shown(part)}" for key, part in value.items())
    if isinstance(value, tuple | list):
        return ", ".join(map(_shown, value))
    return digits(value) if isinstance(value, float) else str(value)


def _curves(entries: Sequence[Entry], catalogue: Catalogue) -> Iterator[Data]:
    """Of one design: one for each technology and stage at which it has several points."""
    for best in dict.fromkeys(replace(entry.setting, clock_mhz=None) for entry in entries):
        for curve in curves(entries, best):
            points = curve.points
            if len(curve.measured) < 2 and not any(point.sweep for point in points):
                continue
            basis = power_kinds.common(points)
            shown = [Figure(k) for k in (q.CLOCK, costs_of(points).area, q.FMAX, q.THROUGHPUT)]
            shown += [Figure(k, basis) for k in (q.POWER, q.ENERGY)]
            held, values = figures.columns(points, {"": shown})
            rows = rows_data(points, catalogue)
            for point, row, own_values in zip(points, rows, values, strict=True):
                row |= {"point": point.setting.point, "figures": own_values}
            yield {
                "tech": best.tech,
                "stage": best.stage,
                "title": f"{best.library}, {best.stage}",
                "figures": held,
                "rows": rows,
                "best": best.point,
                "notice": curve.notice,
                "commands": [line for point in points for line in commands(point)],
            }
