"""The simulation with delays, on a circuit whose hazard is known."""

import re
from dataclasses import replace

import pytest

from aebench import read_record
from aebench.catalog.design import load_design
from aebench.engine.steps import File
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError
from aebench.probes.power.delayed import Delayed
from aebench.probes.power.glitches import SDF, with_hazards, write_delays
from aebench.probes.power.saif import Activity
from aebench.probes.power.sdf import arc_delays_ns
from aebench.targets.asic.context import Context
from aebench.targets.asic.netlist.gates import gate_model
from aebench.targets.asic.netlist.netlist import HIGH, LOW, read_verilog
from aebench.targets.asic.pdk import Pdk
from aebench.targets.asic.settings import flow_settings
from aebench.targets.registry import load_technology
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


class Circuit:
    def __init__(self, steps, work):
        pdk = Pdk(load_technology(str(TINY_PDK / "tiny.toml")), TINY_PDK)
        context = Context.prepare(
            steps, flow_settings().synthesis, pdk, load_design(str(TOY)).rtl, 1
        )
        work.write("hazard.v", HAZARD)
        file = File.at(work.folder / "hazard.v")
        netlist = read_verilog(work, file.path, "toy_cipher")
        model = gate_model(netlist, context.library, "clk_i")
        self.sdf = write_delays(steps, context.subject(file)).file(SDF).path.read_text()
        self.delayed = Delayed(
            netlist, context.library, model, "clk_i", arc_delays_ns(self.sdf), 1.0, 0.0
        )
        self.net = {name: pins.get("Y") or pins["Q"] for name, pins in model.instances.items()}
        self.states = []
        for cycle in range(CYCLES + 1):
            values = dict.fromkeys(model.nets, cycle % 2)
            values |= {LOW: 0, HIGH: 1, model.instances["ff"]["RN"]: 1}
            values |= {
                self.net["inverter"]: 1 - cycle % 2,
                self.net["slow"]: 0,
                self.net["fast"]: 0,
            }
            self.states.append(bytes(values[net] for net in model.nets))


@pytest.fixture
def work(tmp_path, tools):
    return Workspace(tmp_path, tools)


@pytest.fixture
def circuit(steps, work):
    return Circuit(steps, work)


def test_a_known_hazard_is_counted_and_a_short_pulse_is_not(circuit, work):
    toggles = circuit.delayed.toggles(work, circuit.states)
    assert {name: toggles[net] for name, net in circuit.net.items()} == {
        **dict.fromkeys(["ff", "inverter", "first", "second", "third"], CYCLES),
        "slow": 2 * CYCLES,
        "fast": 0,
    }


def test_the_delays_are_those_of_a_sum_by_hand(circuit):
    # One sink of 2 fF and 1 fF of wire, after an edge that a like buffer drives.
    slew = 0.02 + 4 * 0.003
    by_hand = 0.06 + 0.1 * (0.02 + 4 * (0.002 + 0.004 + 0.002)) + 4 * 0.003
    assert circuit.delayed.delays_ns["second", "A", "Y"] == pytest.approx([by_hand] * 2, abs=2e-4)
    by_hand = 0.06 + 0.1 * slew + 4 * 0.005
    assert circuit.delayed.delays_ns["third", "A", "Y"] == pytest.approx([by_hand] * 2, abs=2e-4)


@pytest.mark.parametrize(
    "damage", [(r"\(INSTANCE third\)", "(INSTANCE other)"), (r"\d\.\d{4}", "0.0000")]
)
def test_delays_that_are_missing_or_zero_are_refused(damage, circuit, work):
    delays = arc_delays_ns(re.sub(*damage, circuit.sdf))
    with pytest.raises(DesignError, match="glitch power is refused: the SDF has no delay"):
        replace(circuit.delayed, delays_ns=delays).toggles(work, circuit.states)


def test_a_simulator_that_ignores_the_delays_is_refused(circuit, work, monkeypatch):
    run = work.run
    monkeypatch.setattr(work, "run", lambda c, log: run([w for w in c if w != "-gspecify"], log))
    with pytest.raises(DesignError, match="the simulation shows no delays"):
        circuit.delayed.toggles(work, circuit.states)


def test_a_wrong_output_is_refused(circuit, work):
    wrong = bytearray(circuit.states[7])
    wrong[circuit.delayed.model.nets.index(circuit.net["slow"])] = 1
    circuit.states[7] = bytes(wrong)
    with pytest.raises(DesignError, match="an output is wrong in cycle 7"):
        circuit.delayed.toggles(work, circuit.states)


@pytest.mark.parametrize("count", [2, 5])
def test_toggles_that_no_hazard_explains_are_refused(count):
    ideal = Activity(cycles=4, nets={2: (4, 4)}, terminals={}, instances={})
    assert with_hazards(ideal, {2: 6}).nets == {2: (6, 4)}
    with pytest.raises(DesignError, match=f"toggles {count} times with delays, and 4"):
        with_hazards(ideal, {2: count})


def test_conditional_and_one_sided_entries_are_read():
    sdf = """
    (INTERCONNECT a\\[0\\] u.A (0.1:0.2:0.3) (0.1:0.4:0.5))
    (CELL (INSTANCE u)
      (COND (B == 1'b0) (IOPATH A Z (1:1:1) (2:2:2)))
      (COND (B == 1'b1) (IOPATH A Z (3:3:3) (6:6:6)))
      (IOPATH (posedge CK) Q () (5:5:5)))"""
    delays = arc_delays_ns(sdf)
    assert delays == {("u", "A", "Z"): pytest.approx((2.3, 4.3)), ("u", "CK", "Q"): (5, 5)}


def test_glitch_power_stands_beside_the_figure_without(tmp_path):
    path = tmp_path / "runs/tiny/synth/toy-cipher.json"
    assert bench_tiny(TOY, "--no-glitch", cwd=tmp_path).returncode == 0
    plain = read_record(path).metrics
    result = bench_tiny(TOY, "--glitch", cwd=tmp_path)
    assert "with glitches" in result.stdout, result.stderr
    metrics = read_record(path).metrics
    assert metrics.power_zero_delay_mw == plain.power_mw
    glitch = metrics.glitch
    assert (glitch.sample_messages, glitch.sample_cycles) == (10, 1 + 10 * 5 + 1)
    assert glitch.sample_zero_delay_mw == pytest.approx(plain.power_mw, rel=0.1)
    assert 1 < glitch.ratio < 2
    assert glitch.power_mw == pytest.approx(glitch.ratio * plain.power_mw)
