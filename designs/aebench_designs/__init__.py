"""The built-in cores, and the types with which any core describes itself to the flow."""

from aebench_designs.models import Aead, BlockCipher
from aebench_designs.plans import (
    Beat,
    Direction,
    Field,
    Kind,
    Lengths,
    Plan,
    Planner,
    default_plan,
    segment,
)

__all__ = [
    "Aead",
    "Beat",
    "BlockCipher",
    "Direction",
    "Field",
    "Kind",
    "Lengths",
    "Plan",
    "Planner",
    "default_plan",
    "segment",
]
