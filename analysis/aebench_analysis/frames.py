"""All figures as one data frame."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from aebench_analysis import quantities as q
from aebench_analysis.entries import Entry, cause
from aebench_analysis.marks import Marks
from aebench_analysis.quantities import Basis
from aebench_analysis.ranking import pareto_front, ranks

if TYPE_CHECKING:
    import pandas as pd

_FIGURES = [quantity for quantity in q.QUANTITIES.values() if quantity != q.WORKLOAD_CYCLES]
_FIGURES += q.POWER_PARTS
_RANGED = (q.AREA, q.FMAX, q.TAP, q.THROUGHPUT, q.POWER, q.THROUGHPUT_PER_POWER, q.ENERGY)


def to_frame(entries: Sequence[Entry]) -> "pd.DataFrame":
    """A row for each entry, with medians over seeds. docs/reports.md lists the columns."""
    import pandas as pd

    rows = []
    for setting in dict.fromkeys(entry.setting for entry in entries):
        members = [entry for entry in entries if entry.setting == setting]
        marks, places, front = Marks(members), ranks(members, q.TAP_PER_BIT), pareto_front(members)
        for entry in members:
            place = places.get(entry.design)
            standing = {
                "rank": float(place.place) if place else None,
                "tied": place.tied if place else None,
                "pareto_front": entry.design in front if place else None,
                "method": marks.method(entry),
            }
            rows.append(_identity(entry) | _figures(entry) | standing | _remarks(entry))
    return pd.DataFrame(rows)


def _identity(entry: Entry) -> dict[str, object]:
    return {
        "design": entry.design,
        "group": entry.group,
        "interface": entry.interface,
        "tech": entry.setting.tech,
        "stage": entry.setting.stage,
        "requested_clock_mhz": entry.setting.clock_mhz,
        "status": entry.status,
        "seeds": len(entry.metrics),
    }


def _figures(entry: Entry) -> dict[str, object]:
    row: dict[str, object] = {quantity.key: entry.value(quantity) for quantity in _FIGURES}
    for size in (16, 64, 1536):
        row[f"throughput_{size}_bytes_mbps"] = entry.value(q.THROUGHPUT, Basis(message_bytes=size))
    row["glitch_power_mw"] = entry.value(q.POWER, Basis(glitch=True))
    for quantity in _RANGED:
        spread = entry.spread(quantity)
        row[f"{quantity.key}_min"] = spread.low if spread else None
        row[f"{quantity.key}_max"] = spread.high if spread else None
    ends = [end for metrics in entry.metrics for end in metrics.power_interval_mw or ()]
    row["power_interval_low_mw"] = min(ends, default=None)
    row["power_interval_high_mw"] = max(ends, default=None)
    return row


def _remarks(entry: Entry) -> dict[str, object]:
    return {
        "passes": float(entry.metrics[0].cycles.passes) if entry.metrics else None,
        "own": entry.own,
        "stale": ", ".join(entry.stale),
        "error": "; ".join(dict.fromkeys(map(cause, entry.failures))),
    }
