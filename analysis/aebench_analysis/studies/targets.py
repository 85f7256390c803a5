"""A study as it stands on one kind of target."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from aebench_analysis import quantities as q
from aebench_analysis.entries import Setting, costs_of
from aebench_analysis.results import Results
from aebench_analysis.studies.plan import CorrelationClaim, Item, Listing, PairSet, Study

IN_LUTS = {a.key: b.key for a, b in zip(q.IN_KGE.measures, q.IN_LUTS.measures, strict=True)}


def on_target(study: Study, results: Results, best: Setting) -> Study:
    """On an FPGA area is in LUTs, and what needs power or a missing clock is left out."""
    entries = [e for e in results.entries if replace(e.setting, clock_mhz=None) == best]
    plan = study.plan
    if costs_of(entries) != q.IN_LUTS:
        kept = {
            name: tuple(item for item in getattr(plan, name) if item.on != "fpga")
            for name in ("tables", "comparisons", "claims")
        }
        return replace(study, plan=plan.model_copy(update=kept))
    timed = any(entry.spread(q.FMAX) for entry in entries)
    kept = {
        name: tuple(_for_fpga(getattr(plan, name), timed))
        for name in ("tables", "comparisons", "claims")
    }
    return replace(
        study,
        designs=(*study.designs, *study.fpga_designs),
        fpga_designs=(),
        clocks_mhz=(),
        plan=plan.model_copy(update=kept | {"rankings": ()}),
    )


def _for_fpga(items: Iterable[Item], timed: bool) -> Iterator[Item]:
    def known(keys: Iterable[str]) -> tuple[str, ...]:
        asked = (q.QUANTITIES[IN_LUTS.get(key, key)] for key in keys)
        return tuple(k.key for k in asked if not k.power_exponent and (timed or not k.needs_clock))

    for item in items:
        if item.on == "asic" or not item.applies(None):
            continue
        if isinstance(item, Listing | PairSet):
            if quantities := known(item.quantities):
                yield item.model_copy(update={"quantities": quantities})
            continue
        fields = ["quantity", "against"] if isinstance(item, CorrelationClaim) else ["quantity"]
        if len(keys := known(getattr(item, name) for name in fields)) == len(fields):
            yield item.model_copy(update=dict(zip(fields, keys, strict=True)))
