"""All figures as one data frame."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from aebench_analysis import power_kinds, security
from aebench_analysis import quantities as q
from aebench_analysis.entries import Entry, cause, costs_of
from aebench_analysis.marks import Marks, lacking_checks
from aebench_analysis.quantities import Basis, Costs
from aebench_analysis.ranking import pareto_front, ranks

if TYPE_CHECKING:
    import pandas as pd

_FIGURES = [k for k in q.QUANTITIES.values() if k not in (q.WORKLOAD_CYCLES, *q.IN_LUTS.measures)]
_FIGURES += q.POWER_PARTS
_RANGED = (q.AREA, q.FMAX, q.TAP, q.THROUGHPUT, q.POWER, q.THROUGHPUT_PER_POWER, q.ENERGY)
_RATES = {
    "throughput": q.THROUGHPUT,
    "throughput_decryption": q.THROUGHPUT_DECRYPTION,
    "throughput_ad": q.THROUGHPUT_AD,
}


def to_frame(entries: Sequence[Entry]) -> "pd.DataFrame":
    """A row for each entry, with medians over seeds. docs/reports.md lists the columns."""
    import pandas as pd

    rows, basis = [], power_kinds.leading(entries)
    for setting in dict.fromkeys(entry.setting for entry in entries):
        members = [entry for entry in entries if entry.setting == setting]
        marks, costs = Marks(members), costs_of(members)
        places, front = ranks(members, costs.tap_per_bit), pareto_front(members)
        for entry in members:
            place = places.get(entry.key)
            standing = {
                "rank": float(place.place) if place else None,
                "tied": place.tied if place else None,
                "pareto_front": entry.key in front if place else None,
                "method": marks.method(entry),
            }
            figures = _figures(entry, costs, basis)
            rows.append(_identity(entry) | figures | standing | _remarks(entry))
    return pd.DataFrame(rows)


def points_frame(entries: Sequence[Entry]) -> "pd.DataFrame":
    """For entries at many clocks, in their own order. They have no ranks."""
    import pandas as pd

    marks, costs, basis = Marks(entries), costs_of(entries), power_kinds.leading(entries)
    return pd.DataFrame(
        _identity(e) | _figures(e, costs, basis) | {"method": marks.method(e)} | _remarks(e)
        for e in entries
    )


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


def _figures(entry: Entry, costs: Costs, basis: Basis) -> dict[str, object]:
    figures = (*_FIGURES, *costs.measures, *costs.resources)
    row: dict[str, object] = {k.key: entry.value(k, basis) for k in figures}
    for stem, quantity in _RATES.items():
        for size in q.MESSAGE_BYTES:
            row[f"{stem}_{size}_bytes_mbps"] = entry.value(quantity, Basis(message_bytes=size))
    row |= power_kinds.labelled_fields(entry, basis)
    for quantity in (*_RANGED, costs.area, costs.tap):
        spread = entry.spread(quantity, basis)
        row[f"{quantity.key}_min"] = spread.low if spread else None
        row[f"{quantity.key}_max"] = spread.high if spread else None
    low, high = entry.power_interval_mw(basis) or (None, None)
    row |= {"power_interval_low_mw": low, "power_interval_high_mw": high}
    return row


def _remarks(entry: Entry) -> dict[str, object]:
    return {
        **security.fields(entry),
        "passes": float(entry.metrics[0].cycles.passes) if entry.metrics else None,
        "waived": ", ".join(entry.waived),
        "shares": float(entry.shares) if entry.metrics else None,
        "random_bits_per_bit": entry.random_bits_per_bit,
        "not_counted": ", ".join(entry.not_counted),
        "source": str(entry.source or ""),
        "clock_mhz": entry.value(q.CLOCK),
        "sweep_point": float(entry.sweep.point) if entry.sweep and entry.sweep.point else None,
        "own": entry.own,
        "stale": ", ".join(entry.stale),
        "lacks": ", ".join(lacking_checks(entry)),
        "error": "; ".join(dict.fromkeys(map(cause, entry.failures))),
    }
