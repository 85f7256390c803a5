"""The FPGA targets: their figures, their checks and their refusals."""

import json
import re

import pytest

from aebench.catalog.design import load_design
from aebench.catalog.rtl import Source
from aebench.engine.steps import File
from aebench.errors import DesignError
from aebench.locations import CONFIGS
from aebench.probes.equivalence.fpga import prove_flat
from aebench.probes.equivalence.solver import Conflicts
from aebench.record import read_record
from aebench.rtl.elaboration import ELABORATED, elaborate
from aebench.targets.fpga.families import FAMILIES
from aebench.targets.fpga.flows import resources
from aebench.targets.fpga.mapping import MAPPED, map_to_cells
from aebench.targets.fpga.model import FLAT, MODEL, model_netlist
from support import FIXTURES, aebench, run_bench

TOY = FIXTURES / "toy_cipher"
each_family = pytest.mark.parametrize("family", FAMILIES)


def elaborated(steps, file, top):
    own = {"top": top, "sources": (Source(name=file.name, text=file.read_text()),)}
    return elaborate(steps, load_design(str(TOY)).rtl.model_copy(update=own)).file(ELABORATED)


def bench(design, tech, *arguments, cwd):
    """With no PDK at hand."""
    return aebench("bench", design, "--tech", tech, *arguments, cwd=cwd, PDK_ROOT=cwd / "none")


@pytest.mark.parametrize("tech", ["xc6v", "cyclonev"])
def test_a_family_that_cannot_be_placed_has_counts_and_no_clock(tech, tmp_path):
    assert bench(TOY, tech, cwd=tmp_path).returncode == 0
    (path,) = tmp_path.glob(f"runs/{tech}/synth/*.json")
    record = read_record(path)
    m = record.metrics
    assert (m.flip_flops, m.block_rams, m.cycles_per_block) == (21, 0, 5)
    assert 16 <= m.luts <= 40
    assert {m.fmax_mhz, m.throughput_mbps, m.slices, m.power_mw, m.area_kge} == {None}
    assert record.checks.equivalence == "proved"


def test_a_route_times_the_ports_and_does_not_count_their_registers(toy, tmp_path):
    # Only a path from an input to an output is long: the port is zero whenever it is read.
    product = "assign key_ready_o = key_valid_i || (in_data_i * in_data_i * in_data_i) > 16'd999;"
    slow = toy("toy_cipher", ("assign key_ready_o = 1'b1;", product))
    found = []
    for design, out in ((TOY, "plain"), (slow, "slow")):
        assert bench(design, "ecp5", "--out", out, cwd=tmp_path).returncode == 0
        (path,) = tmp_path.glob(f"{out}/ecp5/route/*.json")
        found.append(read_record(path).metrics)
    plain, slow = found
    assert (plain.flip_flops, slow.flip_flops, plain.power_mw) == (21, 21, None)
    assert plain.luts / 2 <= plain.slices <= plain.luts + plain.flip_flops
    assert plain.throughput_mbps == pytest.approx(16 / 5 * plain.fmax_mhz)
    assert slow.fmax_mhz < plain.fmax_mhz / 2
    first, *_, last = slow.critical_path
    assert (first.pin.partition("[")[0], last.pin) == ("in_data_i", "key_ready_o[0]")
    assert last.arrival_ns == pytest.approx(1000 / slow.fmax_mhz, abs=0.01)

    missed = bench(TOY, "ecp5", "--clock", "2000", cwd=tmp_path)
    assert missed.returncode == 1
    assert f"reaches {plain.fmax_mhz:.1f} MHz" in missed.stderr


@pytest.mark.parametrize(
    ("tech", "arguments", "message"),
    [
        ("xc6v", ["--stage", "route"], "only the stage synth.*No open tool places"),
        ("ecp5", ["--stage", "place"], "only the stages synth and route"),
        ("cyclonev", ["--clock", "50"], "no clock at synth"),
        ("ecp5", ["--sweep", "3"], "nothing to sweep"),
    ],
)
def test_what_a_target_lacks_is_refused_before_anything_runs(tech, arguments, message, tmp_path):
    result = bench(TOY, tech, *arguments, cwd=tmp_path)
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])
    assert re.search(message, result.stderr, re.DOTALL)


def test_a_core_that_does_not_fit_is_not_placed(tmp_path):
    small = tmp_path / "small.toml"
    text = (CONFIGS / "technologies/ecp5.toml").read_text()
    small.write_text(re.sub(r"flip_flops = \d+", "flip_flops = 20", text))
    result = bench(TOY, small, cwd=tmp_path)
    assert result.returncode == 1
    assert "does not fit the device: it has 21 flip-flops, of 20" in result.stderr
    assert "Place and route" not in result.stdout + result.stderr


def test_latches_and_gated_clocks_are_counted_where_they_exist(tmp_path):
    clocks = FIXTURES / "toy_clocks"
    assert "has a latch, and this FPGA has none" in bench(clocks, "ecp5", cwd=tmp_path).stderr
    assert bench(clocks, "xc6v", cwd=tmp_path).returncode == 0
    (path,) = tmp_path.glob("runs/xc6v/synth/*.json")
    assert read_record(path).metrics.latches > 0


def test_a_gated_clock_gets_no_fmax(toy, tmp_path):
    gated = "logic gated;\n  assign gated = clk_i | key_valid_i;\n  always_ff @(posedge gated"
    result = bench(toy("toy_cipher", ("always_ff @(posedge clk_i", gated)), "ecp5", cwd=tmp_path)
    assert result.returncode == 1
    assert "passes a gate, and nextpnr cannot time" in result.stderr


@each_family
@pytest.mark.parametrize("name", ["registers", "sums"])
def test_a_netlist_is_proved_and_one_wrong_bit_of_a_lut_is_found(name, family, steps, tmp_path):
    rtl, cells = elaborated(steps, FIXTURES / f"proof_cores/{name}.sv", "core"), FAMILIES[family]
    mapped = map_to_cells(steps, rtl, "core", cells)

    def prove(netlist):
        flat = model_netlist(steps, netlist, "core", cells).file(FLAT)
        prove_flat(steps, rtl, flat, "core", mapped.value.holders, Conflicts())

    prove(mapped.file(MAPPED))
    design = json.loads(mapped.file(MAPPED).path.read_text())
    lut = next(c for c in design["modules"]["core"]["cells"].values() if c["type"] in cells.luts)
    table = lut["parameters"][parameter := cells.luts[lut["type"]].table]
    lut["parameters"][parameter] = table[:-1] + "10"[int(table[-1])]
    (tmp_path / "wrong.json").write_text(json.dumps(design))
    with pytest.raises(DesignError, match="differs from the RTL"):
        prove(File.at(tmp_path / "wrong.json"))


def test_the_models_of_block_rams_follow_the_rtl_in_every_mode(steps, tmp_path):
    source = FIXTURES / "memories/memories.sv"
    rtl, files, kinds = elaborated(steps, source, "memories"), [], set()
    for name, family in FAMILIES.items():
        netlist = map_to_cells(steps, rtl, "memories", family).file(MAPPED)
        used = resources(steps, rtl, "memories", family)
        assert (used.block_rams >= 9, used.flip_flops < 600) == (True, True)
        kinds |= {kind for kind in family.block_rams if f'"{kind}"' in netlist.path.read_text()}
        text = model_netlist(steps, netlist, "memories", family).file(MODEL).path.read_text()
        files.append(tmp_path / f"{name}.sv")
        files[-1].write_text(re.sub(r"\b(memories|aebench_block_ram)\b", rf"\1_{name}", text))
    assert kinds == {"DP16KD", "RAMB18E1", "RAMB36E1", "MISTRAL_M10K"}
    assert "compared" in run_bench(tmp_path, "bench", [source, *files, source.with_stem("bench")])


@pytest.mark.parametrize(("family", "blocks"), [("ecp5", 2), ("xc6v", 2), ("cyclonev", 4)])
def test_the_s_boxes_of_sbox_ram_become_block_ram(family, blocks, steps):
    rtl = load_design("gcm-aes128@sbox-ram").rtl
    alone = rtl.model_copy(update={"top": "aes_sbox_ram", "parameters": {"Bytes": 4}})
    alone = alone.model_copy(update={"reset": "enable_i"})
    used = resources(steps, elaborate(steps, alone).file(ELABORATED), alone.top, FAMILIES[family])
    assert (used.block_rams, used.luts, used.flip_flops) == (blocks, 0, 0)
