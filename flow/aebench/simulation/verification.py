"""The steps that check a design's RTL against its known answers and its model."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from aebench.catalog.code import code_digest
from aebench.catalog.design import BUILT_IN, Design
from aebench.circuit.elaboration import ELABORATED, elaborate
from aebench.errors import DesignError
from aebench.files import hash_tree
from aebench.record import Cycles
from aebench.schema import Value
from aebench.simulation.cycles import cycle_scenes, read_cycles, workload_scenes
from aebench.simulation.drivers import driver_for
from aebench.simulation.drivers.base import Driver
from aebench.simulation.harness import harness
from aebench.simulation.operations import Scene
from aebench.simulation.reference import Reference
from aebench.simulation.simulator import Simulator
from aebench.simulation.suite import known_answer_scene, random_scenes
from aebench.simulation.verilator import SIMULATOR, TOOLS, Builder
from aebench.steps import File, Steps, Workspace


class Verdict(Value):
    """What passed: the number of operations in each scene, and the cycles that they took."""

    vectors: int
    operations: dict[str, int]
    cycles: Cycles


@dataclass(frozen=True)
class Testbench:
    """All that is needed to check a design, as RTL or as a netlist."""

    steps: Steps
    design: Design
    seed: int
    elaborated: File
    reference: Reference
    driver: Driver
    builder: Builder

    @classmethod
    def prepare(cls, steps: Steps, design: Design, seed: int) -> "Testbench":
        reference = Reference(design)
        elaboration = elaborate(steps, design.rtl)
        driver = driver_for(design, elaboration.value, reference)
        elaborated = elaboration.file(ELABORATED)
        return cls(steps, design, seed, elaborated, reference, driver, Builder(steps))

    def behaviour(self) -> list[object]:
        """The cache inputs that stand for the model, the plan and the seed."""
        codes = (self.design.model, self.design.plan)
        return [*map(code_digest, codes), hash_tree(BUILT_IN, "*.py"), self.seed]

    @cached_property
    def _suite(self) -> tuple[list[Scene], list[Scene]]:
        """The scenes that check and those that time. The RTL and the netlist play the same."""
        sizes = self.reference, self.driver.block_bytes, self.seed
        checks = [known_answer_scene(self.reference, self.design.kat), *random_scenes(*sizes)]
        workloads = workload_scenes(self.reference, self.design.workloads, self.seed)
        return checks, [*cycle_scenes(*sizes), *workloads]

    def build(
        self, title: str, stage: Callable[[Workspace], list[str]], inputs: object, optimise: bool
    ) -> Simulator:
        built = self.steps.run(
            title,
            lambda work: self.builder.build(work, stage(work), optimise=optimise),
            type(None),
            inputs=[title, inputs, optimise],
            code=["simulation", "circuit"],
            tools=TOOLS,
        )
        return Simulator(self.driver, self.builder, built.file(SIMULATOR), stage)

    def check(self, title: str, simulator: Simulator) -> Verdict:
        """Plays the known answers, the random suite and the cycle measurements."""
        kat, workloads = self.design.kat, self.design.workloads

        def play(work: Workspace) -> Verdict:
            checks, timings = self._suite
            spans = simulator.play(work, checks + timings, self.seed)
            return Verdict(
                vectors=len(kat.vectors),
                operations={scene.title: len(scene.operations) for scene in checks},
                cycles=read_cycles(spans, self.reference.bare, self.driver, workloads),
            )

        return self.steps.run(
            title,
            play,
            Verdict,
            inputs=[simulator.program, self.behaviour(), kat, workloads],
            code=["simulation", "catalog/code.py"],
        ).value

    def check_rtl(self) -> Verdict:
        return self.check("Check the RTL", self.rtl_simulator())

    def rtl_simulator(self) -> Simulator:
        rtl, top = self.design.rtl, harness(self.design.rtl, self.driver)

        def stage(work: Workspace) -> list[str]:
            work.write("harness.sv", top)
            return [*rtl.stage(work.folder), "harness.sv"]

        try:
            return self.build("Build the RTL simulator", stage, [rtl, top], optimise=True)
        except DesignError as error:
            error.message = rtl.unstage(error.message)
            raise
