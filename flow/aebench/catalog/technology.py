"""What every technology file has. Its `kind` names the target that defines the other keys."""

from aebench.schema import Inert, Name, Value


class Technology(Value):
    name: Inert[Name]
    kind: Inert[str] = "asic"
    summary: Inert[str] = ""
