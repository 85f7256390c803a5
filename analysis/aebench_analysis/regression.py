"""The regression gate: new records against those of a baseline."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from statistics import median
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from aebench.record import Metrics, RecordError
from aebench_analysis.entries import Entry, Setting, cause
from aebench_analysis.formats import sheet_markdown
from aebench_analysis.methods import method_differences
from aebench_analysis.results import Results
from aebench_analysis.sheets import ABSENT, Cell, Column, Row, Sheet, digits, percent

Percent = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Outcome = Literal["ok", "regressed", "failed", "missing", "mended", "new"]


class Limits(BaseModel):
    """How much worse each figure may get."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    area_percent: Percent
    fmax_percent: Percent
    cycles_percent: Percent
    power_percent: Percent


def _cycle_counts(m: Metrics) -> dict[str, float]:
    """Every count of the record, under a name that says what it counts."""
    cycles, block = m.cycles, f"{m.block_bits}-bit block"
    counts = {
        f"per {block}": m.cycles_per_block,
        f"per {block} encrypted": cycles.encrypt_per_block,
        f"per {block} decrypted": cycles.decrypt_per_block,
        "per byte": 8 * m.cycles_per_block / m.block_bits,
        "for key set-up": cycles.key_setup,
        "per sustained message": cycles.sustained_per_message,
    }
    if cycles.ad_per_block is not None:
        counts[f"per {block} of AD"] = cycles.ad_per_block
    for op in cycles.operations:
        counts[f"for {op.direction} of {op.message_bytes} + {op.ad_bytes} AD bytes"] = op.cycles
    for name, load in cycles.workloads.items():
        shape = f"{load.messages} × ({load.message_bytes} + {load.ad_bytes} AD) bytes"
        counts[f"for the workload {name}, {shape}"] = load.cycles
    return counts


@dataclass(frozen=True)
class _Gate:
    name: str
    limit: Callable[[Limits], float]
    read: Callable[[Metrics], dict[str, float]]
    worse: int = 1  # The sign of a change for the worse.


_GATES = (
    _Gate("Area", lambda x: x.area_percent, lambda m: {"kGE": m.area_kge, "µm²": m.area_um2}),
    _Gate("Fmax", lambda x: x.fmax_percent, lambda m: {"MHz": m.fmax_mhz}, worse=-1),
    _Gate("Cycles", lambda x: x.cycles_percent, _cycle_counts),
    _Gate("Power", lambda x: x.power_percent, lambda m: {"mW": m.power_mw}),
)


@dataclass(frozen=True)
class Change:
    figure: str
    unit: str
    base: float
    new: float
    regressed: bool

    @property
    def ratio(self) -> float:
        return self.new / self.base if self.base else math.inf if self.new > 0 else 1.0


@dataclass(frozen=True)
class Finding:
    design: str
    setting: Setting
    outcome: Outcome
    changes: tuple[Change, ...] = ()
    remarks: tuple[str, ...] = ()

    @property
    def passed(self) -> bool:
        return self.outcome in ("ok", "mended", "new")


@dataclass(frozen=True)
class Comparison:
    findings: tuple[Finding, ...]
    limits: Limits
    notices: tuple[str, ...]

    @property
    def passed(self) -> bool:
        return all(finding.passed for finding in self.findings)

    @property
    def summary(self) -> str:
        gated = [finding for finding in self.findings if finding.outcome != "new"]
        bad = sum(not finding.passed for finding in gated)
        if bad:
            return f"FAILED: {bad} of {len(gated)} regressed, failed or are missing."
        return f"Passed: {len(gated)} of {len(gated)} are within the limits."

    def sheet(self) -> Sheet:
        limits = ", ".join(f"{gate.name} {gate.limit(self.limits):g}%" for gate in _GATES)
        columns = (Column(gate.name) for gate in _GATES)
        remarks = (f"{f.design} ({f.setting}): {r}" for f in self.findings for r in f.remarks)
        return Sheet(
            "changes",
            f"Changes from the baseline. Limits: {limits}.",
            (Column("Design", "name"), *columns, Column("Result", "name")),
            tuple(map(_row, self.findings)),
            (*remarks, *self.notices),
        )

    def markdown(self) -> str:
        return f"**{self.summary}**\n\n{sheet_markdown(self.sheet())}"


def compare(
    base: Results,
    new: Results,
    limits: Limits,
    *,
    only: Collection[str] | None = None,
    clocks_mhz: Collection[float | None] = (),
) -> Comparison:
    """With `only`, the gate covers those designs at the settings that `new` was benched at.

    It then also covers `clocks_mhz`, where None is the best operating point, on those
    technologies and stages.
    """
    gated = [entry for entry in base.entries if only is None or entry.design in only]
    fresh = [entry for entry in new.entries if only is None or entry.design in only]
    if not gated:
        what = "no records" if only is None else f"no record of {', '.join(only)}"
        raise RecordError(f"the baseline has {what}, so there is nothing to compare.")
    if only is not None:
        benched = {entry.setting for entry in fresh or new.entries}
        benched |= {replace(s, clock_mhz=clock) for s in benched for clock in clocks_mhz}
        # If the two have no setting in common, all is missing: the gate is never empty.
        gated = [entry for entry in gated if entry.setting in benched] or gated

    pairs = [(entry, new.entry(entry.design, entry.setting)) for entry in gated]
    findings = [_finding(old, now, limits) for old, now in pairs]
    findings += [
        Finding(entry.design, entry.setting, "new", remarks=_failures(entry))
        for entry in fresh
        if not base.entry(entry.design, entry.setting).records
    ]
    findings.sort(key=lambda finding: (finding.setting.order, finding.design))

    notices = [*base.notices, *new.notices]
    if unseen := sorted(set(only or ()) - {finding.design for finding in findings}):
        notices.append(f"Neither side has a record here of {', '.join(unseen)}.")
    differences = {
        difference
        for old, now in pairs
        if now.records
        for difference in method_differences(old.records[0], now.records[0])
    }
    if versions := sorted(d for d in differences if "→" in d):
        notices.append(f"Tool versions differ: {', '.join(versions)}.")
    if others := sorted(differences - set(versions)):
        notices.append(f"The method differs in its {', '.join(others)}.")
    return Comparison(tuple(findings), limits, tuple(notices))


def _failures(entry: Entry) -> tuple[str, ...]:
    return tuple(f"seed {record.seed} failed: {cause(record)}" for record in entry.failures)


def _finding(old: Entry, now: Entry, limits: Limits) -> Finding:
    if not now.records:
        return Finding(old.design, old.setting, "missing")
    if now.failures:
        return Finding(old.design, old.setting, "failed", remarks=_failures(now))
    if not old.metrics:
        return Finding(old.design, old.setting, "mended")

    remarks = []
    if old.interface != now.interface:
        remarks.append(f"the interface changed from {old.interface} to {now.interface}")
    seeds = {r.seed for r in old.records if r.metrics} & {r.seed for r in now.records}
    if not seeds:
        remarks.append("no seed is on both sides, so the changes hold the noise of seeds")
    before, after = (
        [r.metrics for r in entry.records if r.metrics and (r.seed in seeds or not seeds)]
        for entry in (old, now)
    )
    changes = tuple(_change(gate, before, after, limits) for gate in _GATES)
    remarks += [
        f"{c.figure} went from {digits(c.base)} to {digits(c.new)} {c.unit}"
        for c in changes
        if c.regressed
    ]
    outcome: Outcome = "regressed" if any(change.regressed for change in changes) else "ok"
    return Finding(old.design, old.setting, outcome, changes, tuple(remarks))


def _change(gate: _Gate, before: list[Metrics], after: list[Metrics], limits: Limits) -> Change:
    """The gate's figure that got worst or, if none got worse, that which got best."""
    old, new = ([gate.read(metrics) for metrics in side] for side in (before, after))
    changes = [
        Change(gate.name, unit, median(r[unit] for r in old), median(r[unit] for r in new), False)
        for unit in old[0]
        if all(unit in reading for reading in old + new)
    ]

    def worsening(change: Change) -> float:
        return round(100 * gate.worse * (change.ratio - 1), 6)

    worst = max(changes, key=worsening)
    if worsening(worst) <= 0:
        return min(changes, key=worsening)
    return replace(worst, regressed=worsening(worst) > gate.limit(limits))


def _row(finding: Finding) -> Row:
    cells = [
        Cell(
            percent(change.ratio) if change.base else f"+{digits(change.new)}",
            tone="bad" if change.regressed else "",
        )
        if change.new != change.base
        else Cell("0%")
        for change in finding.changes
    ]
    result = Cell(finding.outcome, tone="" if finding.passed else "bad")
    cells = [Cell(finding.design), *(cells or [Cell(ABSENT)] * len(_GATES)), result]
    return Row(tuple(cells), group=str(finding.setting))
