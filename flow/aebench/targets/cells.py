"""Gives RTL that instantiates library cells a model of each, from the library's Liberty file."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from os.path import commonprefix

from aebench.catalog.design import Design
from aebench.catalog.named import configs_in
from aebench.catalog.rtl import Source
from aebench.catalog.technology import Technology
from aebench.engine.steps import Steps
from aebench.errors import RequestError
from aebench.rtl.cells import LUT, LUT_MODULE, MissingModulesError
from aebench.schema import Inert
from aebench.simulation.verification import Verified, verify
from aebench.targets.asic.netlist.gates import cell_module
from aebench.targets.asic.netlist.library import Cell, read_library
from aebench.targets.asic.pdk import Pdk, find_pdk, obtain_pdk
from aebench.targets.asic.technology import AsicTechnology
from aebench.targets.registry import load_technology

_SOURCE = "library_cells.sv"


def verify_with_cells(
    steps: Steps, design: Design, seed: int, technology: Technology | None = None
) -> Verified:
    """A cell is looked for in `technology`, and then in the built-in ones that are at hand."""
    models: dict[str, str] = {}
    while True:
        source = Source(name=_SOURCE, text="".join([LUT_MODULE, *models.values()]))
        rtl = design.rtl.model_copy(update={"sources": (source, *design.rtl.sources)})
        try:
            return verify(steps, design.model_copy(update={"rtl": rtl}) if models else design, seed)
        except MissingModulesError as error:
            if not (found := _models(steps, error.names, technology)).keys() - models.keys():
                raise
            models |= found


def _models(steps: Steps, names: Sequence[str], first: Technology | None) -> dict[str, str]:
    for pdk in _SEARCH(names, first):
        # VHDL ignores case.
        cells = {n.lower(): c for n, c in read_library(steps, pdk).cells.items() if c.is_plain}
        if found := [name for name in names if name.lower() in cells]:
            return {name: _model(name, cells[name.lower()]) for name in found}
    return {}


def _pdks(names: Sequence[str], first: Technology | None) -> Iterator[Pdk]:
    for technology in (first, *map(load_technology, configs_in("technologies"))):
        if not isinstance(technology, AsicTechnology):
            continue
        prefix = commonprefix([technology.nand, technology.driver]).lower()  # noqa: RUF071
        if technology.download and prefix and any(n.lower().startswith(prefix) for n in names):
            yield obtain_pdk(technology, print)
        else:
            with suppress(RequestError):  # PDK_ROOT need not hold every technology.
                yield from filter(None, [find_pdk(technology)])


# Where a library lies decides no result.
_SEARCH: Inert[Callable[[Sequence[str], Technology | None], Iterator[Pdk]]] = _pdks


def _model(name: str, cell: Cell) -> str:
    if cell.truth is None or not cell.inputs:
        return cell_module(name, cell)
    width, (output,) = len(cell.inputs), cell.outputs
    return (
        f"module {name} (output {output}, input {', '.join(cell.inputs)});\n"
        f"  {LUT} #(.WIDTH({width}), .LUT({2**width}'d{cell.truth})) gate "
        f"(.A({{{', '.join(reversed(cell.inputs))}}}), .Y({output}));\nendmodule\n"
    )
