"""What the flow asks of the process in which LibreLane runs, and what it gets back."""

from typing import Any

from pydantic import Field

from aebench.schema import Value

REQUEST = "request.json"
REPLY = "reply.json"


class Request(Value):
    flow: str
    folder: str  # The working folder by its plain name; the system knows only the real one.
    pdk_root: str
    pdk: str
    library: str
    config: dict[str, Any]
    views: dict[str, str]  # Paths, by LibreLane's name for the format.


class Reply(Value):
    """A flow that ended has views and metrics; one that failed has an error, and perhaps a log."""

    views: dict[str, str] = Field(default_factory=dict)
    metrics: dict[str, float] = Field(default_factory=dict)
    error: str | None = None
    log: str | None = None
