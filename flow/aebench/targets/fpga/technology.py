"""The keys of a technology file of the kind `fpga`."""

from typing import Annotated, Literal, Self

from pydantic import PositiveInt, model_validator

from aebench.catalog.technology import Technology
from aebench.schema import Value, matching


class Capacity(Value):
    luts: PositiveInt
    flip_flops: PositiveInt
    block_rams: PositiveInt


class Part(Value):
    """A device, as nextpnr names it."""

    device: Annotated[str, matching(r"(um-|um5g-)?(12|25|45|85)k", "a device such as 45k")]
    package: Annotated[str, matching(r"[A-Z0-9]+", "a package such as CABGA381")]
    speed: Literal[6, 7, 8]


class FpgaTechnology(Technology):
    family: Literal["ecp5", "xc6v", "cyclonev"]
    capacity: Capacity
    nextpnr: Part | None = None

    @model_validator(mode="after")
    def _can_be_placed(self) -> Self:
        if self.nextpnr and self.family != "ecp5":
            raise ValueError(f"nextpnr places only the family ecp5, not {self.family}")
        return self
