"""The rows that follow from records alone, so that the docs can take them from results/."""

from collections.abc import Callable, Iterator
from statistics import geometric_mean

from aebench.catalog.study import load_study
from aebench.errors import RequestError
from aebench.files import read_toml
from aebench.locations import CONFIGS
from aebench.record import Metrics
from perf.figure import Figure


def tap_over_survey(metrics_of: Callable[[str], Metrics]) -> Iterator[Figure]:
    published = read_toml(CONFIGS / "published/survey.toml")["tables"][0]
    column = published["columns"].index("tap_ns_kge")
    ratios = {
        design: _known(metrics_of(design).tap_ns_kge, design) / published["rows"][design][column]
        for design in load_study("survey").designs
    }
    yield Figure("TAP over the survey's, geometric mean", geometric_mean(ratios.values()), most=0.4)
    # Its published area is far less than that of its two parts.
    odd = "cbc-hmac-present80-keccak200"
    yield Figure(f"TAP over the survey's, {odd}", ratios.pop(odd), most=1.5)
    worst = max(ratios, key=ratios.__getitem__)
    yield Figure("TAP over the survey's, worst other row", ratios[worst], most=1, detail=worst)


def place_over_route(design: str, placed: Metrics, routed: Metrics) -> Iterator[Figure]:
    for name, early, late, margin in (
        ("Area", placed.area_um2, routed.area_um2, 0.1),
        ("Fmax", placed.fmax_mhz, routed.fmax_mhz, 0.1),
        # Every record has this kind, whether or not it was made with glitches.
        ("Power", placed.power_zero_delay_mw, routed.power_zero_delay_mw, 0.15),
    ):
        ratio = _known(early, design) / _known(late, design)
        yield Figure(f"{name}, place over route", ratio, 1 - margin, 1 + margin, design)


def _known(figure: float | None, design: str) -> float:
    if figure is None:
        raise RequestError(f"the record of {design} lacks one of an ASIC's figures.")
    return figure
