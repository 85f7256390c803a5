"""The regression gate: new records against those of a baseline."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from statistics import median
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from aebench.record import Record, RecordError
from aebench_analysis import quantities as q
from aebench_analysis.entries import Entry, Setting, cause
from aebench_analysis.formats import sheet_markdown
from aebench_analysis.methods import differences
from aebench_analysis.results import Results
from aebench_analysis.sheets import ABSENT, Cell, Column, Row, Sheet, digits, percent

Percent = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Outcome = Literal["ok", "regressed", "failed", "missing", "mixed", "fixed", "new"]
Reading = Mapping[str, float | None]  # By unit.

_TWO_CORES = "on one side it is the built-in design, and on the other a core of that name"


class Limits(BaseModel):
    """How much worse each figure may get."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    area_percent: Percent
    fmax_percent: Percent
    cycles_percent: Percent
    power_percent: Percent


def _sizes(record: Record) -> Reading:
    m, cost = record.metrics, record.cost
    assert m
    assert cost
    if cost.unit == "kGE":
        return {cost.unit: cost.value, "µm²": m.area_um2}
    return {cost.unit: cost.value, "flip-flops": m.flip_flops, "block RAMs": m.block_rams}


def _powers(record: Record) -> Reading:
    """In the record's own kind."""
    basis = q.Basis(glitch=record.with_glitches)
    return {f"mW {basis.kind}": q.POWER.of(record, basis)}


def _cycle_counts(record: Record) -> Reading:
    """Every count of the record, under a name that says what it counts."""
    m = record.metrics
    assert m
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
    read: Callable[[Record], Reading]
    worse: int = 1  # The sign of a change for the worse.


_POWER = _Gate("Power", lambda x: x.power_percent, _powers)
_GATES = (
    _Gate("Area", lambda x: x.area_percent, _sizes),
    _Gate("Fmax", lambda x: x.fmax_percent, lambda r: {"MHz": q.FMAX.of(r)}, worse=-1),
    _Gate("Cycles", lambda x: x.cycles_percent, _cycle_counts),
    _POWER,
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
    power_left_out: bool = False  # One side has glitches, and the other has not.
    caveats: tuple[str, ...] = ()  # Those of the new records.

    @property
    def passed(self) -> bool:
        return self.outcome in ("ok", "fixed", "new")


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
        unlike = sum(finding.power_left_out for finding in gated)
        power = f" Power was left out for {unlike}." if unlike else ""
        if bad:
            return f"FAILED: {bad} of {len(gated)} regressed, failed or are missing.{power}"
        return f"Passed: {len(gated)} of {len(gated)} are within the limits.{power}"

    def sheet(self) -> Sheet:
        limits = ", ".join(f"{gate.name} {gate.limit(self.limits):g}%" for gate in _GATES)
        columns = (Column(gate.name) for gate in _GATES)
        remarks = (f"{f.design} ({f.setting}): {r}" for f in self.findings for r in f.remarks)
        return Sheet(
            "changes",
            f"Changes from the baseline. Limits: {limits}."
            " Power is with glitches unless it says otherwise.",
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
    _refuse_overwritten(base, new)
    gated = [entry for entry in base.entries if only is None or entry.design in only]
    gated = [entry for entry in gated if not entry.sweep or entry.sweep.point]  # No failed trials.
    fresh = [entry for entry in new.entries if only is None or entry.design in only]
    if not gated:
        what = "no records" if only is None else f"no record of {', '.join(only)}"
        raise RecordError(f"the baseline has {what}, so there is nothing to compare.")
    if only is not None:
        benched = {entry.setting for entry in fresh or new.entries if not entry.sweep}
        benched |= {replace(s, clock_mhz=clock) for s in benched for clock in clocks_mhz}
        swept = {entry.home for entry in fresh if entry.sweep}
        clocks = {(entry.key, entry.setting) for entry in fresh}

        def is_covered(entry: Entry) -> bool:
            by_sweep = entry.home in swept if entry.sweep else (entry.key, entry.setting) in clocks
            return by_sweep or entry.setting in benched

        # If the two have no setting in common, all is missing: the gate is never empty.
        gated = list(filter(is_covered, gated)) or gated

    pairs = [(entry, _counterpart(entry, new)) for entry in gated]
    findings = [replace(_finding(old, now, limits), caveats=now.caveats) for old, now in pairs]
    paired = {(now.key, now.setting) for _, now in pairs if now.records}
    findings += [
        Finding(
            entry.design,
            entry.setting,
            "new",
            remarks=(*_failures(entry), *_namesake(base, entry)),
            caveats=entry.caveats,
        )
        for entry in fresh
        if (entry.key, entry.setting) not in paired
    ]
    findings.sort(key=lambda finding: (finding.setting.order, finding.design))

    notices = [f"In the baseline: {notice}" for notice in base.notices]
    notices += [*new.notices, *_stale(fresh)]
    if unseen := sorted(set(only or ()) - {finding.design for finding in findings}):
        notices.append(f"Neither side has a record here of {', '.join(unseen)}.")
    if any(finding.power_left_out for finding in findings):
        notices.append(
            "Power is left out where one side's power_mw has glitches and the other's has not. To"
            " gate it, make the baseline again as you make the new records. The power_mw of schema"
            " 1 never has glitches."
        )
    unlike = {d for old, now in pairs for d in differences(old.records, now.records)}
    if versions := sorted(d for d in unlike if "→" in d):
        notices.append(f"Tool versions differ: {', '.join(versions)}.")
    if others := sorted(unlike - set(versions)):
        notices.append(f"The method differs in its {', '.join(others)}.")
    return Comparison(tuple(findings), limits, tuple(notices))


def _counterpart(old: Entry, new: Results) -> Entry:
    """An edit moves a sweep's clocks, so a point may be known only by its place in the sweep."""
    same = new.counterpart(old, old.setting)
    if same.records or (place := _place(old)) is None:
        return same
    points = [e for e in new.entries if (e.key, e.home) == (old.key, old.home) and e.sweep]
    alike = [point for point in points if _place(point) == place]
    if points and not alike and place == 1:  # A sweep may end at the default point.
        alike = [default for default in [new.counterpart(old, old.home)] if default.records]
    seeds = {record.seed for record in old.records}
    return max(alike, key=lambda e: len(seeds & {r.seed for r in e.records}), default=same)


def _place(entry: Entry) -> Fraction | None:
    """From 0 for a sweep's least area to 1 for its highest clock."""
    sweep = entry.sweep
    return Fraction(sweep.point - 1, max(1, sweep.points - 1)) if sweep and sweep.point else None


def _refuse_overwritten(base: Results, new: Results) -> None:
    """A skipped file that has a record's name would take a design or a seed out of the gate."""
    designs = {entry.design for entry in (*base.entries, *new.entries)}
    for side, results in {"the baseline": base, "the new records": new}.items():
        for path in results.skipped:
            if path.stem.partition("+")[0] in designs:
                raise RecordError(f"{path} in {side} has a record's name, but is not a record.")


def _stale(entries: Sequence[Entry]) -> Iterator[str]:
    found: dict[tuple[Setting, tuple[str, ...]], list[str]] = {}
    for entry in (entry for entry in entries if entry.stale):
        found.setdefault((entry.setting, entry.stale), []).append(entry.design)
    for (setting, reasons), designs in found.items():
        yield (
            f"Stale among the new records ({setting}): {', '.join(designs)}."
            f" Changed since: {', '.join(reasons)}."
        )


def _failures(entry: Entry) -> tuple[str, ...]:
    failed = (record for record in (*entry.records, *entry.left_out) if not record.metrics)
    return tuple(f"seed {record.seed} failed: {cause(record)}" for record in failed)


def _namesake(base: Results, now: Entry) -> Iterator[str]:
    old = base.entry(now.design, now.setting)
    if {old.built_in, now.built_in} == {True, False}:
        yield _TWO_CORES


def _finding(old: Entry, now: Entry, limits: Limits) -> Finding:
    if not now.records:
        return Finding(old.design, old.setting, "missing")
    if failures := _failures(now):
        return Finding(old.design, old.setting, "failed", remarks=failures)
    # No record tells which of them is the present design, so a part of them cannot pass for all.
    if now.left_out or (not old.metrics and any(record.metrics for record in old.left_out)):
        side = "the new records" if now.left_out else "the baseline's records"
        remark = f"{side} are not all of one RTL and method; rerun or remove the older ones"
        return Finding(old.design, old.setting, "mixed", remarks=(remark,))
    if not old.metrics:
        return Finding(old.design, old.setting, "fixed")

    remarks = [_TWO_CORES] if {old.built_in, now.built_in} == {True, False} else []
    if old.setting != now.setting:
        remarks.append(f"this point of its sweep has moved to {now.setting.point}")
    if old.interface != now.interface:
        remarks.append(f"the interface changed from {old.interface} to {now.interface}")
    seeds = {r.seed for r in old.records if r.metrics} & {r.seed for r in now.records}
    if not seeds:
        remarks.append("no seed is on both sides, so the changes hold the noise of seeds")
    before, after = (
        [r for r in entry.records if r.metrics and (r.seed in seeds or not seeds)]
        for entry in (old, now)
    )
    changes, lost, left_out = [], False, False
    for gate in _GATES:
        sides = _of_one_kind(before, after) if gate is _POWER else (before, after)
        if sides and (change := _change(gate, *sides, limits)):
            changes.append(change)
        elif not sides and _recorded(gate, before) and _recorded(gate, after):
            left_out = True
        elif _recorded(gate, before):
            lost = True
            remarks.append(f"{gate.name} has no new figure that is like the baseline's")
        elif _recorded(gate, after):
            remarks.append(f"{gate.name} is not gated, since the baseline has no figure")
    worse = [change for change in changes if change.regressed]
    remarks += [f"{c.figure} went from {digits(c.base)} to {digits(c.new)} {c.unit}" for c in worse]
    failing = [test for test in now.waived if test not in old.waived]
    remarks += [f"it now fails the waived test of {test}" for test in failing]
    remarks += [f"it no longer fails the test of {t}" for t in old.waived if t not in now.waived]
    if old.shares != now.shares:
        remarks.append(f"its shares went from {old.shares} to {now.shares}")
    outside = [part for part in now.not_counted if part not in old.not_counted]
    remarks += [f"it now needs a {part}, which is not counted" for part in outside]
    if old.source != now.source:
        remarks.append(f"its source was {old.source or 'none'}, and is {now.source or 'none'}")
    outcome: Outcome = "regressed" if worse or failing else "missing" if lost else "ok"
    return Finding(old.design, old.setting, outcome, tuple(changes), tuple(remarks), left_out)


def _of_one_kind(
    before: Sequence[Record], after: Sequence[Record]
) -> tuple[Sequence[Record], Sequence[Record]] | None:
    """The seeds with glitches if both sides have some, or else those without."""
    for glitch in (True, False):
        old, new = ([r for r in side if r.with_glitches == glitch] for side in (before, after))
        if old and new:
            return old, new
    return None


def _figures(gate: _Gate, record: Record) -> dict[str, float]:
    return {unit: value for unit, value in gate.read(record).items() if value is not None}


def _recorded(gate: _Gate, records: Sequence[Record]) -> bool:
    return any(_figures(gate, record) for record in records)


def _change(
    gate: _Gate, before: Sequence[Record], after: Sequence[Record], limits: Limits
) -> Change | None:
    """The gate's figure that got worst or, if none got worse, that which got best."""
    old, new = ([_figures(gate, record) for record in side] for side in (before, after))
    changes = [
        Change(gate.name, unit, median(r[unit] for r in old), median(r[unit] for r in new), False)
        for unit in old[0]
        if all(unit in reading for reading in old + new)
    ]
    if not changes:
        return None

    def worsening(change: Change) -> float:
        return round(100 * gate.worse * (change.ratio - 1), 6)

    worst = max(changes, key=worsening)
    if worsening(worst) <= 0:
        return min(changes, key=worsening)
    return replace(worst, regressed=worsening(worst) > gate.limit(limits))


def _cell(change: Change | None) -> Cell:
    if change is None:
        return Cell(ABSENT)
    kind = q.WITHOUT_GLITCHES.kind
    detail = kind if change.unit.endswith(kind) else ""
    if change.new == change.base:
        return Cell("0%", detail=detail)
    text = percent(change.ratio) if change.base else f"+{digits(change.new)}"
    return Cell(text, detail=detail, tone="bad" if change.regressed else "")


def _row(finding: Finding) -> Row:
    changes = {change.figure: change for change in finding.changes}
    result = Cell(
        finding.outcome, detail=", ".join(finding.caveats), tone="" if finding.passed else "bad"
    )
    figures = {gate: _cell(changes.get(gate.name)) for gate in _GATES}
    if finding.power_left_out:
        figures[_POWER] = Cell("left out", tone="unsure")
    return Row((Cell(finding.design), *figures.values(), result), group=str(finding.setting))
