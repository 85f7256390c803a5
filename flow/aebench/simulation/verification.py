"""The steps that check a design's RTL against its known answers and its model."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from aebench.catalog.code import code_digest
from aebench.catalog.design import BUILT_IN, Design
from aebench.catalog.rtl import Rtl
from aebench.engine.steps import File, Steps, Workspace
from aebench.errors import DesignError
from aebench.files import hash_tree
from aebench.record import Cycles
from aebench.rtl.elaboration import ELABORATED, elaborate
from aebench.rtl.hierarchy import WRAPPER
from aebench.rtl.vhdl import CONVERTED, without_vhdl
from aebench.schema import Value
from aebench.simulation.answers import answered_by_rtl
from aebench.simulation.cycles import cycle_scenes, read_cycles, workload_scenes
from aebench.simulation.drivers import driver_for
from aebench.simulation.drivers.base import Driver
from aebench.simulation.harness import harness
from aebench.simulation.operations import Scene
from aebench.simulation.reference import Reference
from aebench.simulation.simulator import Simulator
from aebench.simulation.suite import known_answer_scene, random_scenes
from aebench.simulation.verilator import SIMULATOR, TOOLS, Builder
from aebench.simulation.workload import power_scenes


class Verdict(Value):
    """What passed: the number of operations in each scene, and the cycles that they took."""

    vectors: int
    operations: dict[str, int]
    cycles: Cycles


@dataclass(frozen=True)
class Testbench:
    """All that is needed to check a design, as RTL or as a netlist."""

    steps: Steps
    design: Design  # With any VHDL converted.
    seed: int
    hardened: Rtl  # With the top and the clock of the module that is hardened.
    elaborated: File  # That module.
    wrapper: File | None  # The Verilog around it, if it is not the top.
    reference: Reference
    driver: Driver
    builder: Builder
    built: Simulator | None = None  # Of the RTL, if it is there already.

    @classmethod
    def prepare(cls, steps: Steps, design: Design, seed: int) -> "Testbench":
        reference = Reference(design)
        rtl = without_vhdl(steps, design.rtl)
        elaboration = elaborate(steps, rtl)
        inner = {"top": rtl.harden or rtl.top, "clock": elaboration.value.hardened_clock}
        bench = cls(
            steps=steps,
            design=design.model_copy(update={"rtl": rtl}),
            seed=seed,
            hardened=rtl.model_copy(update=inner),
            elaborated=elaboration.file(ELABORATED),
            wrapper=elaboration.file(WRAPPER) if rtl.harden else None,
            reference=reference,
            driver=driver_for(design, elaboration.value.ports, reference),
            builder=Builder(steps),
        )
        return bench if design.model else bench._with_answers_from_rtl()

    def _with_answers_from_rtl(self) -> "Testbench":
        # The scenes depend on the seed alone, so a first making shows all that they will ask.
        (known_answers, *_), _ = self._suite
        power_scenes(self.reference, self.seed)
        simulator = self.rtl_simulator()
        inputs = [simulator.program, self.behaviour(), self.design.workloads]
        known = answered_by_rtl(
            self.steps, simulator, self.reference, known_answers, self.seed, inputs
        )
        return replace(self, reference=Reference(self.design, known), built=simulator)

    def behaviour(self) -> list[object]:
        """The cache inputs that stand for the expected results, the framing and the seed."""
        codes = (self.design.model, self.design.plan)
        framing = self.design.block_bits, self.design.segments, self.design.reload_key
        # Without a model, the RTL and the first vector's sizes decide what is expected.
        origin = None if self.design.model else (self.design.rtl.digest(), self.design.kat)
        return [*map(code_digest, codes), hash_tree(BUILT_IN, "*.py"), framing, origin, self.seed]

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
            code=["simulation", "circuit", "catalog/rtl.py"],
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
            code=["simulation", "catalog/code.py", "catalog/lwc.py"],
        ).value

    def check_rtl(self) -> Verdict:
        return self.check("Check the RTL", self.built or self.rtl_simulator())

    def rtl_simulator(self) -> Simulator:
        rtl, top = self.design.rtl, harness(self.design.rtl, self.driver)

        def stage(work: Workspace) -> list[str]:
            work.write("harness.sv", top)
            return [*rtl.stage(work.folder), "harness.sv"]

        # Verilator's optimiser can use up all memory on what GHDL writes.
        optimise = all(source.name != CONVERTED for source in rtl.sources)
        try:
            return self.build("Build the RTL simulator", stage, [rtl, top], optimise)
        except DesignError as error:
            error.message = rtl.unstage(error.message)
            raise
