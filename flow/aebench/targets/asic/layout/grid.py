"""Checks that all that the flow draws or places lies on the technology's manufacturing grid.

The inside of a library cell is the PDK's: some of sky130's have a pin marker, which no mask shows,
off the grid.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from aebench.engine.steps import File, step
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError, Message

if TYPE_CHECKING:
    import klayout.db


@step("Check the manufacturing grid", tools=["klayout"])
def check_grid(work: Workspace, gds: File, lefs: tuple[File, ...]) -> None:
    import klayout.db  # Only `route` needs it, and it is slow to load.

    text = "\n".join(lef.path.read_text(errors="replace") for lef in lefs)
    stated = re.search(r"^\s*MANUFACTURINGGRID\s+([\d.]+)", text, re.MULTILINE)
    if stated is None:
        raise DesignError("the grid cannot be checked: no LEF file has a MANUFACTURINGGRID")
    library_cells = set(re.findall(r"^\s*MACRO\s+(\S+)", text, re.MULTILINE))
    layout = klayout.db.Layout()
    layout.read(str(gds.path))
    grid = max(1, round(float(stated[1]) / layout.dbu))
    faults = [
        Message(f"{what} in {cell.name} at ({x * layout.dbu:.3f}, {y * layout.dbu:.3f}) µm")
        for cell in layout.each_cell()
        if cell.name not in library_cells
        for what, x, y in _off_grid(cell, grid)
    ]
    if faults:
        work.write("grid.rpt", "\n".join(faults) + "\n")
        raise DesignError(
            f"the layout has {len(faults)} points off the manufacturing grid of {stated[1]} µm; "
            f"the first is {faults[0]}",
            {"report": work.folder / "grid.rpt"},
        )


def _off_grid(cell: "klayout.db.Cell", grid: int) -> Iterator[tuple[str, int, int]]:
    """The cell's own corners, and the places of the cells in it, which get their own turn."""
    import klayout.db

    layout = cell.layout()
    for layer in layout.layer_indexes():
        shapes = klayout.db.Region(cell.shapes(layer))
        shapes.merged_semantics = False
        for marker in shapes.grid_check(grid, grid).each():
            yield Message(f"layer {layout.get_info(layer)}"), marker.first.p1.x, marker.first.p1.y
    for instance in cell.each_inst():
        for place in instance.cell_inst.each_trans():
            if instance.is_complex() or place.disp.x % grid or place.disp.y % grid:
                yield instance.cell.name, place.disp.x, place.disp.y
