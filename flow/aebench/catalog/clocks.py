"""The clocks that may be asked for, on the command line or in a study."""

from aebench.errors import RequestError

SLOWEST_MHZ, FASTEST_MHZ = 0.001, 1e6


def check_clock(clock_mhz: float, subject: str = "--clock") -> None:
    if not SLOWEST_MHZ <= clock_mhz <= FASTEST_MHZ:
        raise RequestError(
            f"{subject} is in MHz, from {SLOWEST_MHZ:g} to {FASTEST_MHZ:.0f}; not {clock_mhz:g}."
        )
