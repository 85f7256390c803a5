"""The figures that a table offers, and their values in the form that the scripts read."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from aebench_analysis import power_kinds
from aebench_analysis import quantities as q
from aebench_analysis.entries import Entry, Spread, costs_of
from aebench_analysis.noise import Source
from aebench_analysis.quantities import Basis, Quantity
from aebench_analysis.sheets import with_range
from aebench_analysis.site import glossary
from aebench_analysis.site.catalogue import Data

_RATES = q.THROUGHPUT, q.THROUGHPUT_DECRYPTION, q.THROUGHPUT_AD
_ON_POWER = q.POWER, q.ENERGY, q.THROUGHPUT_PER_POWER, q.POWER_10MHZ
_AREA, _CLOCK = (Source.AREA,), (Source.CLOCK,)

# Those that no table of the report has.
_CELL_AREA = Quantity("area_um2", "Cell area", "µm²", lambda m, _: m.area_um2, sources=_AREA)
_DIE_AREA = Quantity("die_area_um2", "Die area", "µm²", lambda m, _: m.die_area_um2, sources=_AREA)
_FLIP_FLOPS = Quantity("flip_flops", "Flip-flops", "", lambda m, _: m.flip_flops)
_KEY_SETUP = Quantity("key_setup_cycles", "Key set-up", "cycles", lambda m, _: m.cycles.key_setup)
_FMAX_SLOW = Quantity(
    "fmax_slow_mhz", "Fmax, slow corner", "MHz", lambda m, _: m.fmax_slow_mhz, True, sources=_CLOCK
)
_NO_MERIT = q.BLOCK, q.CLOCK, q.CYCLES  # More of these is neither better nor worse by itself.


@dataclass(frozen=True)
class Figure:
    """A quantity for one kind of power, and one length of message."""

    quantity: Quantity
    basis: Basis = q.LONG_MESSAGES

    @property
    def key(self) -> str:
        """For addresses, and for the headings of a CSV file."""
        key, size = self.quantity.key, self.basis.message_bytes
        if size:
            key = f"{key.removesuffix('_mbps').removesuffix('_at_clock')}_{size}_bytes_mbps"
        return key if self.basis.glitch else f"{key}_without_glitches"

    def of(self, entry: Entry) -> Spread | None:
        return entry.spread(self.quantity, self.basis)

    def data(self, group: str) -> Data:
        quantity, size = self.quantity, self.basis.message_bytes
        meaning = [glossary.QUANTITIES[quantity.key]]
        if quantity in _RATES:
            meaning.append(glossary.SHORT.format(size) if size else glossary.LONG)
        if quantity.power_exponent:
            meaning.append(glossary.GLITCHES[self.basis.glitch])
        named = replace(quantity, name=f"{quantity.name}, {size} bytes") if size else quantity
        return {
            "key": self.key,
            "group": group,
            "name": named.name_on(self.basis),
            "unit": quantity.unit,
            "label": named.label_on(self.basis),
            "meaning": " ".join(meaning),
            "better": 0 if quantity in _NO_MERIT else 1 if quantity.higher_is_better else -1,
        }


def offered(entries: Sequence[Entry]) -> dict[str, list[Figure]]:
    """By the title of their group."""
    costs = costs_of(entries)
    plain = {
        "Size": (costs.area, *(costs.resources or (_CELL_AREA, _DIE_AREA, _FLIP_FLOPS))),
        "Speed": (q.FMAX, _FMAX_SLOW, *_RATES),
        "Efficiency": (costs.tap_per_bit, costs.tap, costs.throughput_per_area),
    }
    cycles = q.CYCLES_PER_BYTE, q.CYCLES, q.BLOCK, _KEY_SETUP
    kinds = q.LONG_MESSAGES, q.WITHOUT_GLITCHES
    lengths = [Basis(message_bytes=size) for size in q.MESSAGE_BYTES]
    return {
        **{title: list(map(Figure, group)) for title, group in plain.items()},
        "Power and energy": [Figure(k, basis) for basis in kinds for k in _ON_POWER],
        "Short messages": [Figure(k, basis) for k in _RATES for basis in lengths],
        "Cycles": list(map(Figure, cycles)),
    }


def usual(entries: Sequence[Entry]) -> list[Figure]:
    """The columns that a table opens with."""
    costs = costs_of(entries)
    resources = (k for k in costs.resources if k != q.SLICES)  # They follow the LUTs.
    shown = costs.area, *resources, q.FMAX, q.THROUGHPUT, costs.tap_per_bit
    powers = (Figure(k, basis) for basis in power_kinds.kinds(entries) for k in (q.POWER, q.ENERGY))
    found = _known([*map(Figure, shown), *powers], entries)
    return found if Figure(q.FMAX) in found else [*found, Figure(q.CYCLES_PER_BYTE)]


def headline(entries: Sequence[Entry]) -> list[Figure]:
    """Those that sum a design up. The first two are the axes that a plot opens with."""
    costs = costs_of(entries)
    energy = Figure(q.ENERGY, power_kinds.leading(entries))
    found = _known([*map(Figure, (costs.area, q.THROUGHPUT, costs.tap_per_bit)), energy], entries)
    return found if found[1:] else [*found, Figure(q.CYCLES_PER_BYTE)]


def _known(figures: Iterable[Figure], entries: Sequence[Entry]) -> list[Figure]:
    return [figure for figure in figures if any(map(figure.of, entries))]


def columns(
    entries: Sequence[Entry], groups: Mapping[str, Iterable[Figure]]
) -> tuple[list[Data], list[dict[str, Data]]]:
    """The figures that some entry has, and each entry's values by their keys."""
    held = []
    rows: list[dict[str, Data]] = [{} for _ in entries]
    for title, figures in groups.items():
        for figure in figures:
            spreads, key = list(map(figure.of, entries)), figure.key
            if any(spreads):
                held.append(figure.data(title))
            for row, spread in zip(rows, spreads, strict=True):
                if spread:
                    row[key] = _value(spread)
    return held, rows


def _value(spread: Spread) -> Data:
    """The value has the digits of the report's CSV files. The ends have enough to decide a tie."""
    cell = with_range(spread)
    return {
        "value": float(f"{spread.median:.7g}"),
        "text": cell.text,
        "floor": float(f"{spread.floor:.9g}"),
        "ceiling": float(f"{spread.ceiling:.9g}"),
        **({"seeds": cell.detail} if cell.detail else {}),
    }
