"""The rows that follow from records alone, so that the docs can take them from results/."""

from collections.abc import Callable, Iterator, Mapping
from statistics import fmean

from aebench.cli.studies import study_to_report
from aebench.errors import RequestError
from aebench.record import Metrics, Record
from aebench_analysis.studies.tap_split import TapSplit, mean_split, tap_split
from perf.figure import Figure

_PROOF = ("Prove the netlist",)
_GLITCHES = (
    "Compile the delay simulator",
    "Write the delays",
    "Simulate a sample with delays",
    "Compute power with glitches",
)


def tap_over_survey(metrics_of: Callable[[str], Metrics]) -> Iterator[Figure]:
    """Each with its factors, since nearly all of the ratio comes from one of them."""
    survey = study_to_report("survey")
    assert survey.published
    splits = {}
    for design in survey.designs:
        m = metrics_of(design)
        ours = (_known(figure, design) for figure in (m.area_kge, m.fmax_mhz, m.tap_ns_kge))
        split = tap_split(survey.published, design, *ours)
        assert split
        splits[design] = split

    def figure(title: str, split: TapSplit, most: float, design: str = "") -> Figure:
        detail = f"{design}: {split}" if design else str(split)
        return Figure(f"TAP over the survey's, {title}", split.tap, most=most, detail=detail)

    yield figure("geometric mean", mean_split(splits.values()), 0.4)
    # Its published area is far less than that of its two parts.
    odd = "cbc-hmac-present80-keccak200"
    yield figure(odd, splits.pop(odd), 1.5)
    worst = max(splits, key=lambda design: splits[design].tap)
    yield figure("worst other row", splits[worst], 1, worst)


def place_over_route(design: str, placed: Metrics, routed: Metrics) -> Iterator[Figure]:
    for name, early, late, margin in (
        ("Area", placed.area_um2, routed.area_um2, 0.1),
        ("Fmax", placed.fmax_mhz, routed.fmax_mhz, 0.1),
        # Every record has this kind, whether or not it was made with glitches.
        ("Power without glitches", placed.power_zero_delay_mw, routed.power_zero_delay_mw, 0.15),
    ):
        ratio = _known(early, design) / _known(late, design)
        yield Figure(f"{name}, place over route", ratio, 1 - margin, 1 + margin, design)
    if placed.glitch and routed.glitch:
        ratio = placed.glitch.power_mw / routed.glitch.power_mw
        yield Figure("Power with glitches, place over route", ratio, 0.85, 1.15, design)


def utilisation(routed: Mapping[str, Metrics]) -> Iterator[Figure]:
    shares = {design: _known(m.utilisation, design) for design, m in routed.items()}
    yield Figure("Utilisation, mean", fmean(shares.values()), least=0.57)
    least = min(shares, key=shares.__getitem__)
    yield Figure("Utilisation, least", shares[least], least=0.4, detail=least)


def costliest(minutes: Mapping[str, float], routed: Mapping[str, Record]) -> Iterator[Figure]:
    gigabytes = {
        design: max(step.peak_memory_mb for step in record.provenance.steps) / 1024
        for design, record in routed.items()
    }
    yield _highest("Longest run, minutes", minutes, most=30)
    yield _highest("Most memory for one tool, GB", gigabytes, most=4)


def step_times(records: Mapping[str, Record]) -> Iterator[Figure]:
    proofs, added = {}, {}
    for design, record in records.items():
        proofs[design], glitches = _seconds(record, _PROOF), _seconds(record, _GLITCHES)
        rest = sum(step.seconds for step in record.provenance.steps) - glitches
        added[design] = 100 * glitches / rest
    yield _highest("Longest proof, seconds", proofs, most=30)
    yield _highest("Most time that glitches add to a run, %", added, most=35)


def _highest(title: str, by_design: Mapping[str, float], most: float) -> Figure:
    worst = max(by_design, key=by_design.__getitem__)
    return Figure(title, by_design[worst], most=most, detail=worst)


def _seconds(record: Record, titles: tuple[str, ...]) -> float:
    steps = [step for step in record.provenance.steps if step.step in titles]
    if absent := set(titles) - {step.step for step in steps}:
        raise RequestError(f"the record of {record.design} lacks the step '{min(absent)}'.")
    return sum(step.seconds for step in steps)


def area_times_period(metrics: Metrics, design: str) -> float:
    """In µm² and ns."""
    return 1000 * _known(metrics.area_um2, design) / _known(metrics.fmax_mhz, design)


def _known(figure: float | None, design: str) -> float:
    if figure is None:
        raise RequestError(f"the record of {design} lacks one of an ASIC's figures.")
    return figure
