"""Checks the manifest's parameters against the top module, where the tools convert in silence."""

from collections.abc import Callable, Mapping
from typing import Any

from pyslang import Diags
from pyslang.ast import ExpressionKind, InstanceSymbol, ParameterSymbol
from pyslang.syntax import SyntaxKind, SyntaxTree

from aebench.catalog.manifest import Setting
from aebench.catalog.rtl import Rtl
from aebench.errors import Message, RequestError
from aebench.schema import suggestion

# The top module with other parameters.
Elaborate = Callable[[Mapping[str, str]], InstanceSymbol | None]


def check_parameters(rtl: Rtl, top: InstanceSymbol, elaborate: Elaborate) -> None:
    declared = {p.name: p for p in top.body.parameters if isinstance(p, ParameterSymbol)}
    settable = [name for name, parameter in declared.items() if not parameter.isLocalParam]
    literals = rtl.literals()
    for name, value in rtl.parameters.items():
        if name not in settable:
            raise RequestError(
                f"the manifest sets {name}, but {rtl.top} has no such parameter that can be set."
                f"{suggestion(name, settable)} It has: {', '.join(settable) or 'none'}."
            )
        untouched = elaborate({other: text for other, text in literals.items() if other != name})
        default = untouched.body.find(name) if untouched else None
        if fault := _misfit(declared[name], default, value, literals[name]):
            written = f'"{value}"' if isinstance(value, str) else str(value).lower()
            raise RequestError(f"the manifest sets {name} = {written}, but in {rtl.top} {fault}")


def _misfit(parameter: Any, default: Any, value: Setting, literal: str) -> Message | None:
    """`default` is the parameter as it would be without `value`, if it has a default."""
    kind = parameter.type
    written_type = parameter.syntax.parent.type
    # Without a type or a range, a parameter takes the type of its value.
    is_open = written_type.kind == SyntaxKind.ImplicitType and not len(written_type.dimensions)
    is_text = kind.isString or (default is not None and _is_text(default.initializer))
    width = kind.bitWidth if kind.isIntegral and not is_open else None
    if literal.startswith('"'):
        # Of a bare vector without a default, nothing says that it is not for text.
        if not (is_text or (default is None and (is_open or kind.isPackedArray))):
            return Message(
                "it is not a string, and would get the codes of these characters.\n"
                'Write a number, true or false without quotes, or a literal such as "8\'hff".'
            )
        bits = 8 * len(str(value))
    elif isinstance(value, str):
        if (literal_bits := _bits_of(literal)) is None:
            return Message("that is no valid Verilog literal, or has more bits than its size says.")
        bits = literal_bits
    elif is_text:
        return Message("it is a string. Write its value in quotes.")
    elif width:
        low = -(2 ** (width - 1)) if kind.isSigned else 0
        if low <= value < low + 2**width:
            return None
        return Message(
            f"it has {width} bits and holds {low} to {low + 2**width - 1}.\n"
            'For a pattern of bits, write a literal such as "8\'hff".'
        )
    else:
        return None
    return (
        Message(f"it has {width} bits, and that needs {bits}.") if width and bits > width else None
    )


def _is_text(expression: Any) -> bool:
    while expression is not None and expression.kind == ExpressionKind.Conversion:
        expression = expression.operand
    return expression is not None and bool(expression.isImplicitString)


def _bits_of(literal: str) -> int | None:
    """How many bits the value needs, or None if the literal is faulty."""
    tree = SyntaxTree.fromText(literal)
    root: Any = tree.root
    if root.kind != SyntaxKind.IntegerVectorExpression or any(
        fault.isError() or fault.code == Diags.VectorLiteralOverflow for fault in tree.diagnostics
    ):
        return None
    return int(root.value.value.getMinRepresentedBits())
