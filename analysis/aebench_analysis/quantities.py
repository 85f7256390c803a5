"""What can be tabulated, plotted and compared: each quantity, and how it is read from a record."""

from collections.abc import Callable
from dataclasses import dataclass

from aebench.record import Metrics


@dataclass(frozen=True)
class Basis:
    """The traffic that rates are taken on, long messages by default, and the kind of power."""

    workload: str | None = None
    message_bytes: int | None = None
    glitch: bool = False


LONG_MESSAGES = Basis()


@dataclass(frozen=True)
class Quantity:
    key: str
    name: str
    unit: str
    read: Callable[[Metrics, Basis], float | None]
    higher_is_better: bool = False
    power_exponent: int = 0  # 1 if it grows with power, -1 if it falls.

    @property
    def label(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit else self.name

    def of(self, metrics: Metrics, basis: Basis = LONG_MESSAGES) -> float | None:
        """None if the record lacks what the basis asks for."""
        value = self.read(metrics, basis)
        if value is None or not (basis.glitch and self.power_exponent):
            return value
        return value * metrics.glitch.ratio**self.power_exponent if metrics.glitch else None


def _bits_per_cycle(m: Metrics, basis: Basis) -> float | None:
    """Message bits over all cycles: AD costs time and earns nothing."""
    if basis.workload is not None:
        load = m.cycles.workloads.get(basis.workload)
        return 8 * load.messages * load.message_bytes / load.cycles if load else None
    if basis.message_bytes is not None:
        mbps = m.throughput_by_bytes_mbps.get(basis.message_bytes)
        return mbps / m.fmax_mhz if mbps else None
    return m.block_bits / m.cycles_per_block


def _rate(formula: Callable[[Metrics, float], float]) -> Callable[[Metrics, Basis], float | None]:
    def read(m: Metrics, basis: Basis) -> float | None:
        bits = _bits_per_cycle(m, basis)
        return formula(m, bits) if bits else None

    return read


def _workload_cycles(m: Metrics, basis: Basis) -> float | None:
    load = m.cycles.workloads.get(basis.workload or "")
    return load.cycles if load else None


AREA = Quantity("area_kge", "Area", "kGE", lambda m, _: m.area_kge)
FMAX = Quantity("fmax_mhz", "Fmax", "MHz", lambda m, _: m.fmax_mhz, True)
PERIOD = Quantity("period_ns", "Least period", "ns", lambda m, _: 1000 / m.fmax_mhz)
BLOCK = Quantity("block_bits", "Block", "bits", lambda m, _: m.block_bits, True)
CYCLES = Quantity("cycles_per_block", "Cycles per block", "", lambda m, _: m.cycles_per_block)
CYCLES_PER_BYTE = Quantity("cycles_per_byte", "Cycles per byte", "", _rate(lambda _, b: 8 / b))
WORKLOAD_CYCLES = Quantity("workload_cycles", "Cycles", "", _workload_cycles)
TAP = Quantity("tap_ns_kge", "TAP", "ns·kGE", lambda m, _: m.tap_ns_kge)
TAP_PER_BIT = Quantity(
    "tap_per_bit_ns_kge", "TAP per bit", "ns·kGE", lambda m, _: m.tap_per_bit_ns_kge
)
THROUGHPUT_AT_FMAX = Quantity(
    "throughput_mbps", "Throughput at Fmax", "Mbps", _rate(lambda m, b: b * m.fmax_mhz), True
)
THROUGHPUT = Quantity(
    "throughput_at_clock_mbps", "Throughput", "Mbps", _rate(lambda m, b: b * m.clock_mhz), True
)
THROUGHPUT_PER_AREA = Quantity(
    "mbps_per_kge",
    "Throughput per area",
    "Mbps/kGE",
    _rate(lambda m, b: b * m.clock_mhz / m.area_kge),
    True,
)
POWER = Quantity("power_mw", "Power", "mW", lambda m, _: m.power_mw, power_exponent=1)
# Glitches scale only the dynamic part, whose share here is not that of the operating point.
POWER_10MHZ = Quantity(
    "power_10mhz_mw",
    "Power at 10 MHz",
    "mW",
    lambda m, basis: None if basis.glitch else m.power_10mhz_mw,
    power_exponent=1,
)
THROUGHPUT_PER_POWER = Quantity(
    "mbps_per_mw", "Throughput per power", "Mbps/mW", lambda m, _: m.mbps_per_mw, True, -1
)
ENERGY = Quantity(
    "energy_pj_per_bit", "Energy", "pJ/bit", lambda m, _: m.energy_pj_per_bit, power_exponent=1
)

POWER_PARTS = (
    Quantity("clock_mw", "Clock", "mW", lambda m, _: m.power.clock_mw),
    Quantity("sequential_mw", "Sequential", "mW", lambda m, _: m.power.sequential_mw),
    Quantity("combinational_mw", "Combinational", "mW", lambda m, _: m.power.combinational_mw),
)

QUANTITIES = {
    quantity.key: quantity
    for quantity in (
        AREA,
        FMAX,
        PERIOD,
        BLOCK,
        CYCLES,
        CYCLES_PER_BYTE,
        WORKLOAD_CYCLES,
        TAP,
        TAP_PER_BIT,
        THROUGHPUT_AT_FMAX,
        THROUGHPUT,
        THROUGHPUT_PER_AREA,
        POWER,
        POWER_10MHZ,
        THROUGHPUT_PER_POWER,
        ENERGY,
    )
}
