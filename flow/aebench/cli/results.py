"""Records, as the terminal shows them."""

from collections.abc import Iterator, Mapping, Sequence

from rich.table import Table
from rich.text import Text

from aebench.cli.display import describe_cycles, out, show_notes
from aebench.record import Checks, Module, Record
from aebench_analysis.modules import largest_modules

_ABSENT = "–"
_MODULES = 6


def show_record(label: str, record: Record) -> None:
    m = record.metrics
    assert m
    out.print(f"{label} ({record.tech}, {record.stage})", style="bold")
    for name, text in _lines(record):
        out.print(f"  {name:<12}{text}")
    out.print(f"  {describe_cycles(m.cycles, m.block_bits)}")
    _show_modules(m.modules or ())
    if record.waived:
        failed = ", ".join(record.waived)
        out.print(f"  {'Waived':<12}this core FAILS the tests of: {failed}", style="bold red")
    show_notes(record.checks.notes if record.checks else ())


def _show_modules(modules: Sequence[Module]) -> None:
    rows = largest_modules(modules, _MODULES)
    area_um2, power_mw = sum(m.area_um2 for m in modules), sum(m.power_mw for m in modules)
    width = max((len(row.name) for row in rows), default=0)
    for index, row in enumerate(rows):
        out.print(
            f"  {'' if index else 'Modules':<12}{row.name:<{width}}"
            f"{row.area_um2:>9,.0f} µm²{row.area_um2 / area_um2:>7.1%}"
            f"{_figure(row.power_mw):>11} mW{row.power_mw / power_mw:>7.1%}"
        )


def _lines(record: Record) -> Iterator[tuple[str, str]]:
    """One for each figure that the record has."""
    m, checks, cost = record.metrics, record.checks, record.cost
    assert m
    assert checks
    assert cost
    counts = {
        "flip-flops": m.flip_flops,
        "latches": m.latches or None,
        "block RAMs": m.block_rams,
        "slices": m.slices,
    }
    parts = [f"{m.area_um2:,.0f} µm²"] if m.area_um2 else []
    parts += [f"{count} {name}" for name, count in counts.items() if count is not None]
    yield "Area", f"{_figure(cost.value)} {cost.unit}" + f" ({', '.join(parts)})" * bool(parts)
    if m.fmax_mhz:
        ends = f" ({path[0].pin} to {path[-1].pin})" if (path := m.critical_path) else ""
        yield "Fmax", f"{_figure(m.fmax_mhz)} MHz{ends}"
    if m.tap_ns_kge:
        yield "TAP", f"{_figure(m.tap_ns_kge)} ns·kGE"
    if m.throughput_mbps:
        yield "Throughput", f"{_figure(m.throughput_mbps)} Mbps at Fmax"
        if m.luts:
            yield "Per LUT", f"{_figure(m.throughput_mbps / m.luts)} Mbps"
    if m.power_mw:
        kind = _kind(record.with_glitches)
        yield "Power", f"{_figure(m.power_mw)} mW at {_figure(m.clock_mhz)} MHz, {kind}"
        if record.with_glitches and m.power_zero_delay_mw:
            yield "Zero delay", f"{_figure(m.power_zero_delay_mw)} mW without glitches"
            if m.glitch and m.glitch.precision is not None:
                yield "Glitches", f"{m.glitch.ratio:.2f} times that, ±{m.glitch.precision:.1%}"
        energy = _figure(m.energy_pj_per_bit)
        yield "Efficiency", f"{_figure(m.mbps_per_mw)} Mbps/mW ({energy} pJ/bit)"
    if part := m.accelerator:
        yield "Accelerator", f"{part.luts} LUTs ({part.flip_flops} flip-flops) when mapped alone"
    if software := m.software_cycles:
        per_block = software.encrypt_per_block
        slower = per_block / m.cycles_per_block
        yield "Software", f"{_figure(per_block)} cycles per block alone, {slower:.1f} times as many"
    if m.shares and m.shares > 1:
        bits = m.random_bits_per_bit
        use = f", {_figure(bits)} random bits per message bit" if bits else ""
        yield "Masking", f"{m.shares} shares{use}"
    if checks.not_counted:
        parts = [f"two-pass {part}" if part == "FIFO" else part for part in checks.not_counted]
        yield "Not counted", f"the {' and the '.join(parts)}"
    if corners := checks.corners:
        others = " and ".join(str(corner) for role, corner in corners.items() if role != "typical")
        yield "Corner", f"{corners['typical']}" + f"; also timed in {others}" * bool(others)
    yield "Checks", ", ".join(_checks(checks))
    if record.source:
        yield "Source", str(record.source)


def show_table(records: Mapping[str, Record | None]) -> None:
    """Power is with glitches only if that is what every record gives first."""
    good = {label: record for label, record in records.items() if record and record.metrics}
    glitch = all(record.with_glitches for record in good.values())
    rows = {label: _row(record, glitch) for label, record in good.items()}
    headings = dict.fromkeys(h for row in rows.values() for h in row)
    shown = [h for h in headings if any(row.get(h) is not None for row in rows.values())]
    table = Table(box=None)
    table.add_column("Design", overflow="fold")
    for heading in shown or ["Result"]:
        table.add_column(heading, justify="right", no_wrap=True)
    for label, record in records.items():
        lack = "failed" if record else "no record"
        cells = [_figure(rows[label].get(h)) for h in shown] if label in rows else [lack]
        table.add_row(Text(label + " *" * bool(record and record.caveats)), *cells)
    out.print()
    out.print(table, soft_wrap=False)
    if "mW" in shown:
        out.print(f"Power is {_kind(glitch)}.")
    for label, record in good.items():
        if record.caveats:
            style = "bold red" if record.waived else None
            out.print(f"* {label}: {', '.join(record.caveats)}", style=style)


def _kind(glitch: bool) -> str:
    return "with glitches" if glitch else "without glitches"


def _row(record: Record, glitch: bool) -> dict[str, float | None]:
    m, cost, factor = record.metrics, record.cost, record.power_factor(glitch=glitch)
    assert m
    assert cost
    row: dict[str, float | None] = {cost.unit: cost.value}
    if cost.unit == "LUTs":
        row |= {"Flip-flops": m.flip_flops, "Block RAMs": m.block_rams, "Slices": m.slices}
    return row | {
        "MHz": m.fmax_mhz,
        "TAP": m.tap_ns_kge,
        "Mbps": m.throughput_mbps,
        "mW": m.power_mw * factor if m.power_mw and factor else None,
        "Mbps/mW": m.mbps_per_mw / factor if m.mbps_per_mw and factor else None,
    }


def _checks(checks: Checks) -> list[str]:
    parts = ["proved equivalent"] * (checks.equivalence == "proved")
    parts += ["not proved, as it has block RAM"] * (checks.equivalence == "simulated")
    parts.append(f"{checks.netlist_vectors} vectors")
    if (checks.slew_violations, checks.capacitance_violations) == (0, 0):
        parts.append("library limits kept")
    if checks.total_pins is not None:
        parts.append(f"{checks.annotated_pins} of {checks.total_pins} pins annotated")
    if checks.hold_slack_ns is not None:
        parts.append(f"hold slack {checks.hold_slack_ns:.3f} ns")
    if checks.lvs:
        parts += [
            f"DRC {checks.drc_errors}",
            f"antenna {checks.antenna_violations}",
            f"LVS {checks.lvs}",
        ]
    return parts


def _figure(value: float | None) -> str:
    """Four significant digits, counts as they are, and no exponent for large values."""
    if value is None:
        return _ABSENT
    return f"{value:.0f}" if value >= 1000 or isinstance(value, int) else f"{value:#.4g}"
