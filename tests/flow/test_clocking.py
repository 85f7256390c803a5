"""Clock gates, falling edges, latches, reset synchronisers and instantiated library cells."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from aebench import read_record
from aebench.catalog.design import load_design
from aebench.catalog.rtl import Source
from aebench.engine.steps import File
from aebench.errors import DesignError
from aebench.probes.equivalence.proof import Equivalence
from aebench.probes.netlist_check import NetlistCheck
from aebench.probes.power.saif import Activity
from aebench.probes.power.zero_delay import ACTIVITY, workload_power
from aebench.rtl.elaboration import ELABORATED, elaborate
from aebench.simulation.verification import verify
from aebench.targets.asic.netlist.netlist import Instance
from aebench.targets.asic.pdk import find_pdk
from aebench.targets.cells import verify_with_cells
from aebench.targets.registry import load_technology, target_for
from support import FIXTURES, aebench

CLOCKS = FIXTURES / "toy_clocks"
GENERIC = load_technology("generic")
SETUP_NS = 0.06  # Of the generic library.
ROUND = "assign mixed = ({right_q[6:0], right_q[7]} & {right_q[4:0], right_q[7:5]}) ^ key_i;"


def elaborated(steps, body):
    """`body` begins in line 2."""
    ports = "input clk_i, rst_ni, a, b, input [1:0] d, output logic [1:0] q"
    text = f"module core ({ports});\n{body}\nendmodule"
    own = {"top": "core", "sources": (Source(name="core.sv", text=text),)}
    return elaborate(steps, load_design(str(CLOCKS)).rtl.model_copy(update=own))


LOW_LATCH = "logic h; always_latch if (!clk_i) h = a;"
RISING = "always @(posedge clk_i) q[1] <= a;"
# With the cells that the clock then passes or acts on, and each register's polarity.
ACCEPTED = {
    f"{LOW_LATCH} wire g = h ? clk_i : 0; always @(posedge g) q <= d;": "and dff1 dlatch0",
    f"{LOW_LATCH} wire g = ~(clk_i & h); always @(negedge g) q <= d;": "and dff1 dlatch0",
    f"{LOW_LATCH} wire g = !clk_i | !h; always @(posedge g) q[0] <= b; {RISING}": (
        "and dff0 dff1 dlatch0"
    ),
    "logic h; always @(negedge clk_i) h <= a; wire g = clk_i && h; always @(posedge g) q <= d;": (
        "and dff0 dff1"
    ),
    "wire g = clk_i | a; always @(posedge g) q <= d;": "dff1 or",
    f"wire n = ~clk_i; always @(posedge n) q[0] <= b; {RISING}": "dff0 dff1",
    "always @* if (!clk_i && a) q = d;": "dlatch0 or",
    "always_latch if (!rst_ni) q = 1; else if (clk_i) q = d;": "adlatch1",
    "logic [1:0] m; always_latch if (!clk_i) m = q + d; always_latch if (clk_i) q = m;": (
        "dlatch0 dlatch1"
    ),
    "wire [1:0] n = rst_ni ? d : 1; always_latch if (rst_ni ? clk_i : 1) q = n;": "adlatch1",
    "assign q = clk_i ? q : d;": "dlatch0",
    f"logic m [2]; always @(negedge clk_i) m[a] <= d[0]; assign q[0] = m[b]; {RISING}": (
        "dff1 memwr_v20"
    ),
}


@pytest.mark.parametrize("body", ACCEPTED)
def test_the_clock_is_brought_into_one_form(body, steps):
    result = elaborated(steps, body)
    cells = re.findall(
        r"(?s)\n  cell [$\\](\w+) .*?\n(.*?)  end", result.file(ELABORATED).path.read_text()
    )
    found = {kind.removeprefix("aebench_clock_") for kind, _ in cells if "clock" in kind}
    for kind, text in cells:
        if "\\Q " in text or kind.startswith("memwr"):
            found.add(kind + re.search(r"(?:CLK|EN)_POLARITY \S*(\d)\n", text)[1])
    assert " ".join(sorted(found)) == ACCEPTED[body]
    assert result.value.clocking.both_edges
    assert result.value.notes == ()


REFUSED = {
    "always @(posedge a) q <= d;": r"second clock: q \(core.sv:2\) is clocked by a\n.*wrapper",
    "logic half; always @(posedge clk_i) half <= !half;\nalways @(posedge half) q <= d;": (
        r"divided or derived clock: q \(core.sv:3\) is clocked by half\n.*enable"
    ),
    "wire g = clk_i & a; always @(posedge g) q <= d;": (
        r"makes glitches \(core.sv:2\): its enable follows a, which moves while clk_i is high"
    ),
    f"{LOW_LATCH} wire g = clk_i | h; always @(posedge g) q <= d;": (
        r"follows h \(core.sv:2\), which moves while clk_i is low"
    ),
    "wire g = a ? clk_i : b; always @(posedge g) q <= d;": r"between clocks \(core.sv:2\)\n.*tie",
    "wire g = a ^ clk_i; always @(posedge g) q <= d;": r"clk_i as data",
    "always @(posedge clk_i) q <= d ^ clk_i;": r"clk_i as data",
    "assign q = {a, clk_i};": r"gives clk_i to its output q\n.*open",
    "always_latch if (a) q = q + d;": r"loop through the latch q \(core.sv:2\)",
    "always_latch if (clk_i) q = q + d;": r"loop through the latch q \(core.sv:2\)",
    "wire full = &q; always @(posedge clk_i or posedge full) if (full) q <= 0; else q <= q + 1;": (
        r"loop through the set or clear of q \(core.sv:2\)"
    ),
}


@pytest.mark.parametrize("body", REFUSED)
def test_what_cannot_be_timed_is_refused_with_its_line(body, steps):
    with pytest.raises(DesignError, match=REFUSED[body]):
        elaborated(steps, body)


def test_every_kind_of_register_reaches_a_figure(tmp_path):
    result = aebench("bench", CLOCKS, "--tech", "generic", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    record = read_record(tmp_path / "runs/generic/synth/toy-clocks.json")
    m, (note,) = record.metrics, record.checks.notes
    assert (m.flip_flops, m.latches, m.cycles_per_block) == (16 + 8 + 3 + 2 + 2, 8 + 3, 6)
    assert (record.checks.equivalence, record.checks.activity) == ("proved", "delays")
    assert note.startswith("mixed (toy_clocks.sv:59) is a latch")
    assert note in result.stdout

    # The key has half a cycle, from the falling edge and through the latch that logic opens.
    period_ns, path = 1000 / m.fmax_mhz, m.critical_path
    assert path[0].pin.startswith("key_q")
    assert [point.cell[:3] for point in path if point.pin.startswith("mixed")] == ["DLH"]
    assert period_ns / 2 < path[0].arrival_ns < period_ns / 2 + 0.2
    assert path[-1].arrival_ns + SETUP_NS == pytest.approx(period_ns, abs=0.003)


@pytest.fixture
def verified(steps):
    return verify(steps, load_design(str(CLOCKS)), 1)


@pytest.fixture
def built(verified):
    return target_for(GENERIC).implement(verified, "synth", None)


def test_the_optimiser_gives_half_cycle_paths_half_a_cycle(verified):
    flow = target_for(GENERIC).flow("synth")
    best = flow.synthesise(find_pdk(GENERIC), verified, None)[1].best
    assert best.estimate_ns == pytest.approx(best.period_ns, rel=0.03)


def test_a_gated_clock_toggles_only_when_enabled_and_a_falling_edge_counts(verified, built):
    counted = workload_power(verified, built).counted.file(ACTIVITY)
    activity = Activity.model_validate_json(counted.path.read_bytes())

    def toggles(instance, pin):
        return activity.nets[activity.instances[instance][pin]][0]

    assert toggles("done_q_reg", "CK") == toggles("key_q_0_reg", "CK") == 2 * activity.cycles
    # Each of the 1000 blocks is loaded, and has four rounds.
    assert toggles("out_data_o_0_reg", "CK") == toggles("out_data_o_15_reg", "CK") == 2 * 5000
    assert toggles("master_reg", "Q") == toggles("slave_reg", "Q") == 2 * 1000
    key = [activity.nets[activity.terminals[f"key_i[{bit}]"]][0] for bit in range(8)]
    assert [toggles(f"key_q_{bit}_reg", "Q") for bit in range(8)] == key


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("slave_reg", "DLH", "DLL", "the latch slave"),
        ("held_reg", "DLL", "DLH", "the latch held"),
        ("clock_gate", "INV", "BUF", "the clock of the register key_q"),
        ("clock_gate", "OR2", "AND2", "the clock of the register out_data_o"),
    ],
)
def test_the_proof_sees_a_wrong_latch_or_clock(name, old, new, message, verified, built, tmp_path):
    def changed(each):
        wrong = each.name.startswith(name) and each.cell.startswith(old)
        return Instance(each.name, each.cell.replace(old, new), each.pins) if wrong else each

    cells = replace(built.cells, instances=tuple(map(changed, built.cells.instances)))
    (tmp_path / "netlist.v").write_text(cells.verilog())
    subject = replace(built.subject, netlist=File.at(tmp_path / "netlist.v"))
    with pytest.raises(DesignError, match=f"differs from the RTL in {message}"):
        Equivalence().run(verified, replace(built, subject=subject))


def test_a_path_goes_on_through_a_clear_that_logic_drives_but_not_through_the_reset(built):
    marked = {each.name for each in built.cells.instances if "_reg_" in each.name}
    assert marked == {"shown_q_reg_forced", *(f"mixed_{i}_reg_unclocked" for i in range(8))}


def test_instantiated_gates_stay_and_other_cells_give_their_function(toy, steps, sky130):
    cells = """logic [7:0] product;
      sky130_fd_sc_hd__and2_0 u_and [7:0] (
          .A({right_q[6:0], right_q[7]}), .B({right_q[4:0], right_q[7:5]}), .X(product));
      sky130_fd_sc_hd__xor2_1 u_xor [6:0] (.A(product[6:0]), .B(key_i[6:0]), .X(mixed[6:0]));
      sky130_fd_sc_hd__ha_1 u_half (.A(product[7]), .B(key_i[7]), .SUM(mixed[7]), .COUT());
      logic gated;
      sky130_fd_sc_hd__dlclkp_1 u_gate (
          .CLK(clk_i), .GATE(in_valid_i || round_q != 0 || done_q), .GCLK(gated));"""
    manifest = toy("toy_cipher", (ROUND, cells), ("posedge clk_i or", "posedge gated or"))
    verified = verify_with_cells(steps, load_design(str(manifest)), 1)
    for technology, gates, clock_gate in (
        ("sky130hd", ["and2"] * 8 + ["xor2"] * 7, ["dlclkp"]),
        ("generic", ["AND2"] * 8 + ["XOR2"] * 7, ["AND2", "DLL"]),
    ):
        built = target_for(load_technology(technology)).implement(verified, "synth", None)
        kinds = [(each, each.cell.split("_")[-2:][0]) for each in built.cells.instances]
        assert sorted(kind for each, kind in kinds if each.is_kept) == gates
        assert sorted(kind for each, kind in kinds if "gate" in each.name) == clock_gate
        assert Equivalence().run(verified, built).checks == {"equivalence": "proved"}


def test_a_clock_gate_may_be_made_of_cells_and_cross_kept_boundaries(toy, steps, sky130):
    module = """module gate (input clock, enable, output gated);
      wire early, held;
      sky130_fd_sc_hd__clkbuf_4 u_buffer (.A(clock), .X(early));
      sky130_fd_sc_hd__dlxtn_1 u_latch (.GATE_N(early), .D(enable), .Q(held));
      sky130_fd_sc_hd__and2_2 u_and (.A(held), .B(early), .X(gated));
    endmodule
    module toy_cipher"""
    gate = f"{ROUND} wire gated; gate u_gate (clk_i, in_valid_i || round_q != 0 || done_q, gated);"
    changes = (ROUND, gate), ("posedge clk_i or", "posedge gated or"), ("module toy_cipher", module)
    manifest = toy("toy_cipher", *changes)
    manifest.write_text(f'keep = ["gate"]\n{manifest.read_text()}')
    verified = verify_with_cells(steps, load_design(str(manifest)), 1)
    built = target_for(load_technology("sky130hd")).implement(verified, "synth", None)
    (gated,) = set(built.model.clock_network) - {built.cells.ports()["clk_i"][0].net}
    users = Counter(each.cell for each in built.cells.instances if gated in each.pins.values())
    assert {re.sub(r".*__|_\d+", "", cell) for cell in users} == {"dlclkp", "dfrtp"}
    assert users.total() == 1 + 21


def test_a_reset_may_load_a_signal(toy, steps, sky130):
    loaded = "{left_q, round_q, done_q} <= '0; right_q <= key_i;"
    manifest = toy("toy_cipher", ("{left_q, right_q, round_q, done_q} <= '0;", loaded))
    verified = verify(steps, load_design(str(manifest)), 1)
    built = target_for(load_technology("sky130hd")).implement(verified, "synth", None)
    assert sum("dfbbp" in each.cell for each in built.cells.instances) == 8
    assert Equivalence().run(verified, built).checks == {"equivalence": "proved"}
    assert NetlistCheck().run(verified, built).checks["netlist_vectors"] == 3


def test_a_missing_module_that_is_no_cell_is_still_named(toy, steps):
    manifest = toy("toy_cipher", (ROUND, f"{ROUND} sky130_sram u (key_i);"))
    with pytest.raises(DesignError, match=r"without a source.*sky130_sram \(toy_cipher.sv:22\)"):
        verify_with_cells(steps, load_design(str(manifest)), 1)


def test_a_gated_clock_gets_a_balanced_tree(verified, sky130):
    built = target_for(load_technology("sky130hd")).implement(verified, "place", None)
    cells = built.library.cells
    drivers = {i.pins[pin]: i for i in built.cells.instances for pin in cells[i.cell].outputs}

    def levels(net):
        gate = drivers.get(net)
        clocks = gate and set(gate.pins.values()).intersection(built.model.clock_network) - {net}
        return 1 + levels(*clocks) if gate else 0

    registers = [i for i in built.cells.instances if cells[i.cell].kind == "flip-flop"]
    assert {levels(register.pins["CLK"]) for register in registers} == {2}
    assert built.timing.hold_slack_ns >= 0
    assert Equivalence().run(verified, built).checks == {"equivalence": "proved"}


def test_a_core_on_the_falling_edge_has_the_figures_of_its_twin(toy):
    def record(edge):
        manifest = toy("toy_cipher", ("posedge clk_i", f"{edge} clk_i"), folder=edge)
        result = aebench("bench", manifest, "--tech", "generic", cwd=manifest.parent)
        assert result.returncode == 0, result.stderr
        return read_record(manifest.parent / "runs/generic/synth/toy-cipher.json")

    falling, rising = record("negedge"), record("posedge")
    assert falling.metrics.cycles_per_block == rising.metrics.cycles_per_block
    for figure in ("fmax_mhz", "area_um2", "power_mw"):
        expected = pytest.approx(getattr(rising.metrics, figure), rel=0.05)
        assert getattr(falling.metrics, figure) == expected
    assert "its netlist acts at the rising edge" in falling.checks.notes[0]


def test_a_core_without_a_register_reaches_a_figure(toy, tmp_path):
    manifest = toy("toy_cipher")
    source = manifest.with_name("toy_cipher.sv")
    source.write_text(
        source.read_text().partition(");")[0]
        + """);
        assign {key_ready_o, in_ready_o, out_valid_o} = {1'b1, out_ready_i, in_valid_i};
        logic [7:0] l, r;
        always_comb begin
          {l, r} = in_data_i;
          for (int i = 0; i < 4; i++) {l, r} = {r, l ^ ({r[6:0], r[7]} & {r[4:0], r[7:5]}) ^ key_i};
          out_data_o = {r, l};
        end
        endmodule"""
    )
    result = aebench("bench", manifest, "--tech", "generic", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    m = read_record(tmp_path / "runs/generic/synth/toy-cipher.json").metrics
    assert (m.flip_flops, m.cycles_per_block, m.fmax_register_mhz) == (0, 1, None)
    assert 1000 / m.fmax_mhz == pytest.approx(m.critical_path[-1].arrival_ns, abs=0.002)
