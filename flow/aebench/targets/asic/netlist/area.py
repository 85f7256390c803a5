"""Standard-cell area: with clock tree and buffers; without fill, decap and tap cells."""

from dataclasses import replace

from aebench.errors import DesignError
from aebench.schema import Value
from aebench.targets.asic.netlist.library import Library
from aebench.targets.asic.netlist.netlist import Netlist
from aebench.targets.asic.technology import AsicTechnology


class Area(Value):
    area_um2: float
    cells: int
    flip_flops: int
    latches: int  # With those inside the library's clock gates.


def counted_cells(netlist: Netlist, library: Library, technology: AsicTechnology) -> Netlist:
    """The netlist without the cells that only fill rows or tie wells."""
    instances = tuple(i for i in netlist.instances if not technology.is_physical(i.cell))
    if unknown := sorted({instance.cell for instance in instances} - library.cells.keys()):
        raise DesignError(f"the netlist has cells that the library lacks: {', '.join(unknown[:4])}")
    return replace(netlist, instances=instances)


def measure_area(counted: Netlist, library: Library) -> Area:
    cells = [library.cells[instance.cell] for instance in counted.instances]
    return Area(
        area_um2=round(sum(cell.area_um2 for cell in cells), 3),
        cells=len(cells),
        flip_flops=sum(cell.kind == "flip-flop" for cell in cells),
        latches=sum(cell.kind in ("latch", "clock gate") for cell in cells),
    )
