"""Records, as the terminal shows them."""

from collections.abc import Mapping

from rich.table import Table
from rich.text import Text

from aebench.cli.display import describe_cycles, out
from aebench.record import Checks, Metrics, Record

_HEADINGS = ("kGE", "MHz", "TAP", "Mbps", "mW", "Mbps/mW")


def show_record(label: str, record: Record) -> None:
    m, checks = record.metrics, record.checks
    assert m
    assert checks
    path = m.critical_path
    rows = {
        "Area": f"{_figure(m.area_kge)} kGE ({m.area_um2:,.0f} µm², {m.flip_flops} flip-flops)",
        "Fmax": f"{_figure(m.fmax_mhz)} MHz ({path[0].pin} to {path[-1].pin})",
        "TAP": f"{_figure(m.tap_ns_kge)} ns·kGE",
        "Throughput": f"{_figure(m.throughput_mbps)} Mbps at Fmax",
        "Power": f"{_figure(m.power_mw)} mW at {_figure(m.clock_mhz)} MHz, without glitches",
        "Glitches": m.glitch
        and f"{_figure(m.glitch.power_mw)} mW with gate delays ({m.glitch.ratio:.2f}×)",
        "Efficiency": f"{_figure(m.mbps_per_mw)} Mbps/mW ({_figure(m.energy_pj_per_bit)} pJ/bit)",
        "Checks": ", ".join(_checks(checks)),
    }
    out.print(f"{label} ({record.tech}, {record.stage})", style="bold")
    for name, text in rows.items():
        if text:
            out.print(f"  {name:<12}{text}")
    out.print(f"  {describe_cycles(m.cycles, m.block_bits)}")


def show_table(records: Mapping[str, Record | None]) -> None:
    table = Table(box=None)
    table.add_column("Design", overflow="fold")
    for heading in _HEADINGS:
        table.add_column(heading, justify="right", no_wrap=True)
    for label, record in records.items():
        lack = "failed" if record else "no record"
        table.add_row(Text(label), *(_row(record.metrics) if record and record.metrics else [lack]))
    out.print()
    out.print(table, soft_wrap=False)


def _row(m: Metrics) -> list[str]:
    values = m.area_kge, m.fmax_mhz, m.tap_ns_kge, m.throughput_mbps, m.power_mw, m.mbps_per_mw
    return [_figure(value) for value in values]


def _checks(checks: Checks) -> list[str]:
    parts = [f"{checks.netlist_vectors} vectors"]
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


def _figure(value: float) -> str:
    """Four significant digits, and no exponent for large values."""
    return f"{value:.0f}" if value >= 1000 else f"{value:#.4g}"
