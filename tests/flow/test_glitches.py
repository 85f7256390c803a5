"""The simulation with delays: on a known hazard, against Icarus, and the sample's statistics."""

import math
import re
from dataclasses import replace
from random import Random

import pytest

from aebench import read_record
from aebench.catalog.design import load_design
from aebench.engine.steps import File
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError
from aebench.probes.power.analysis import MeasuredPower, instance_watts
from aebench.probes.power.delayed import Circuit, Cycle, Delayed, Replay, delay_simulator
from aebench.probes.power.glitches import (
    SDF,
    interval_mw,
    toggle_weights,
    with_glitches,
    write_delays,
)
from aebench.probes.power.saif import Activity, Counts
from aebench.probes.power.sampling import PRECISION, ratio_precision, replay_enough
from aebench.probes.power.sdf import arc_delays_ns
from aebench.probes.power.zero_delay import ACTIVITY, SAMPLED_CYCLES, simulate_workload
from aebench.record import Power
from aebench.simulation import verification
from aebench.simulation.script import SAMPLE
from aebench.targets.asic.context import Context
from aebench.targets.asic.netlist.gates import gate_model
from aebench.targets.asic.netlist.library import Cell, Storage
from aebench.targets.asic.netlist.netlist import HIGH, LOW, read_verilog
from aebench.targets.asic.pdk import Pdk
from aebench.targets.asic.settings import flow_settings
from aebench.targets.asic.synthesis import synthesise
from aebench.targets.registry import load_technology
from icarus import icarus_toggles, read_sample
from support import FIXTURES, TINY_PDK, bench_tiny

TOY = FIXTURES / "toy_cipher"
CYCLES = 20

# `q` toggles in every cycle. `hazard` is q XOR a late copy of it: zero but for a pulse after each
# toggle. `filtered` sees a copy that is late by less than the gate's own delay, so it stays quiet.
HAZARD = """
module toy_cipher (clk_i, rst_ni, hazard, filtered);
  input clk_i; input rst_ni; output hazard; output filtered; wire q, d, b1, b2, b3;
  DFFR ff (.CK(clk_i), .D(d), .RN(rst_ni), .Q(q));
  INV inverter (.A(q), .Y(d));
  BUF first (.A(q), .Y(b1));
  BUF second (.A(b1), .Y(b2));
  BUF third (.A(b2), .Y(b3));
  XOR2 slow (.A(q), .B(b3), .Y(hazard));
  XOR2 fast (.A(q), .B(b1), .Y(filtered));
endmodule
"""


@pytest.fixture
def work(tmp_path, tools):
    return Workspace(tmp_path, tools)


@pytest.fixture
def context(steps):
    pdk = Pdk(load_technology(str(TINY_PDK / "tiny.toml")), TINY_PDK)
    return Context.prepare(steps, flow_settings().synthesis, pdk, load_design(str(TOY)).rtl, 1)


def circuit_of(work, context, file):
    """With its SDF."""
    steps, library = context.steps, context.library
    netlist = read_verilog(work, file.path, "toy_cipher")
    model = gate_model(netlist, library, "clk_i")
    sdf = write_delays(steps, context.subject(file)).file(SDF).path.read_text()
    return Circuit(delay_simulator(steps), netlist, library, model, "clk_i", 1.0, 0.0), sdf


class Hazard:
    def __init__(self, work, context):
        work.write("hazard.v", HAZARD)
        self.work = work
        self.circuit, self.sdf = circuit_of(work, context, File.at(work.folder / "hazard.v"))
        self.delays_ns = arc_delays_ns(self.sdf)
        instances = self.circuit.model.instances
        self.net = {name: pins.get("Y") or pins["Q"] for name, pins in instances.items()}
        self.states = []
        for cycle in range(CYCLES + 1):
            values = dict.fromkeys(self.circuit.model.nets, cycle % 2)
            values |= {LOW: 0, HIGH: 1, instances["ff"]["RN"]: 1, instances["ff"]["CK"]: 0}
            values |= {self.net["inverter"]: 1 - cycle % 2}
            self.states.append(values | {self.net["slow"]: 0, self.net["fast"]: 0})

    def replay(self):
        model, sample = self.circuit.model, self.work.folder / SAMPLE
        packed = [
            sum(state[net] << i for i, net in enumerate(model.nets)).to_bytes(
                model.port_size // 8, "little"
            )
            for state in self.states
        ]
        sample.write_bytes(
            b"".join(i.to_bytes(8, "little") + packed[i] + packed[i + 1] for i in range(CYCLES))
        )
        weights = {self.net["slow"]: 1, self.net["ff"]: 0.25}
        return Delayed(self.work, self.circuit, self.delays_ns, weights).replay(sample, 0, CYCLES)


@pytest.fixture
def hazard(work, context):
    return Hazard(work, context)


def test_a_known_hazard_is_counted_and_a_short_pulse_is_not(hazard):
    replay = hazard.replay()
    steady = dict.fromkeys(["ff", "inverter", "first", "second", "third"], (CYCLES, CYCLES))
    for counts, pulses in ((replay.ideal, 0), (replay.delayed, CYCLES)):
        found = {name: counts.nets[net] for name, net in hazard.net.items()}
        assert found == steady | {"slow": (2 * pulses, 0), "fast": (0, 0)}
        assert counts.nets[hazard.circuit.model.instances["ff"]["CK"]] == (2 * CYCLES, CYCLES)
    assert replay.cycles == [Cycle(i, 0.25, 2.25) for i in range(CYCLES)]


@pytest.mark.parametrize(("output", "next_state"), [("{IQN}", "(~{D})"), ("{IQ}", "(~{IQ})")])
def test_a_flip_flop_may_invert_its_output_or_read_its_own_state(output, next_state, hazard):
    storage = Storage(
        kind="flip-flop",
        state="IQ",
        inverted_state="IQN",
        clock="{CK}",
        next_state=next_state,
        clear="(~{RN})",
        preset=None,
    )
    library, expected = hazard.circuit.library, hazard.replay()
    cell = Cell(**dict(library.cells["DFFR"]) | {"outputs": {"Q": output}, "storage": storage})
    library = library.model_copy(update={"cells": library.cells | {"DFFR": cell}})
    hazard.circuit = replace(hazard.circuit, library=library)
    assert hazard.replay() == expected


def test_the_delays_are_those_of_a_sum_by_hand(hazard):
    # One sink of 2 fF and 1 fF of wire, after an edge that a like buffer drives.
    slew = 0.02 + 4 * 0.003
    by_hand = 0.06 + 0.1 * (0.02 + 4 * (0.002 + 0.004 + 0.002)) + 4 * 0.003
    assert hazard.delays_ns["second", "A", "Y"] == pytest.approx([by_hand] * 2, abs=2e-4)
    by_hand = 0.06 + 0.1 * slew + 4 * 0.005
    assert hazard.delays_ns["third", "A", "Y"] == pytest.approx([by_hand] * 2, abs=2e-4)


@pytest.mark.parametrize(
    "damage", [(r"\(INSTANCE third\)", "(INSTANCE other)"), (r"\d\.\d{4}", "0.0000")]
)
def test_delays_that_are_missing_or_zero_are_refused(damage, hazard):
    hazard.delays_ns = arc_delays_ns(re.sub(*damage, hazard.sdf))
    with pytest.raises(DesignError, match="glitch power is refused: the SDF has no delay"):
        hazard.replay()


def test_delays_in_the_wrong_unit_are_refused(hazard):
    hazard.delays_ns = {arc: (a / 1000, b / 1000) for arc, (a, b) in hazard.delays_ns.items()}
    with pytest.raises(DesignError, match="the simulation shows no delays"):
        hazard.replay()


@pytest.mark.parametrize("instance", ["slow", "second"])
def test_an_output_or_an_inner_net_that_settles_wrongly_is_refused(instance, hazard):
    hazard.states[7][hazard.net[instance]] ^= 1
    with pytest.raises(DesignError, match=f"{instance}/Y ends a cycle of operation 7 with another"):
        hazard.replay()


def test_weights_share_out_the_cells_power(hazard):
    pins = hazard.circuit.model.instances
    workload = Activity(**dict(hazard.replay().ideal), terminals={}, instances=pins)
    report = "".join(f"{name} 0 0 0\n" for name in pins if name != "second")
    with pytest.raises(DesignError, match="OpenSTA gives none for second"):
        toggle_weights(hazard.circuit, workload, instance_watts(report))
    weights = toggle_weights(hazard.circuit, workload, instance_watts(report + "second 40 60 5"))
    assert {net: weight for net, weight in weights.items() if weight} == {
        hazard.net["first"]: 1,
        hazard.net["second"]: 1 + 3,
    }


@pytest.fixture
def toy(steps, work, context):
    """The toy's circuit and SDF, and the outcome of its workload."""
    bench = verification.Testbench.prepare(steps, load_design(str(TOY)), 1)
    circuit, sdf = circuit_of(
        work, context, synthesise(context, bench.elaborated, None).best.netlist
    )
    simulator = bench.netlist_simulator(circuit.model, False)
    return (
        circuit,
        sdf,
        simulate_workload(steps, simulator, bench.suite, circuit.netlist, circuit.model),
    )


@pytest.mark.parametrize("scrambled", [False, True])
def test_every_net_toggles_as_often_as_in_icarus(scrambled, toy, work):
    circuit, sdf, counted = toy
    delays_ns, sample, random = arc_delays_ns(sdf), counted.file(SAMPLE).path, Random(1)
    if scrambled:
        circuit = replace(circuit, io_latency_ns=0.1234)
        delays_ns = {
            arc: (random.uniform(0.01, 0.2), random.uniform(0.01, 0.2)) for arc in delays_ns
        }
    delayed = Delayed(work, circuit, delays_ns, {})
    replay = delayed.replay(sample, 0, 100) + delayed.replay(sample, 100, 400)
    ours = {net: toggles for net, (toggles, _) in replay.delayed.nets.items()}
    cycles = read_sample(sample, circuit.model)[:500]
    assert ours == icarus_toggles(work, circuit, delays_ns, cycles)
    assert sum(ours.values()) > 1000 + sum(toggles for toggles, _ in replay.ideal.nets.values())


def test_even_the_start_of_the_sample_stands_for_the_whole_workload(toy, work):
    circuit, sdf, counted = toy
    sample = counted.file(SAMPLE).path
    assert len(read_sample(sample, circuit.model)) == SAMPLED_CYCLES
    whole = Activity.model_validate_json(counted.file(ACTIVITY).path.read_bytes())
    replay = Delayed(work, circuit, arc_delays_ns(sdf), {}).replay(sample, 0, 1000)
    fifths = [cycle.operation // 200 for cycle in replay.cycles]
    assert [fifths.count(fifth) for fifth in range(5)] == pytest.approx([200] * 5, abs=45)
    # The key's nets, which switch in one cycle of 52, are among these.
    for net, (toggles, _) in whole.nets.items():
        expected = toggles * 1000 / whole.cycles
        assert abs(replay.ideal.nets[net][0] - expected) <= 1 + 4 * math.sqrt(expected)


class Drawn:
    """Cycles whose ratio is 2 on average, and varies by cycle and by key."""

    def __init__(self, seed, by_cycle, by_key=0.0):
        self.random, self.by_cycle = Random(seed), by_cycle
        self.keys = [self.random.gauss(0, by_key) for _ in range(100)]

    def replay(self, sample, first, count):
        cycles = []
        for operation in self.random.choices(range(1000), k=count):
            ideal = self.random.uniform(0.5, 1.5)
            ratio = self.random.gauss(2 + self.keys[operation // 10], self.by_cycle)
            cycles.append(Cycle(operation, ideal, ratio * ideal))
        return Replay(cycles, Counts(cycles=count, nets={}), Counts(cycles=count, nets={}))


@pytest.mark.parametrize(("by_cycle", "cycles"), [(0.1, 512), (1.1, 2048), (5, 4096)])
def test_sampling_ends_at_the_precision_or_at_the_bound(by_cycle, cycles):
    replay = replay_enough(Drawn(1, by_cycle), None, 4096)
    assert len(replay.cycles) == replay.delayed.cycles == cycles
    assert (ratio_precision(replay.cycles) <= PRECISION) == (cycles < 4096)


@pytest.mark.parametrize(("by_cycle", "by_key"), [(0.8, 0), (0.1, 0.2)])
def test_the_interval_holds_the_true_ratio_19_times_in_20(by_cycle, by_key):
    held = 0
    for seed in range(400):
        cycles = replay_enough(Drawn(seed, by_cycle, by_key), None, 4096).cycles
        ratio = sum(c.delayed for c in cycles) / sum(c.ideal for c in cycles)
        held += abs(ratio - 2) <= ratio * ratio_precision(cycles)
    assert 0.92 <= held / 400 <= 0.98


def power(internal, switching, leakage, clock, sequential):
    rest = internal + switching + leakage - clock - sequential
    return Power(
        internal_mw=internal,
        switching_mw=switching,
        leakage_mw=leakage,
        clock_mw=clock,
        sequential_mw=sequential,
        combinational_mw=rest,
    )


def test_glitches_add_nothing_to_leakage_or_the_clock_tree():
    ideal, delayed = power(3, 1, 5, 1, 2), power(5, 4, 5, 1, 3)
    assert with_glitches(power(5, 3, 6, 3, 4), ideal, delayed) == power(9, 9, 6, 3, 6)


def test_the_interval_covers_the_workload_and_the_sample():
    step = 0.4 * math.sqrt(5) / 2.776  # For a margin of 4%.
    groups = tuple(power(10 + i * step, 0, 0, 0, 0) for i in (-1, -1, 0, 1, 1))
    workload = MeasuredPower(
        power=groups[2], annotated_pins=1, total_pins=1, cycles=1, groups=groups
    )
    assert interval_mw(workload, 20, 0.03) == pytest.approx((19, 21))


def test_conditional_and_one_sided_entries_are_read():
    sdf = """
    (INTERCONNECT a\\[0\\] u.A (0.1:0.2:0.3) (0.1:0.4:0.5))
    (CELL (INSTANCE u)
      (COND (B == 1'b0) (IOPATH A Z (1:1:1) (2:2:2)))
      (COND (B == 1'b1) (IOPATH A Z (3:3:3) (6:6:6)))
      (IOPATH (posedge CK) Q () (5:5:5)))"""
    delays = arc_delays_ns(sdf)
    assert delays == {("u", "A", "Z"): pytest.approx((2.3, 4.3)), ("u", "CK", "Q"): (5, 5)}


def test_power_includes_glitches_unless_they_are_declined(tmp_path):
    def bench(*options):
        result = bench_tiny(TOY, *options, cwd=tmp_path)
        assert result.returncode == 0, result.stderr
        return read_record(tmp_path / "runs/tiny/synth/toy-cipher.json"), result.stdout

    record, shown = bench("--no-glitch")
    plain = record.metrics
    assert (record.checks.activity, plain.glitch) == ("zero-delay", None)
    assert "MHz, without glitches" in shown
    record, shown = bench()
    m, glitch = record.metrics, record.metrics.glitch
    assert record.checks.activity == "delays"
    assert "MHz, with glitches" in shown
    assert bench("--glitch")[0].metrics == m

    assert m.power_zero_delay_mw == plain.power_zero_delay_mw == plain.power_mw
    assert 1.01 < glitch.ratio < 2
    assert 0 < glitch.precision <= 0.03
    assert glitch.sample_messages < glitch.sample_cycles == 512
    assert glitch.sample_zero_delay_mw == pytest.approx(plain.power_mw, rel=0.05)
    assert glitch.sample_power_mw / glitch.sample_zero_delay_mw == pytest.approx(
        glitch.ratio, rel=1e-3
    )
    assert m.power_mw == glitch.power_mw == pytest.approx(glitch.ratio * plain.power_mw)
    assert m.mbps_per_mw == pytest.approx(plain.mbps_per_mw / glitch.ratio)
    assert m.energy_pj_per_bit == pytest.approx(plain.energy_pj_per_bit * glitch.ratio)
    assert m.power.leakage_mw == plain.power.leakage_mw
    dynamic_mw = (m.power_mw - m.power.leakage_mw) * 10 / m.clock_mhz
    assert m.power_10mhz_mw == pytest.approx(dynamic_mw + m.power.leakage_mw)
    assert m.power_interval_mw[1] > m.power_mw * (1 + glitch.precision)
