"""The files that $readmemh and $readmemb read."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from pyslang.ast import EvalContext, ExpressionKind, StatementKind, SymbolKind, VisitAction

from aebench.catalog.reading.draft import Draft
from aebench.catalog.reading.inert import TABLE_TASKS
from aebench.catalog.reading.places import Node
from aebench.errors import RequestError

_DIGITS = {"$readmemb": "01", "$readmemh": "0-9a-f"}


@dataclass(frozen=True)
class TableRead:
    """One elaborated call."""

    call: Node
    place: str
    source: str  # The file that holds the call.
    name: str
    addresses: tuple[int, ...]  # The first and the last, as far as the call gives them.

    @property
    def key(self) -> str:
        """In `Rtl.tables`."""
        return f"{self.source}: {self.name}"

    @property
    def task(self) -> str:
        return str(self.call.subroutineName)


def table_reads(draft: Draft) -> list[TableRead]:
    """But for those that parameters switch off, or give no file's name."""
    if "$readmem" not in draft.text:
        return []
    reads = []
    for owner in draft.elaborated(SymbolKind.ProceduralBlock, SymbolKind.Subroutine):
        for call in _live_calls(owner):
            place, context = draft.place(call), EvalContext(owner)
            name, *bounds = (a.eval(context) for a in (call.arguments[0], *call.arguments[2:]))
            if not (name and all(bounds)):
                raise RequestError(
                    f"{place}: the file and the addresses of {call.subroutineName} must be "
                    "literals, macros or parameters."
                )
            if text := str(name.convertToStr().value).strip("\0 "):
                addresses = tuple(int(bound.value) for bound in bounds)
                reads.append(TableRead(call, place, draft.file(call), text, addresses))
    return reads


def _live_calls(owner: Node) -> list[Node]:
    calls: list[Node] = []

    def choose(statement: Node) -> VisitAction:
        value = statement.conditions[0].expr.eval(EvalContext(owner))
        if not value:
            return VisitAction.Advance
        if arm := statement.ifTrue if value.isTrue() else statement.ifFalse:
            arm.visit(lookup_table=handlers)
        return VisitAction.Skip

    handlers: dict[object, Callable[[Node], object]] = {
        StatementKind.Conditional: choose,
        ExpressionKind.Call: calls.append,
    }
    owner.body.visit(lookup_table=handlers)
    return [call for call in calls if call.subroutineName in TABLE_TASKS]


def table_words(text: str, read: TableRead) -> Iterator[str]:
    """The words and the @addresses, without comments."""
    bare = re.sub(r"//[^\n]*|/\*.*?\*/", lambda c: " " + "\n" * c[0].count("\n"), text, flags=re.S)
    # As Verilog reads it, 0x12 has an unknown digit. No author means that.
    valid = re.compile(rf"@[0-9a-f]+|(?!0x[0-9a-f]+$)[{_DIGITS[read.task]}xz?]+")
    for number, line in enumerate(bare.split("\n"), 1):
        for written in line.split():
            if not valid.fullmatch(word := written.lower().replace("_", "")):
                raise RequestError(
                    f"{read.name}:{number}: {written[:40]!r} is no word or address for "
                    f"{read.task} ({read.place})."
                )
            yield word
