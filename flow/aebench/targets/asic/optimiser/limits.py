"""Liberty's limits on slew and load in all corners, as limits on the typical corner's timing."""

from collections.abc import Sequence

from aebench.errors import RequestError
from aebench.targets.asic.optimiser.elements import Elements, Timed


def tighten_limits(typical: Elements, corners: Sequence[Elements]) -> None:
    """Lowers each driver's limits until keeping them keeps those of the other corners too."""
    for corner in corners:
        counterparts = {timed.element: timed for timed in corner.all}
        for timed in typical.all:
            if timed.element.kind == "capture":
                continue
            if (other := counterparts.get(timed.element)) is None:
                raise RequestError(
                    f"the cell {timed.element.cell} is not the same in every corner's Liberty file."
                )
            timed.max_load_pf = min(timed.max_load_pf, other.max_load_pf)
            timed.max_slew_ns = min(timed.max_slew_ns, other.max_slew_ns / _slowness(other, timed))


def _slowness(other: Timed, typical: Timed) -> float:
    """The ratio of their slews at full load, where the limit matters."""
    load_pf = min(typical.max_load_pf, typical.loads_pf[-1])
    there, here = (
        max((timed.worst(arc, 0.0, load_pf)[1] for arc in timed.arcs), default=0.0)
        for timed in (other, typical)
    )
    return there / here if there > 0 and here > 0 else 1.0
