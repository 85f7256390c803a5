"""What a target is, and what it makes."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from aebench.catalog.technology import Technology
from aebench.engine.steps import File
from aebench.errors import DesignError, RequestError
from aebench.record import Stage
from aebench.section import Section
from aebench.simulation.verification import NetlistModel, Verified

T = TypeVar("T", bound=Technology)


class DownloadError(RequestError):
    """The user named no place for a technology's files, and they cannot be downloaded."""


class ClockError(DesignError):
    """The requested clock is not met."""

    reached_mhz: float


@dataclass(frozen=True)
class Implementation:
    """The one netlist that is counted, timed and probed."""

    netlist: File
    model: NetlistModel
    least_period_ns: float | None  # None if the target cannot time it.
    period_ns: float | None  # That of the operating point.
    section: Section  # Its resources, the target's own checks, and its files.


class Target(ABC, Generic[T]):
    """A technology with the means to implement RTL in it."""

    technology_type: ClassVar[type[Technology]]
    implementation_type: ClassVar[type[Implementation]]
    trades_area_for_clock: ClassVar[bool] = True  # Else every clock gets the same netlist.

    def __init__(self, technology: T) -> None:
        self.technology = technology

    @property
    @abstractmethod
    def stages(self) -> tuple[Stage, ...]:
        """In order, from `synth`."""

    @property
    def why_no_later_stage(self) -> str:
        """For the user who asks for one, if there is more to say than that it is missing."""
        return ""

    def has_clock(self, stage: Stage) -> bool:
        """Whether that stage times its netlist."""
        return True

    @abstractmethod
    def tools(self, stage: Stage) -> tuple[str, ...]: ...

    @abstractmethod
    def flow(self, stage: Stage) -> object:
        """The value that `implement` runs for this stage. A record holds its fingerprint.

        Its fields are the settings that act, and its class leads to all the code that does.
        """

    @abstractmethod
    def implement(
        self, verified: Verified, stage: Stage, clock_ns: float | None
    ) -> Implementation: ...

    @abstractmethod
    def locate(self) -> str:
        """Where the technology's own files are. If they are missing, raises with advice."""

    @abstractmethod
    def obtain(self, announce: Callable[[str], None]) -> None:
        """Downloads those files if need be. Raises a DownloadError if that fails."""

    @abstractmethod
    def library_sha256(self, stage: Stage) -> str:
        """A hash of the values in those of them that the stage reads."""
