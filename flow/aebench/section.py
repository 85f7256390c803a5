"""One contribution to a record."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from aebench.engine.steps import File
from aebench.record import Algorithm


@dataclass(frozen=True)
class Section:
    """Values by their keys in the record, and files or texts for the run's folder by name."""

    metrics: Mapping[str, object] = field(default_factory=dict)
    checks: Mapping[str, object] = field(default_factory=dict)
    files: Mapping[str, File | str] = field(default_factory=dict)
    model_sha256: str | None = None  # For a user's model it is known only once that has run.
    algorithm: Algorithm | None = None

    def __or__(self, later: "Section") -> "Section":
        return Section(
            {**self.metrics, **later.metrics},
            {**self.checks, **later.checks},
            {**self.files, **later.files},
            later.model_sha256 or self.model_sha256,
            later.algorithm or self.algorithm,
        )
