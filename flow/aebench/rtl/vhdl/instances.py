"""Elaborates the Verilog with slang, to learn which values it gives the generics of entities."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from pyslang import SVInt
from pyslang.ast import SymbolKind

from aebench.catalog.reading import read_verilog
from aebench.catalog.rtl import Rtl
from aebench.errors import DesignError

# The value of a socket's parameter that leaves the generic at its default.
UNSET = "aebench: unset"


@dataclass(frozen=True)
class Setting:
    name: str
    value: int | float | str
    width: int | None = None  # Of a number, or of a string that Verilog holds as one.

    def test(self, parameter: str) -> str:
        """In Verilog: whether the parameter is set to this."""
        if isinstance(self.value, str):
            escaped = "".join(f"\\{code:03o}" for code in self.value.encode())
            return f'{parameter}== "{escaped}"'
        if self.width is None:
            return f"{parameter}== {self.value!r}"
        bits = f"{self.width}'h{self.value % 2**self.width:x}"
        sign = f"({parameter}< 0) == {int(self.value < 0)}"
        return f"$bits({parameter}) == {self.width} && {parameter}== {bits} && {sign}"


@dataclass(frozen=True)
class Use:
    module: str
    settings: tuple[Setting, ...]
    place: str


def find_uses(rtl: Rtl, sockets: Collection[str]) -> list[Use]:
    """Faults of the Verilog, but for its syntax, are left to its elaboration."""
    draft = read_verilog(rtl)
    uses = []
    waiting: list[Any] = list(draft.root.topInstances)
    for symbol in waiting:
        if symbol.kind == SymbolKind.Instance:
            waiting += symbol.body
            if symbol.definition.name in sockets:
                place = draft.place_at(symbol.location)
                given = (_setting(parameter, place) for parameter in symbol.body.parameters)
                uses.append(Use(symbol.definition.name, tuple(filter(None, given)), place))
        elif symbol.kind in (SymbolKind.InstanceArray, SymbolKind.GenerateBlockArray) or (
            symbol.kind == SymbolKind.GenerateBlock and not symbol.isUninstantiated
        ):
            waiting += symbol
    return uses


def _setting(parameter: Any, place: str) -> Setting | None:
    value = parameter.value.value
    if isinstance(value, (str, float)):
        return Setting(parameter.name, value)
    if not isinstance(value, SVInt) or value.hasUnknown:
        raise DesignError(
            f"{place}: the generic {parameter.name} is set to {parameter.value}. "
            "Verilog can give VHDL a number or a string, without x or z."
        )
    number = sum(1 << index for index in range(value.bitWidth) if value[index].value)
    if number == int.from_bytes(UNSET.encode()):
        return None
    is_negative = value.isSigned and number >> (value.bitWidth - 1)
    return Setting(parameter.name, number - (is_negative << value.bitWidth), value.bitWidth)
