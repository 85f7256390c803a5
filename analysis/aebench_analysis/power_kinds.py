"""Which kind of power, with glitches or without, a set of entries is shown in.

A column, a figure or a verdict holds one kind only.
"""

from collections.abc import Sequence
from dataclasses import replace

from aebench_analysis import quantities as q
from aebench_analysis.entries import Entry
from aebench_analysis.quantities import LONG_MESSAGES, Basis, Quantity

_ZERO_DELAY_KEYS = {
    q.POWER: "power_zero_delay_mw",
    q.THROUGHPUT_PER_POWER: "mbps_per_zero_delay_mw",
    q.ENERGY: "energy_zero_delay_pj_per_bit",
}


def kinds(
    entries: Sequence[Entry], quantity: Quantity = q.POWER, basis: Basis = LONG_MESSAGES
) -> list[Basis]:
    """With glitches if any entry has that figure; then without, if any has only that one."""
    if not quantity.power_exponent:
        return [basis]
    glitching, plain = replace(basis, glitch=True), replace(basis, glitch=False)
    lacking = [entry for entry in entries if not entry.spread(quantity, glitching)]
    found = [glitching] if len(lacking) < len(entries) else []
    if any(entry.spread(quantity, plain) for entry in lacking):
        found.append(plain)
    return found or [glitching]


def leading(entries: Sequence[Entry], basis: Basis = LONG_MESSAGES) -> Basis:
    """With glitches, unless no entry has them."""
    return kinds(entries, q.POWER, basis)[0]


def common(entries: Sequence[Entry], basis: Basis = LONG_MESSAGES) -> Basis:
    """With glitches, unless that would leave an entry out."""
    return kinds(entries, q.POWER, basis)[-1]


def labelled_fields(entry: Entry, basis: Basis) -> dict[str, object]:
    """For CSV and JSON: the kind of the row's other figures, and those without glitches."""
    activity = "delays" if basis.glitch else "zero-delay"
    plain = replace(basis, glitch=False)
    figures = {key: entry.value(quantity, plain) for quantity, key in _ZERO_DELAY_KEYS.items()}
    return {"activity": activity if entry.spread(q.POWER, basis) else None, **figures}


def sentence(bases: Sequence[Basis]) -> str:
    """For the caption of a table whose columns are of these kinds."""
    if not bases[0].glitch:
        return "Power and energy are without glitches, and so too low, most of all for deep logic."
    if len(bases) == 1:
        return "Power and energy are with glitches."
    return (
        "Power and energy are with glitches unless the column says otherwise, as some records have"
        " none. Do not compare the two kinds."
    )
