"""Timing and power against sums by hand, and the refusals that guard them."""

import re
from dataclasses import replace
from types import SimpleNamespace

import pytest

from aebench.catalog.design import load_design
from aebench.engine.steps import File
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError
from aebench.probes.netlist_check import NetlistCheck
from aebench.probes.power.analysis import power_from_saif
from aebench.probes.power.saif import Activity, Counts, saif_text
from aebench.simulation import verification
from aebench.targets.asic.context import Context
from aebench.targets.asic.netlist.gates import gate_model
from aebench.targets.asic.netlist.netlist import Instance, read_verilog
from aebench.targets.asic.pdk import Pdk
from aebench.targets.asic.settings import flow_settings
from aebench.targets.asic.synthesis import synthesise
from aebench.targets.asic.timing.paths import measure_timing
from aebench.targets.registry import load_technology
from support import FIXTURES, TINY_PDK

DESIGN = load_design(str(FIXTURES / "toy_cipher"))

# A flip-flop that toggles in every cycle through an inverter, and drives a port.
DIVIDER = """
module toy_cipher (clk_i, rst_ni, q);
  input clk_i; input rst_ni; output q; wire d;
  DFFR ff (.CK(clk_i), .D(d), .RN(rst_ni), .Q(q));
  INV inverter (.A(q), .Y(d));
endmodule
"""
CLOCK, RESET, Q, D = range(2, 6)
DIVIDER_ACTIVITY = Activity(
    cycles=1000,
    nets={CLOCK: (2000, 1000), RESET: (0, 2000), Q: (1000, 1000), D: (1000, 1000)},
    terminals={"clk_i": CLOCK, "rst_ni": RESET, "q": Q},
    instances={"ff": {"CK": CLOCK, "D": D, "RN": RESET, "Q": Q}, "inverter": {"A": Q, "Y": D}},
)
# From tiny.lib: 2 fF a pin and 1 fF of wire for each sink. A port's load is four NAND inputs.
Q_LOAD_PF, D_LOAD_PF = 0.002 + 0.008 + 2 * 0.001, 0.002 + 0.001


@pytest.fixture
def context(steps):
    pdk = Pdk(load_technology(str(TINY_PDK / "tiny.toml")), TINY_PDK)
    return Context.prepare(steps, flow_settings().synthesis, pdk, DESIGN.rtl, 1)


@pytest.fixture
def work(tmp_path, tools):
    return Workspace(tmp_path, tools)


@pytest.fixture
def divider(context, work):
    work.write("divider.v", DIVIDER)
    return context.subject(File.at(work.folder / "divider.v"))


def power_of(work, subject, saif, period_ns=10.0):
    work.write("given.saif", saif)
    return power_from_saif(work, subject, work.folder / "given.saif", DIVIDER_ACTIVITY, period_ns)


def test_the_period_agrees_with_a_sum_by_hand(context, divider):
    clock_to_q, q_slew = 0.3 + 5 * Q_LOAD_PF, 0.02 + 5 * Q_LOAD_PF
    inverter, setup = 0.02 + 0.1 * q_slew + 5 * D_LOAD_PF, 0.1
    timing = measure_timing(context.steps, divider).value
    assert timing.period_ns == pytest.approx(clock_to_q + inverter + setup, abs=0.0011)
    assert [point.pin for point in timing.critical_path] == ["ff/Q", "inverter/Y", "ff/D"]


def test_a_path_from_port_to_port_sets_the_period(context, work):
    chain = "".join(f"BUF b{i} (.A(w[{i}]), .Y(w[{i + 1}]));" for i in range(10))
    netlist = DIVIDER.replace("q);\n", "q, a, y);\n input a; output y; wire [10:0] w;", 1)
    netlist = netlist.replace("endmodule", f"{chain}\nendmodule").replace("w[0]", "a")
    work.write("chain.v", netlist.replace("w[10])", "y)"))
    timing = measure_timing(context.steps, context.subject(File.at(work.folder / "chain.v")))
    assert timing.value.period_ns > 10 * 0.06 > timing.value.register_period_ns
    assert timing.value.critical_path[-1].pin == "y"


def test_power_agrees_with_a_sum_by_hand(work, divider):
    per_ns = 1 / 10  # Of toggles on Q and D; picojoules a nanosecond are milliwatts.
    switching = 0.5 * (Q_LOAD_PF + D_LOAD_PF) * 2**2 * per_ns
    internal = (2 * 0.05 + 0.08 + 0.01) * per_ns  # Two clock edges, Q and the inverter.
    measured = power_of(work, divider, saif_text(DIVIDER_ACTIVITY, 10.0))
    assert measured.power.switching_mw == pytest.approx(switching, rel=1e-4)
    assert measured.power.internal_mw == pytest.approx(internal, rel=1e-4)
    assert measured.power.leakage_mw == pytest.approx((2400 + 300) * 1e-6, rel=1e-4)
    assert (measured.annotated_pins, measured.total_pins) == (6, 6)


GOOD_SAIF = saif_text(DIVIDER_ACTIVITY, 10.0)
BAD_SAIFS = {
    "wrong scope": (GOOD_SAIF.replace("INSTANCE core", "INSTANCE TOP"), "0 of 6 pins"),
    "another clock": (saif_text(DIVIDER_ACTIVITY, 5.0), "lasts 5000.000 ns"),
    "quiet net left out": (re.sub(r"\(RN .*?\)\)", "", GOOD_SAIF), "5 of 6 pins"),
    "late start": (GOOD_SAIF.replace("(TC 2000)", "(TC 1500)"), "toggles 1500 times"),
    "other counts": (GOOD_SAIF.replace("(TC 1000)", "(TC 0)"), "OpenSTA saw"),
}


@pytest.mark.parametrize("kind", BAD_SAIFS)
def test_a_saif_that_does_not_describe_the_run_is_refused(kind, work, divider):
    saif, reason = BAD_SAIFS[kind]
    with pytest.raises(DesignError, match=f"power is refused: .*{reason}"):
        power_of(work, divider, saif)


def test_power_is_refused_if_other_activity_gets_the_same_answer(work, divider, monkeypatch):
    busier = {net: (3 * toggles, high) for net, (toggles, high) in DIVIDER_ACTIVITY.nets.items()}
    group = Counts(cycles=DIVIDER_ACTIVITY.cycles, nets=busier)
    both = DIVIDER_ACTIVITY.model_copy(update={"groups": (group,)})
    work.write("given.saif", GOOD_SAIF)
    measured = power_from_saif(work, divider, work.folder / "given.saif", both, 10.0)
    assert measured.groups[0].switching_mw > 2 * measured.power.switching_mw

    read = work.read
    monkeypatch.setattr(work, "read", lambda name: read(name.replace("group0.saif", "power")))
    with pytest.raises(DesignError, match="gave its first answer again"):
        power_from_saif(work, divider, work.folder / "given.saif", both, 10.0)


def test_power_is_refused_at_a_clock_that_the_netlist_misses(work, divider):
    with pytest.raises(DesignError, match="misses set-up"):
        power_of(work, divider, saif_text(DIVIDER_ACTIVITY, 0.4), 0.4)


@pytest.fixture
def synthesised(context, work):
    bench = verification.Testbench.prepare(context.steps, DESIGN, 1)
    best = synthesise(context, bench.elaborated, None).best
    return bench, best, read_verilog(work, best.netlist.path, context.top)


def test_a_netlist_with_one_gate_changed_fails_the_netlist_check(context, synthesised):
    bench, _, netlist = synthesised
    verified = verification.Verified(bench, bench.check_rtl())

    def check(instances):
        model = gate_model(replace(netlist, instances=tuple(instances)), context.library, "clk_i")
        return NetlistCheck().run(verified, SimpleNamespace(model=model))

    assert check(netlist.instances).checks["netlist_vectors"] == 3
    victim = next(instance for instance in netlist.instances if instance.cell == "NAND2")
    with pytest.raises(DesignError, match="the netlist differs from the RTL"):
        check(Instance(i.name, "NOR2", i.pins) if i is victim else i for i in netlist.instances)


def test_the_optimisers_timing_is_near_opensta(synthesised):
    _, best, _ = synthesised
    assert best.estimate_ns == pytest.approx(best.period_ns, rel=0.01)
