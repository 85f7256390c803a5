"""The record's figures, from what was measured. docs/method.md defines each."""

from collections.abc import Sequence
from dataclasses import dataclass

from aebench.record import Cycles, Glitch, Metrics, Power, SearchPoint
from aebench.targets.asic.netlist.area import Area
from aebench.targets.asic.timing.paths import Timing

COMPARISON_MHZ = 10.0


@dataclass(frozen=True)
class Measurements:
    area: Area
    gate_equivalent_um2: float
    timing: Timing
    clock_period_ns: float
    block_bits: int
    cycles: Cycles
    sustained_bytes: int
    power: Power
    power_interval_mw: tuple[float, float] | None
    glitch: Glitch | None
    workload_cycles: int
    workload_bits: int
    synthesis_points: Sequence[SearchPoint]
    die_area_um2: float | None = None
    core_area_um2: float | None = None
    slow_period_ns: float | None = None


def figures(m: Measurements) -> Metrics:
    area_kge = m.area.area_um2 / m.gate_equivalent_um2 / 1000
    fmax_mhz, clock_mhz = 1000 / m.timing.period_ns, 1000 / m.clock_period_ns
    bits_per_cycle = m.block_bits / m.cycles.encrypt_per_block
    tap = m.timing.period_ns * m.cycles.encrypt_per_block * area_kge
    power_mw = m.power.total_mw
    registers_ns = m.timing.register_period_ns
    return Metrics(
        area_um2=m.area.area_um2,
        area_kge=area_kge,
        fmax_mhz=fmax_mhz,
        clock_mhz=clock_mhz,
        block_bits=m.block_bits,
        cycles_per_block=m.cycles.encrypt_per_block,
        throughput_mbps=bits_per_cycle * fmax_mhz,
        throughput_at_clock_mbps=bits_per_cycle * clock_mhz,
        tap_ns_kge=tap,
        power_mw=power_mw,
        power_zero_delay_mw=power_mw,
        mbps_per_mw=bits_per_cycle * clock_mhz / power_mw,
        energy_pj_per_bit=power_mw * m.workload_cycles * m.clock_period_ns / m.workload_bits,
        tap_per_bit_ns_kge=tap / m.block_bits,
        throughput_sustained_mbps=8 * m.sustained_bytes * fmax_mhz / m.cycles.sustained_per_message,
        throughput_by_bytes_mbps={
            operation.message_bytes: 8 * operation.message_bytes * fmax_mhz / operation.cycles
            for operation in m.cycles.operations
            if operation.direction == "encryption" and operation.message_bytes
        },
        power_10mhz_mw=m.power.dynamic_mw * COMPARISON_MHZ / clock_mhz + m.power.leakage_mw,
        power=m.power,
        power_interval_mw=m.power_interval_mw,
        glitch=m.glitch,
        cycles=m.cycles,
        cells=m.area.cells,
        flip_flops=m.area.flip_flops,
        die_area_um2=m.die_area_um2,
        utilisation=m.area.area_um2 / m.core_area_um2 if m.core_area_um2 else None,
        fmax_register_mhz=1000 / registers_ns if registers_ns else None,
        fmax_slow_mhz=1000 / m.slow_period_ns if m.slow_period_ns else None,
        critical_path=m.timing.critical_path,
        synthesis_points=tuple(m.synthesis_points),
    )
