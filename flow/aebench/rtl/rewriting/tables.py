"""Tables that initial blocks fill, from files or from each other."""

from collections.abc import Iterator
from itertools import product

from pyslang.ast import SymbolKind
from pyslang.syntax import SyntaxKind

from aebench.catalog.reading.draft import Draft, span
from aebench.catalog.reading.inert import TABLE_TASKS
from aebench.catalog.reading.places import Node, enclosing
from aebench.catalog.reading.tables import TableRead, table_reads
from aebench.errors import DesignError, Message
from aebench.rtl.rewriting.temporaries import declaration, is_outside
from aebench.rtl.rewriting.usage import Usage, callees


def inline_tables(draft: Draft) -> None:
    """Instances may give one call other files, addresses or sizes. Each then gets its own arm."""
    arms: dict[tuple[int, int], dict[str, str]] = {}
    for read in table_reads(draft):
        statement = enclosing(read.call.syntax, SyntaxKind.ExpressionStatement)
        known = arms.setdefault(span(statement), {})
        if (condition := _condition(draft, read)) not in known:
            known[condition] = "\n".join(["begin", *_assignments(draft, read), "end"])
    for name in draft.syntax(SyntaxKind.SystemName):
        if name.systemIdentifier.rawText in TABLE_TASKS:
            statement = enclosing(name, SyntaxKind.ExpressionStatement)
            found = arms.get(span(statement), {}).items()
            chosen = " ".join(f"if ({condition}) {body}" for condition, body in found)
            draft.replace(statement, f"begin {chosen} end")


def expose_initial_reads(draft: Draft) -> None:
    """While initial blocks run, Yosys reads wrong values from an array that it takes for a memory.

    It takes none for a memory that is used as a whole, so each such array gets an idle copy.
    """
    arrays: dict[int, Node] = {}
    for process in draft.elaborated(SymbolKind.ProceduralBlock):
        if process.syntax.kind == SyntaxKind.InitialBlock:
            for owner in (process, *callees(process.body)):
                arrays |= {
                    symbol.location.offset: symbol
                    for symbol in Usage(owner).read
                    if is_outside(symbol, owner) and symbol.type.isUnpackedArray
                }
    for array in arrays.values():
        if (member := array.syntax.parent).kind == SyntaxKind.DataDeclaration and not enclosing(
            member, SyntaxKind.PackageDeclaration
        ):
            copy = f"{array.name}$whole"
            assignment = f"assign \\{copy} = \\{array.name} ;"
            draft.after(member, f"{declaration(draft, array, copy)} {assignment}")


def _array(read: TableRead) -> tuple[Node, list[range], int]:
    """Its expression, the indices of each dimension, and the bits of a word."""
    array = read.call.arguments[1].left
    kind, dimensions = array.type.canonicalType, []
    while kind.isUnpackedArray and kind.hasFixedRange:
        dimensions.append(range(kind.fixedRange.lower, kind.fixedRange.upper + 1))
        kind = kind.arrayElementType.canonicalType
    if not (dimensions and kind.isIntegral):
        raise DesignError(f"{read.task} needs an array of words, of a fixed size ({read.place})")
    return array, dimensions, kind.bitWidth


def _condition(draft: Draft, read: TableRead) -> str:
    array, dimensions, _ = _array(read)
    name, _, *bounds = read.call.arguments
    quoted = "".join(f"\\{byte:03o}" for byte in read.name.encode())
    tests = [f'({draft.source(name)}) == "{quoted}"']
    tests += [f"({draft.source(b)}) == {at}" for b, at in zip(bounds, read.addresses, strict=True)]
    tests.append(f"$low({draft.source(array)}) == {dimensions[0][0]}")
    tests.append(f"$high({draft.source(array)}) == {dimensions[0][-1]}")
    return " && ".join(tests)


def _assignments(draft: Draft, read: TableRead) -> Iterator[str]:
    """IEEE 1800-2017, section 21.4."""
    if (words := (draft.rtl.tables or {}).get(read.key)) is None:
        raise DesignError(
            f"{read.task} reads {read.name}, which was not found when the design was loaded "
            f"({read.place})\nGive the file's name in the Verilog, or in the manifest."
        )
    array, (rows, *inner), bits = _array(read)
    first, last = (*read.addresses, *(rows[0], rows[-1])[len(read.addresses) :])
    if first not in rows or last not in rows:
        raise DesignError(f"{read.task} is given an address outside its array ({read.place})")
    addresses = range(first, last + 1) if first <= last else range(first, last - 1, -1)
    name, base = draft.source(array), read.task[-1]
    cells, left_over = product(addresses, *inner), 0
    for word in words.split():
        if word.startswith("@"):
            if (address := int(word[1:], 16)) not in addresses:
                raise DesignError(
                    f"{read.name} has the address {word}, outside the range that {read.task} "
                    f"fills ({read.place})"
                )
            cells = product(addresses[addresses.index(address) :], *inner)
        elif cell := next(cells, None):
            size = max(bits, len(word) * (4 if base == "h" else 1))
            digits = word.replace("z", "x").replace("?", "x")
            yield f"{name}{''.join(f'[{index}]' for index in cell)} = {size}'{base}{digits};"
        else:
            left_over += 1
    if left_over:
        draft.note(Message(f"{read.name} has {left_over} words more than fit ({read.place})"))
    elif "@" not in words and next(cells, None):
        draft.note(Message(f"{read.name} fills only a part of its array ({read.place})"))
