"""Checks a design's RTL, or a netlist of it, against its known answers and its model."""

from dataclasses import dataclass, replace

from aebench.catalog.design import Design
from aebench.catalog.rtl import Rtl, Source
from aebench.engine.steps import File, Steps
from aebench.errors import Message
from aebench.rtl.clock_races import RACE_FREE, race_free_rtl
from aebench.rtl.elaboration import ELABORATED, elaborate, with_current_lines
from aebench.rtl.firmware import with_firmware
from aebench.rtl.hierarchy import WRAPPER
from aebench.rtl.rewriting import REWRITTEN, as_rewritten
from aebench.rtl.staging import as_verilog_2005
from aebench.rtl.vhdl import without_vhdl
from aebench.schema import Inert
from aebench.simulation.answers import answered_by_rtl
from aebench.simulation.block_size import check_measured_block, check_stated_block
from aebench.simulation.channels import FIFO_READ, RANDOM
from aebench.simulation.drivers import driver_for
from aebench.simulation.drivers.base import Driver
from aebench.simulation.examination import Verdict, examine_rtl
from aebench.simulation.harness import channel_list, harness
from aebench.simulation.reference import Reference
from aebench.simulation.simulator import Simulator
from aebench.simulation.sizes import narrowed_by_ports, settled_by_trial
from aebench.simulation.suite import Suite
from aebench.simulation.unfinished import adapted_driver
from aebench.simulation.verilator import SIMULATOR, Build, build_simulator, runtime
from aebench.simulation.workload import KEYS, MESSAGE_BYTES, MESSAGES_PER_KEY

# Above so many cycles, a fully optimised build repays its compile time.
_LONG_WORKLOAD_CYCLES = 3_000_000


@dataclass(frozen=True)
class NetlistModel:
    """A netlist as Verilog that needs no library. With a size, it has the extra port NETS_PORT."""

    verilog: str
    port_size: int


@dataclass(frozen=True)
class Testbench:
    """All that is needed to check a design, as RTL or as a netlist."""

    steps: Inert[Steps]
    suite: Suite
    driver: Driver
    rtl: Rtl  # As it is simulated: with any VHDL converted, and rewritten.
    written: Inert[Rtl]  # Before it was rewritten.
    hardened: Rtl  # With the top and the clock of the module that is hardened.
    elaborated: File  # That module.
    wrapper: File | None  # The Verilog around it, if it is not the top.
    both_edges: bool  # The hardened module uses both edges of its clock.
    inverted_clock: bool  # The RTL takes the inverse of the netlist's.
    race_free: File | None  # Verilog to simulate in the place of the RTL.
    model_sha256: str
    notes: Inert[tuple[str, ...]]
    never_reset: Inert[Message | None]

    @classmethod
    def prepare(cls, steps: Steps, design: Design, seed: int) -> "Testbench":
        written = rtl = without_vhdl(steps, with_firmware(steps, design.rtl))
        elaboration = elaborate(steps, rtl)
        remarks = with_current_lines(steps, rtl, elaboration.value)
        text = elaboration.file(REWRITTEN).path.read_text(encoding="utf-8")
        rtl = as_rewritten(rtl, text, elaboration.value.tied)
        design = narrowed_by_ports(design, elaboration.value.ports)
        reference = Reference(design)
        driver = driver_for(design, elaboration.value.ports, reference)
        check_stated_block(design, driver.block_bytes)
        suite = Suite(design, driver.block_bytes, seed, driver.fifo_bytes)
        found = elaboration.value
        inner = {"clock": found.hardened_clock, "reset": found.hardened_reset}
        bench = cls(
            steps=steps,
            suite=suite,
            driver=driver,
            rtl=rtl,
            written=written,
            hardened=rtl.model_copy(update=inner | {"top": rtl.harden or rtl.top}),
            elaborated=elaboration.file(ELABORATED),
            wrapper=elaboration.file(WRAPPER) if rtl.harden else None,
            both_edges=found.clocking.both_edges,
            inverted_clock=found.clocking.inverted,
            race_free=elaboration.file(RACE_FREE) if found.clocking.latches_hold_data else None,
            model_sha256=steps.uncached(Message("Run the model"), lambda: suite.model_sha256),
            notes=(*remarks.notes, *driver.notes, *design.kat.notes),
            never_reset=remarks.never_reset,
        )
        if design.kat.rivals:
            settled = settled_by_trial(steps, bench.rtl_simulator(), design, found.ports)
            return cls.prepare(steps, settled, seed)
        if design.interface == "lwc":
            bench = replace(bench, driver=adapted_driver(steps, bench.rtl_simulator(), reference))
        if design.model:
            return bench
        return replace(bench, suite=answered_by_rtl(steps, bench.rtl_simulator(), suite))

    @property
    def design(self) -> Design:
        return self.suite.design

    @property
    def reference(self) -> Reference:
        return self.suite.reference

    def check_rtl(self) -> Verdict:
        return examine_rtl(self.steps, self.rtl_simulator(), self.suite).value

    def rtl_simulator(self) -> Simulator:
        rtl = (
            race_free_rtl(self.rtl, self.race_free.path.read_text()) if self.race_free else self.rtl
        )
        top = harness(rtl, self.driver, inverted_clock=self.inverted_clock)
        sources = top, channel_list(self.driver)
        build = Build(runtime(self.steps), rtl, sources)
        return self._simulator(Message("Build the RTL simulator"), build)

    def netlist_simulator(self, model: NetlistModel, optimise: bool) -> Simulator:
        sources = [harness(self.rtl, self.driver, model.port_size), channel_list(self.driver)]
        if self.wrapper:
            sources.append(
                Source(name=WRAPPER, text=as_verilog_2005(self.wrapper.path.read_text()))
            )
        build = Build(runtime(self.steps), None, tuple(sources), model.verilog, optimise)
        return self._simulator(Message("Build the gate-level simulator"), build)

    def _simulator(self, title: Message, build: Build) -> Simulator:
        program = build_simulator.titled(title)(self.steps, build).file(SIMULATOR)
        return Simulator(self.driver, program, build, self.written, self.never_reset)


@dataclass(frozen=True)
class Verified:
    """RTL that has passed."""

    bench: Testbench
    verdict: Verdict

    @property
    def notes(self) -> tuple[str, ...]:
        """What the designer should know, though it fails no check."""
        outside = (
            Message(f"The {part} is outside the core. Its area and power are not counted.")
            for part in self.not_counted
        )
        unused = Message("The core never raises rdi_ready, so its power is that of no fresh bits.")
        starved = "random source" in self.not_counted and not self.verdict.random_bits_per_bit
        return *self.bench.notes, *self.verdict.notes, *outside, *([unused] if starved else [])

    @property
    def not_counted(self) -> tuple[str, ...]:
        """What the core needs beside itself, and the host has stood in for."""
        channels, parts = self.bench.driver.channels, {FIFO_READ: "FIFO", RANDOM: "random source"}
        return tuple(
            p for name, p in parts.items() if name in channels and channels[name].data.width
        )

    @property
    def bits_per_cycle(self) -> float:
        """When long messages are encrypted."""
        return 8 * self.bench.driver.block_bytes / self.verdict.cycles.encrypt_per_block

    def netlist_simulator(self, model: NetlistModel) -> Simulator:
        workload_cycles = 8 * MESSAGE_BYTES * KEYS * MESSAGES_PER_KEY / self.bits_per_cycle
        return self.bench.netlist_simulator(model, workload_cycles > _LONG_WORKLOAD_CYCLES)


def verify(steps: Steps, design: Design, seed: int) -> Verified:
    bench = Testbench.prepare(steps, design, seed)
    verdict = bench.check_rtl()
    notes = check_measured_block(steps, bench.rtl_simulator(), bench.suite)
    return Verified(replace(bench, notes=(*bench.notes, *notes)), verdict)
