"""Refuses wrong parameters and oversized RTL with slang, in a fraction of the time of Yosys.

All other faults are left to Yosys, which also has the last word on size.
"""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from pyslang import Bag, Diags, SourceLocation, SourceManager
from pyslang.ast import Compilation, CompilationFlags, CompilationOptions, InstanceSymbol
from pyslang.parsing import PreprocessorOptions
from pyslang.syntax import SyntaxTree

from aebench.catalog.rtl import Rtl
from aebench.rtl.census import check_size
from aebench.rtl.parameters import check_parameters
from aebench.rtl.sizes import CONSTANT_STEPS, GENERATE_STEPS, SIGNAL_BITS
from aebench.rtl.staging import stage, unstage
from aebench.rtl.tally import Oversized

_LIMITS_OF_SLANG = {
    Diags.ConstEvalExceededMaxSteps: CONSTANT_STEPS,
    Diags.MaxGenerateStepsExceeded: GENERATE_STEPS,
    Diags.PackedTypeTooLarge: SIGNAL_BITS,
    Diags.ObjectTooLarge: SIGNAL_BITS,
}


def screen(rtl: Rtl) -> None:
    """Raises a RequestError for a parameter, and a DesignError for a size. `rtl` holds no VHDL."""
    with tempfile.TemporaryDirectory() as folder:
        sources = Sources(rtl, Path(folder).resolve())
    if any(fault.isError() for fault in sources.tree.diagnostics):
        return
    if (top := sources.top(rtl.literals())) is None:
        return
    check_parameters(rtl, top, sources.top)
    try:
        check_size(top)
    except Oversized as found:
        raise found.limit.refusal(sources.place(found.location)) from None
    for fault in top.body.compilation.getAllDiagnostics():
        if limit := _LIMITS_OF_SLANG.get(fault.code):
            raise limit.refusal(sources.place(fault.location))


class Sources:
    """Read as Yosys's front end reads them. It owns all that its symbols point to."""

    def __init__(self, rtl: Rtl, folder: Path) -> None:
        self._rtl, self._folder, self._manager = rtl, folder, SourceManager()
        self._manager.setDisableProximatePaths(True)
        self._manager.addUserDirectories(str(folder))
        preprocessing = PreprocessorOptions()
        preprocessing.predefines = ["SYNTHESIS=1"]
        paths = [str(folder / name) for name in stage(rtl, folder)]
        self.tree = SyntaxTree.fromFiles(paths, self._manager, Bag([preprocessing]))
        self._compilations: list[Compilation] = []

    def top(self, literals: Mapping[str, str]) -> InstanceSymbol | None:
        """With these parameters. Nothing below it is elaborated before it is looked at."""
        options = CompilationOptions()
        options.topModules = {self._rtl.top}
        options.paramOverrides = [f"{name}={value}" for name, value in literals.items()]
        options.maxConstexprSteps = CONSTANT_STEPS.most
        options.maxGenerateSteps = GENERATE_STEPS.most
        options.flags = CompilationFlags.AllowUseBeforeDeclare
        compilation = Compilation(Bag([options]))
        self._compilations.append(compilation)
        compilation.addSyntaxTree(self.tree)
        return next(iter(compilation.getRoot().topInstances), None)

    def place(self, location: SourceLocation) -> str:
        location = self._manager.getFullyExpandedLoc(location)
        name = self._manager.getFileName(location).removeprefix(f"{self._folder}/")
        return unstage(self._rtl, f"{name}:{self._manager.getLineNumber(location)}")
