"""Refuses wrong parameters and oversized RTL with slang, in a fraction of the time of Yosys.

All other faults are left to Yosys, which also has the last word on size.
"""

from collections.abc import Mapping

from pyslang import Diags
from pyslang.ast import InstanceSymbol
from pyslang.syntax import SyntaxKind

from aebench.catalog.reading.draft import Draft
from aebench.errors import DesignError
from aebench.rtl.census import check_size
from aebench.rtl.parameters import check_parameters
from aebench.rtl.sizes import CONSTANT_STEPS, GENERATE_STEPS, SIGNAL_BITS
from aebench.rtl.tally import Oversized
from aebench.schema import suggestion

_LIMITS_OF_SLANG = {
    Diags.ConstEvalExceededMaxSteps: CONSTANT_STEPS,
    Diags.MaxGenerateStepsExceeded: GENERATE_STEPS,
    Diags.PackedTypeTooLarge: SIGNAL_BITS,
    Diags.ObjectTooLarge: SIGNAL_BITS,
}


def screen(draft: Draft) -> None:
    """Raises a RequestError for a parameter, and a DesignError for a size."""

    def top_with(literals: Mapping[str, str]) -> InstanceSymbol | None:
        return next(iter(draft.compiled(literals).topInstances), None)

    modules = [each.header.name.valueText for each in draft.syntax(SyntaxKind.ModuleDeclaration)]
    if (name := draft.rtl.top) not in modules:
        raise DesignError(f"the sources have no module {name}.{suggestion(name, modules)}")
    if (top := next(iter(draft.root.topInstances), None)) is None:
        return
    check_parameters(draft.rtl, top, top_with)
    try:
        check_size(top)
    except Oversized as found:
        raise found.limit.refusal(draft.place_at(found.location)) from None
    for fault in top.body.compilation.getAllDiagnostics():
        if limit := _LIMITS_OF_SLANG.get(fault.code):
            raise limit.refusal(draft.place_at(fault.location))
