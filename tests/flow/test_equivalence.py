"""The proof: faults that simulation misses, what becomes of registers, and undecided claims."""

import csv
from dataclasses import replace
from itertools import count

import pytest

from aebench import pipeline, read_record
from aebench.catalog.design import load_design
from aebench.catalog.rtl import Source
from aebench.engine.steps import File
from aebench.errors import DesignError
from aebench.job import Job
from aebench.probes.equivalence.proof import REGISTERS, Equivalence, prove
from aebench.probes.equivalence.solver import Conflicts
from aebench.probes.netlist_check import NetlistCheck
from aebench.probes.registry import probes_for
from aebench.rtl.elaboration import ELABORATED, elaborate
from aebench.simulation.verification import verify
from aebench.targets.asic.context import Context
from aebench.targets.asic.mapping import register_holders
from aebench.targets.asic.netlist.gates import gate_model
from aebench.targets.asic.netlist.netlist import Instance
from aebench.targets.asic.pdk import find_pdk
from aebench.targets.asic.settings import flow_settings
from aebench.targets.asic.synthesis import synthesise
from aebench.targets.registers import Holder
from aebench.targets.registry import load_technology, target_for
from support import FIXTURES, aebench

TOY = FIXTURES / "toy_cipher"
CORES = FIXTURES / "proof_cores"
GENERIC = load_technology("generic")


def test_the_record_says_proved_and_its_folder_maps_the_registers(tmp_path):
    result = aebench("bench", TOY, "--tech", "generic", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    folder = tmp_path / "runs/generic/synth"
    assert read_record(folder / "toy-cipher.json").checks.equivalence == "proved"
    rows = fates(folder / "toy-cipher.files" / REGISTERS)
    assert list(rows.values()) == ["kept"] * 21


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        (
            "assign out_ok_o = state_q == tag_q;",
            "assign out_ok_o = state_q == tag_q || {state_q, tag_q} == 32'h1234_abcd;",
            "the output out_ok_o",
        ),
        (
            "if (in_type_i == Tag) tag_q <= in_data_i;",
            "if (in_type_i == Tag) tag_q <= in_data_i ^ 16'({state_q, key_i} == 32'h1234_abcd);",
            r"the next value of the register tag_q\[0\]",
        ),
    ],
)
def test_a_rare_fault_of_synthesis_fails_the_job(old, new, named, toy, steps, monkeypatch):
    design, target = load_design(str(FIXTURES / "toy_aead")), target_for(GENERIC)
    faulty = verify(steps, load_design(str(toy("toy_aead", (old, new)))), 1)
    built = target.implement(faulty, "synth", None)
    monkeypatch.setattr(target, "implement", lambda *arguments: built)
    job = Job(design=design, technology=GENERIC, stage="synth", clock_mhz=None, seed=1)
    checks = {}
    with pytest.raises(DesignError, match=f"the netlist differs from the RTL in {named}"):
        [checks.update(s.checks) for s in pipeline.measure(job, steps, target, probes_for(job))]
    assert checks["netlist_operations"] > 400


def with_trigger(netlist):
    """The toy, with a bit of its output inverted for one value of 32 bits of its ports."""
    ports, nets = netlist.ports(), count(max(netlist.nets()) + 1)
    victim, *rest = ports["out_data_o"]
    first, *others = (t.net for t in [*ports["key_i"], *ports["in_data_i"], *rest[:8]])
    sound, trigger = next(nets), first
    cells = [
        replace(cell, pins={pin: sound if n == victim.net else n for pin, n in cell.pins.items()})
        for cell in netlist.instances
    ]
    for net in others:
        pins = {"A": trigger, "B": net, "X": (trigger := next(nets))}
        cells.append(Instance(f"trigger{trigger}", "sky130_fd_sc_hd__and2_1", pins))
    pins = {"A": sound, "B": trigger, "X": victim.net}
    return replace(netlist, instances=(*cells, Instance("flip", "sky130_fd_sc_hd__xor2_1", pins)))


def test_a_rare_fault_after_routing_is_found(sky130, steps, tmp_path):
    verified = verify(steps, load_design(str(TOY)), 1)
    routed = target_for(sky130.technology).implement(verified, "route", None)
    assert Equivalence().run(verified, routed).checks == {"equivalence": "proved"}

    cells = with_trigger(routed.cells)
    (tmp_path / "faulty.v").write_text(cells.verilog())
    file = File.at(tmp_path / "faulty.v")
    faulty = replace(
        routed,
        netlist=file,
        model=gate_model(cells, routed.library, "clk_i"),
        subject=replace(routed.subject, netlist=file),
    )
    assert NetlistCheck().run(verified, faulty).checks["netlist_operations"] > 100
    with pytest.raises(DesignError, match=r"differs from the RTL in the (output|next value)"):
        Equivalence().run(verified, faulty)


class Core:
    """A file of `proof_cores`, synthesised with the generic library."""

    def __init__(self, steps, name, *changes):
        self.steps, self.text = steps, (CORES / f"{name}.sv").read_text()
        rtl, pdk = self.rtl(*changes), find_pdk(GENERIC)
        elaborated = elaborate(steps, rtl).file(ELABORATED)
        context = Context.prepare(steps, flow_settings().synthesis, pdk, rtl, 1)
        self.netlist = synthesise(context, elaborated, None).best.netlist
        self.holders = register_holders(steps, elaborated, "core", pdk, context.library)
        self.liberty = pdk.liberty["typical"]

    def rtl(self, *changes):
        text = self.text
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        own = {"top": "core", "sources": (Source(name="core.sv", text=text),)}
        return load_design(str(TOY)).rtl.model_copy(update=own)

    def prove(self, *changes, bound=None):
        """Against the RTL with these changes."""
        elaborated = elaborate(self.steps, self.rtl(*changes)).file(ELABORATED)
        sides = elaborated, self.netlist, self.liberty, "core", self.holders
        return prove(self.steps, *sides, bound or Conflicts())


def fates(path):
    with path.open(newline="") as file:
        return {row["register"]: row["fate"] for row in csv.DictReader(file, delimiter="\t")}


@pytest.mark.parametrize("name", sorted(path.stem for path in CORES.iterdir()))
def test_what_synthesis_does_to_ordinary_rtl_is_proved(name, steps):
    assert fates(Core(steps, name).prove().file(REGISTERS).path)


def test_the_map_tells_merged_constant_and_unused_registers(steps):
    found = fates(Core(steps, "registers").prove().file(REGISTERS).path)
    expected = {
        "first": "merged",
        "twin": "merged",
        "later_twin": "merged",
        "low": "constant 0",
        "high": "constant 1",
        "stuck": "constant 1",
        "idle": "unused",
        "plain": "kept",
    }
    assert {name: found.get(name) for name in expected} == expected


def test_the_map_tells_what_a_parameter_has_switched_off(steps):
    found = fates(Core(steps, "switched_off").prove().file(REGISTERS).path)
    expected = {"keys[0][0]": "kept", "keys[4][0]": "undefined", "tweak[1][2]": "constant 0"}
    assert {name: found.get(name) for name in expected} == expected


def test_a_register_that_no_output_depends_on_is_not_counted(steps):
    found = fates(Core(steps, "unread").prove().file(REGISTERS).path)
    assert found == {"hidden": "unused", "before_hidden": "unused", "seen": "kept"}


def test_a_failed_proof_gives_the_map(steps):
    with pytest.raises(DesignError) as caught:
        Core(steps, "registers").prove(("idle & low", "idle & ones"))
    assert fates(caught.value.files["registers"])["plain"] == "kept"


@pytest.mark.parametrize(
    ("name", "old", "new", "named"),
    [
        ("registers", "{2{a[0] ^ b[0]}}", "{a[0] ^ b[0], a[0] | b[0]}", "next value of .* twin"),
        ("registers", "{low, high} <= 2'b01", "{low, high} <= {&a, 1'b1}", "next value of .* low"),
        ("registers", "{ones, high, stuck} <= '1", "{ones, high, stuck} <= 3", "reset of .* ones"),
        ("registers", "idle & low", "idle & ones", "the output y"),
        ("dont_care", "2: state_d = ~state_q", "2: state_d = state_q", "next value of .* state_q"),
        ("arrays", "odd[b[3:1]] <= a[3:0]", "odd[b[3:1] ^ 3'(&a)] <= a[3:0]", "next value of"),
        ("preloaded", "table_q[3] = 1", "table_q[3] = 6", "next value of .* looked_up"),
        ("preloaded", "<= entry ^", "<= ~entry ^", "next value of .* looked_up"),
        ("preloaded", "half[i] = 4'(i)", "half[i] = 4'(15 - i)", "(output y|initial value)"),
        ("switched_off", "y = 32'({", "y = 32'({!tweak[b[1:0]], ", "the output y"),
        ("tables", "7 * i + 3", "7 * i + 3 + (i == 5)", "next value of .* rom_q"),
    ],
)
def test_a_netlist_of_other_rtl_is_refused(name, old, new, named, steps):
    with pytest.raises(DesignError, match=f"the netlist differs from the RTL in .*{named}"):
        Core(steps, name).prove((old, new))


def test_a_flip_flop_on_another_clock_is_found(steps, tmp_path):
    core = Core(steps, "registers")
    text = core.netlist.path.read_text()
    (tmp_path / "netlist.v").write_text(text.replace(".CK(clk_i)", ".CK(a[31])", 1))
    core.netlist = File.at(tmp_path / "netlist.v")
    with pytest.raises(DesignError, match="differs from the RTL in the clock of the register"):
        core.prove()


@pytest.mark.parametrize(
    "holder",
    [
        None,
        Holder(flip_flop=None, inverted=False),
        Holder(flip_flop="enabled_reg", inverted=False),
        Holder(flip_flop="plain_reg", inverted=True),
    ],
)
def test_a_wrong_map_proves_nothing(holder, steps):
    core = Core(steps, "registers")
    right = Holder(flip_flop="plain_reg", inverted=False)
    assert core.holders["plain"] == [right]
    core.holders = {
        signal: [holder if bit == right else bit for bit in bits]
        for signal, bits in core.holders.items()
    }
    with pytest.raises(DesignError, match="the netlist differs from the RTL"):
        core.prove()


def test_a_claim_without_an_answer_fails(steps):
    with pytest.raises(DesignError, match=r"could not be proved .* register .* is undecided"):
        Core(steps, "sums").prove(bound=Conflicts(per_node=(1,), per_claim=1))
