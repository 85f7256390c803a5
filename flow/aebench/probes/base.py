"""What a probe is."""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic, TypeVar

from aebench.job import Job
from aebench.section import Section
from aebench.simulation.verification import Verified
from aebench.targets.base import Implementation

T = TypeVar("T", bound=Implementation)


class Probe(ABC, Generic[T]):
    """Gives one section of the record, or raises a DesignError, which fails the record."""

    name: ClassVar[str]  # Its key in `provenance.probes`.
    takes: ClassVar[type[Implementation]] = Implementation
    tools: ClassVar[tuple[str, ...]] = ()

    def applies(self, job: Job, implementation: type[Implementation]) -> bool:
        return issubclass(implementation, self.takes)

    @abstractmethod
    def run(self, verified: Verified, implementation: T) -> Section: ...
