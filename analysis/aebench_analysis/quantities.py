"""What can be tabulated, plotted and compared: each quantity, and how it is read from a record."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from aebench.record import COMPARISON_MHZ, CostUnit, Metrics, Record
from aebench_analysis.noise import ASIC, FPGA, Noise, Source


@dataclass(frozen=True)
class Basis:
    """The traffic that rates are taken on, long messages by default, and the kind of power."""

    workload: str | None = None
    message_bytes: int | None = None
    glitch: bool = True

    @property
    def kind(self) -> str:
        return "with glitches" if self.glitch else "without glitches"


LONG_MESSAGES = Basis()
WITHOUT_GLITCHES = Basis(glitch=False)
MESSAGE_BYTES = (16, 64, 1536)  # The lengths at which whole operations are timed.


@dataclass(frozen=True)
class Quantity:
    key: str
    name: str
    unit: str
    read: Callable[[Metrics, Basis], float | None]
    higher_is_better: bool = False
    power_exponent: int = 0  # 1 if it grows with power, -1 if it falls.
    # Its value from the metrics, for a power of so many times the recorded one. By default it
    # follows `power_exponent`.
    rescaled: Callable[[Metrics, float], float | None] | None = None
    sources: tuple[Source, ...] = ()  # Of its noise.
    at_clock: bool = False  # A rate at the operating point, which a requested clock fixes.

    @property
    def needs_clock(self) -> bool:
        return self.at_clock or Source.CLOCK in self.sources

    @property
    def label(self) -> str:
        return self.label_on(LONG_MESSAGES)

    def name_on(self, basis: Basis) -> str:
        """A figure without glitches says so."""
        plain = self.power_exponent and not basis.glitch
        return f"{self.name} {basis.kind}" if plain else self.name

    def label_on(self, basis: Basis) -> str:
        return f"{self.name_on(basis)} ({self.unit})" if self.unit else self.name_on(basis)

    def noise(self, noise: Noise, requested_clock_mhz: float | None) -> float:
        """The ratio by which two seeds of one design may differ."""
        sources, at_fmax = [*self.sources], self.at_clock and requested_clock_mhz is None
        if self.power_exponent:
            sources.append(Source.POWER if at_fmax else Source.ENERGY)
        elif at_fmax:
            sources.append(Source.CLOCK)
        return noise.ratio(sources)

    def of(self, record: Record, basis: Basis = LONG_MESSAGES) -> float | None:
        """None if the record lacks the figure, or what the basis asks for."""
        m = record.metrics
        if m is None:
            return None
        if m.clock_mhz is None and m.fmax_mhz:
            m = m.model_copy(update={"clock_mhz": record.requested_clock_mhz or m.fmax_mhz})
        value = self.read(m, basis)
        if value is None or not self.power_exponent or basis.glitch == record.with_glitches:
            return value
        factor = record.power_factor(glitch=basis.glitch)
        if not factor:
            return None
        return self.rescaled(m, factor) if self.rescaled else value * factor**self.power_exponent


def _times(one: float | None, other: float | None) -> float | None:
    return one * other if one and other else None


def _over(above: float | None, below: float | None) -> float | None:
    return above / below if above and below else None


def bits_per_cycle_by_bytes(m: Metrics) -> dict[int, float]:
    """For each length of message whose whole encryption was timed."""
    if m.throughput_by_bytes_mbps and m.fmax_mhz:
        return {size: mbps / m.fmax_mhz for size, mbps in m.throughput_by_bytes_mbps.items()}
    return {
        op.message_bytes: 8 * op.message_bytes / op.cycles
        for op in m.cycles.operations
        if op.direction == "encryption" and op.message_bytes and not op.ad_bytes
    }


def _bits_per_cycle(m: Metrics, basis: Basis) -> float | None:
    """Message bits over all cycles: AD costs time and earns nothing."""
    if basis.workload is not None:
        load = m.cycles.workloads.get(basis.workload)
        return 8 * load.messages * load.message_bytes / load.cycles if load else None
    if basis.message_bytes is not None:
        return bits_per_cycle_by_bytes(m).get(basis.message_bytes)
    return m.block_bits / m.cycles_per_block


def _mbps(m: Metrics, basis: Basis) -> float | None:
    return _times(_bits_per_cycle(m, basis), m.clock_mhz)


def _decryption_mbps(m: Metrics, basis: Basis) -> float | None:
    whole = {
        op.message_bytes: op.cycles
        for op in m.cycles.operations
        if op.direction == "decryption" and not op.ad_bytes
    }
    return _plain_mbps(m, basis, m.cycles.decrypt_per_block, whole)


def _ad_mbps(m: Metrics, basis: Basis) -> float | None:
    whole = {
        op.ad_bytes: op.cycles
        for op in m.cycles.operations
        if op.direction == "encryption" and not op.message_bytes
    }
    return _plain_mbps(m, basis, m.cycles.ad_per_block, whole)


def _plain_mbps(
    m: Metrics, basis: Basis, per_block: float | None, cycles_by_bytes: Mapping[int, int]
) -> float | None:
    """Of input that is all of one kind, which a workload is not."""
    if basis.workload is not None:
        return None
    if size := basis.message_bytes:
        return _times(_over(8 * size, cycles_by_bytes.get(size)), m.clock_mhz)
    return _times(_over(m.block_bits, per_block), m.clock_mhz)


def _tap_ns_luts(m: Metrics, basis: Basis) -> float | None:
    return _over(_times(1000 * m.cycles_per_block, m.luts), m.fmax_mhz)


def _power_part(key: str, name: str) -> Quantity:
    def read(m: Metrics, basis: Basis) -> float | None:
        return float(getattr(m.power, key)) if m.power else None

    # A record does not tell how its glitches are spread over the parts.
    return Quantity(key, name, "mW", read, power_exponent=1, rescaled=lambda m, factor: None)


def _rescaled_at_10mhz(m: Metrics, factor: float) -> float | None:
    """Glitches are all dynamic power, so they scale with the clock and leakage does not."""
    if not (m.power_10mhz_mw and m.power_mw and m.clock_mhz):
        return None
    return m.power_10mhz_mw + (factor - 1) * m.power_mw * COMPARISON_MHZ / m.clock_mhz


def _workload_cycles(m: Metrics, basis: Basis) -> float | None:
    load = m.cycles.workloads.get(basis.workload or "")
    return load.cycles if load else None


_AREA, _CLOCK = (Source.AREA,), (Source.CLOCK,)

AREA = Quantity("area_kge", "Area", "kGE", lambda m, _: m.area_kge, sources=_AREA)
FMAX = Quantity("fmax_mhz", "Fmax", "MHz", lambda m, _: m.fmax_mhz, True, sources=_CLOCK)
CLOCK = Quantity("clock_mhz", "Clock", "MHz", lambda m, _: m.clock_mhz, True, at_clock=True)
PERIOD = Quantity(
    "period_ns", "Least period", "ns", lambda m, _: _over(1000, m.fmax_mhz), sources=_CLOCK
)
BLOCK = Quantity("block_bits", "Block", "bits", lambda m, _: m.block_bits, True)
CYCLES = Quantity("cycles_per_block", "Cycles per block", "", lambda m, _: m.cycles_per_block)
CYCLES_PER_BYTE = Quantity(
    "cycles_per_byte", "Cycles per byte", "", lambda m, basis: _over(8, _bits_per_cycle(m, basis))
)
WORKLOAD_CYCLES = Quantity("workload_cycles", "Cycles", "", _workload_cycles)
TAP = Quantity("tap_ns_kge", "TAP", "ns·kGE", lambda m, _: m.tap_ns_kge, sources=_AREA + _CLOCK)
TAP_PER_BIT = Quantity(
    "tap_per_bit_ns_kge",
    "TAP per bit",
    "ns·kGE",
    lambda m, _: m.tap_per_bit_ns_kge,
    sources=_AREA + _CLOCK,
)
THROUGHPUT_AT_FMAX = Quantity(
    "throughput_mbps",
    "Throughput at Fmax",
    "Mbps",
    lambda m, basis: _times(_bits_per_cycle(m, basis), m.fmax_mhz),
    True,
    sources=_CLOCK,
)
THROUGHPUT = Quantity("throughput_at_clock_mbps", "Throughput", "Mbps", _mbps, True, at_clock=True)
THROUGHPUT_DECRYPTION = Quantity(
    "throughput_decryption_mbps",
    "Decryption throughput",
    "Mbps",
    _decryption_mbps,
    True,
    at_clock=True,
)
THROUGHPUT_AD = Quantity(
    "throughput_ad_mbps", "AD throughput", "Mbps", _ad_mbps, True, at_clock=True
)
BY_INPUT = {"Encryption": THROUGHPUT, "Decryption": THROUGHPUT_DECRYPTION, "AD": THROUGHPUT_AD}
THROUGHPUT_PER_AREA = Quantity(
    "mbps_per_kge",
    "Throughput per area",
    "Mbps/kGE",
    lambda m, basis: _over(_mbps(m, basis), m.area_kge),
    True,
    sources=_AREA,
    at_clock=True,
)
POWER = Quantity(
    "power_mw", "Power", "mW", lambda m, _: m.power_mw, power_exponent=1, at_clock=True
)
POWER_10MHZ = Quantity(
    "power_10mhz_mw",
    "Power at 10 MHz",
    "mW",
    lambda m, _: m.power_10mhz_mw,
    power_exponent=1,
    rescaled=_rescaled_at_10mhz,
)
THROUGHPUT_PER_POWER = Quantity(
    "mbps_per_mw", "Throughput per power", "Mbps/mW", lambda m, _: m.mbps_per_mw, True, -1
)
ENERGY = Quantity(
    "energy_pj_per_bit", "Energy", "pJ/bit", lambda m, _: m.energy_pj_per_bit, power_exponent=1
)

POWER_PARTS = (
    _power_part("clock_mw", "Clock"),
    _power_part("sequential_mw", "Sequential"),
    _power_part("combinational_mw", "Combinational"),
)

LUTS = Quantity("luts", "Area", "LUTs", lambda m, _: m.luts, sources=_AREA)
SLICES = Quantity("slices", "Slices", "", lambda m, _: m.slices, sources=_AREA)
THROUGHPUT_PER_LUT = Quantity(
    "mbps_per_lut",
    "Throughput per area",
    "Mbps/LUT",
    lambda m, basis: _over(_mbps(m, basis), m.luts),
    True,
    sources=_AREA,
    at_clock=True,
)
LUT_TAP = Quantity("tap_ns_luts", "TAP", "ns·LUTs", _tap_ns_luts, sources=_AREA + _CLOCK)
LUT_TAP_PER_BIT = Quantity(
    "tap_per_bit_ns_luts",
    "TAP per bit",
    "ns·LUTs",
    lambda m, basis: _over(_tap_ns_luts(m, basis), m.block_bits),
    sources=_AREA + _CLOCK,
)
HARDWARE_LUTS = Quantity(
    "hardware_luts",
    "Area without a processor",
    "LUTs",
    lambda m, _: m.accelerator.luts if m.accelerator else m.luts,
    sources=_AREA,
)
SOFTWARE_CYCLES = Quantity(
    "software_cycles_per_block",
    "Cycles per block in software",
    "",
    lambda m, _: m.software_cycles.encrypt_per_block if m.software_cycles else None,
)
SPEED_UP = Quantity(
    "speed_up",
    "Speed-up over software",
    "",
    lambda m, basis: _over(SOFTWARE_CYCLES.read(m, basis), m.cycles_per_block),
    True,
)


@dataclass(frozen=True)
class Costs:
    """A record's cost, and all that is measured in its unit."""

    area: Quantity
    throughput_per_area: Quantity
    tap: Quantity
    tap_per_bit: Quantity
    noise: Noise
    resources: tuple[Quantity, ...] = ()  # What a core takes up that its cost does not count.

    @property
    def measures(self) -> tuple[Quantity, ...]:
        return self.area, self.throughput_per_area, self.tap, self.tap_per_bit


IN_KGE = Costs(AREA, THROUGHPUT_PER_AREA, TAP, TAP_PER_BIT, ASIC)
IN_LUTS = Costs(
    LUTS,
    THROUGHPUT_PER_LUT,
    LUT_TAP,
    LUT_TAP_PER_BIT,
    FPGA,
    resources=(
        Quantity("flip_flops", "Flip-flops", "", lambda m, _: m.flip_flops),
        Quantity("block_rams", "Block RAMs", "", lambda m, _: m.block_rams),
        SLICES,
    ),
)
COSTS: dict[CostUnit, Costs] = {"kGE": IN_KGE, "LUTs": IN_LUTS}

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
        THROUGHPUT_DECRYPTION,
        THROUGHPUT_AD,
        THROUGHPUT_PER_AREA,
        POWER,
        POWER_10MHZ,
        THROUGHPUT_PER_POWER,
        ENERGY,
        *IN_LUTS.measures,
        *IN_LUTS.resources,
        HARDWARE_LUTS,
        SOFTWARE_CYCLES,
        SPEED_UP,
    )
}
