"""How far an FPGA's count of LUTs moves when only the order of the gates changes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from aebench.catalog.design import load_design
from aebench.engine.steps import Steps, steps_folder
from aebench.record import DEFAULT_SEED
from aebench.simulation.verification import Testbench
from aebench.targets.fpga.families import FAMILIES, Family
from aebench.targets.fpga.flows import resources
from aebench.toolchain.tools import toolchain
from aebench_analysis.noise import FPGA, Source
from perf.figure import Figure

_ORDERS = 5


def _shuffled(family: Family, seed: int) -> Family:
    """Yosys sorts its gates by name, so an edit of the RTL acts like this."""
    shuffle = f"rename -scramble-name -seed {seed} A:top", "sort"
    return replace(family, read_cells=(*shuffle, *family.read_cells))


def lut_noise(designs: Sequence[str]) -> Iterator[Figure]:
    for design in designs:
        with steps_folder() as cache:
            steps = Steps(cache, toolchain())
            bench = Testbench.prepare(steps, load_design(design), DEFAULT_SEED)
            for name, family in FAMILIES.items():
                orders = [family, *(_shuffled(family, seed) for seed in range(1, _ORDERS))]
                luts = [
                    resources(steps, bench.elaborated, bench.hardened.top, each).luts
                    for each in orders
                ]
                yield Figure(
                    f"{design} on {name}: most LUTs over fewest",
                    max(luts) / min(luts),
                    most=FPGA.ratio([Source.AREA]),
                    detail=", ".join(map(str, luts)),
                )
