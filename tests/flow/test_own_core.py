"""Cores that users bring: wrappers, kept boundaries, VHDL, and RTL that cannot be measured."""

import json
import re
import shutil

import pytest

from aebench.catalog.design import load_design
from aebench.errors import DesignError, RequestError
from aebench.rtl.elaboration import elaborate
from aebench.rtl.vhdl import without_vhdl
from aebench.simulation.verification import Testbench as Bench
from aebench.targets.asic.layout.placement import unbuffered
from aebench.targets.asic.netlist.library import read_library
from aebench.targets.asic.netlist.netlist import Instance, Netlist
from aebench.targets.asic.pdk import find_pdk
from aebench.targets.registry import load_technology
from aebench.toolchain import ghdl
from support import FIXTURES, TINY_PDK, aebench, bench_tiny

WRAPPER = """
module outer #(parameter Kind = "none", parameter logic [63:0] Big = 0) (
    input  logic clock, reset, key_valid_i, in_valid_i, in_decrypt_i, out_ready_i,
    output logic key_ready_o, in_ready_o, out_valid_o,
    input  logic [7:0] key_i,
    input  logic [15:0] in_data_i,
    output logic [15:0] out_data_o
);
  logic [7:0] key_q;
  always_ff @(posedge clock) if (key_valid_i) key_q <= key_i;
  if (Kind == "toy" && Big == 64'd1 << 40) begin : gen_core
    toy_cipher u_core (.clk_i(clock), .rst_ni(!reset), .key_i(key_q), .*);
  end
endmodule
"""


def edit(manifest, *changes, head=""):
    text = manifest.read_text()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    manifest.write_text(head + text)
    return manifest


def wrapped(toy, head='harden = "toy_cipher"\n', wrapper=WRAPPER):
    manifest = toy("toy_cipher")
    manifest.with_name("outer.sv").write_text(wrapper)
    head += (
        'clock = "clock"\nreset = "reset"\nparameters = { Kind = "toy", Big = 0x100_0000_0000 }\n'
    )
    changes = ('top = "toy_cipher"', 'top = "outer"'), ('.sv"]', '.sv", "outer.sv"]')
    return edit(manifest, *changes, head=head)


def benched(manifest, folder):
    result = bench_tiny(manifest, cwd=folder)
    assert result.returncode == 0, result.stderr
    (record,) = folder.glob("runs/tiny/synth/*.json")
    return json.loads(record.read_text()), (record.with_suffix(".files") / "netlist.v").read_text()


def test_a_wrapper_is_simulated_but_not_counted(toy, tmp_path):
    record, netlist = benched(wrapped(toy), tmp_path)
    assert netlist.startswith("module toy_cipher ")
    assert record["metrics"]["flip_flops"] == 21  # Without the wrapper's key register.
    assert record["checks"]["wrapper"] == "outer"
    assert record["checks"]["annotated_pins"] == record["checks"]["total_pins"]


@pytest.mark.parametrize(
    ("head", "old", "new", "message"),
    [
        ('harden = "toy_ciper"\n', "", "", "no such module. Did you mean toy_cipher?"),
        ('keep = ["gone"]\n', "", "", "`keep` names gone, but the top module holds no such"),
        (
            'harden = "toy_cipher"\n',
            "  end\n",
            "toy_cipher u_twin (.clk_i(clock), .rst_ni(reset), .key_i(key_q));\nend\n",
            "several instances",
        ),
    ],
)
def test_a_wrong_inner_module_is_named(head, old, new, message, toy, steps):
    manifest = wrapped(toy, head, WRAPPER.replace(old, new))
    with pytest.raises(DesignError, match=message):
        elaborate(steps, load_design(str(manifest)).rtl)


def test_a_kept_module_is_not_merged_with_its_twin(toy, tmp_path):
    """Without the boundary, synthesis sees that the two copies agree, and drops both."""
    twins = """
      logic one, two;
      twin u_one (.clk_i, .a(in_decrypt_i), .b(key_valid_i), .y(one));
      twin u_two (.clk_i, .a(in_decrypt_i), .b(key_valid_i), .y(two));
      assign key_ready_o = one == two;"""
    module = "module twin (input clk_i, a, b, output logic y);\n"
    module += "  always_ff @(posedge clk_i) y <= !(a && b);\nendmodule\nmodule toy_cipher"
    changes = ("  assign key_ready_o = 1'b1;", twins), ("module toy_cipher", module)
    record, netlist = benched(edit(toy("toy_cipher", *changes), head='keep = ["twin"]\n'), tmp_path)
    assert record["metrics"]["flip_flops"] == 21 + 2
    buffers = re.findall(r"BUF4? kept\d+ \(\.A\((\w+)\), \.\w+\((\w+)\)\)", netlist)
    assert len(buffers) >= 2 * 3
    assert "clk_i" not in {source for source, _ in buffers}
    outputs = {output for _, output in buffers}
    gates = re.findall(r"NAND2 \w+ \(\.A\((\w+)\), \.B\((\w+)\)", netlist)
    assert len([pins for pins in gates if set(pins) <= outputs]) >= 2


def test_placement_removes_all_buffers_but_those_of_boundaries(steps, monkeypatch):
    monkeypatch.setenv("PDK_ROOT", str(TINY_PDK))
    library = read_library(steps, find_pdk(load_technology(str(TINY_PDK / "tiny.toml"))))
    names = ("g1", "kept2", "g3")
    chain = tuple(Instance(name, "BUF", {"A": i, "Y": i + 1}) for i, name in enumerate(names, 2))
    left = unbuffered(Netlist("top", (), chain), library)
    assert left.instances == (Instance("kept2", "BUF", {"A": 2, "Y": 4}),)


def test_vhdl_goes_through_synthesis(tmp_path):
    record, netlist = benched(FIXTURES / "toy_vhdl" / "design.toml", tmp_path)
    assert record["metrics"]["flip_flops"] == 16 + 3
    assert record["metrics"]["cycles_per_block"] == 6
    assert record["provenance"]["tools"]["ghdl"] == ghdl.obtain_ghdl().version
    assert netlist.count(" kept") >= 24


def test_verilog_may_instantiate_vhdl(toy, steps):
    mixed = "assign mixed = ({right_q[6:0], right_q[7]} & {right_q[4:0], right_q[7:5]}) ^ key_i;"
    manifest = toy("toy_cipher", (mixed, "toy_round u_round (right_q, key_i, mixed);"))
    shutil.copy(FIXTURES / "toy_vhdl" / "toy_round.vhd", manifest.parent)
    edit(manifest, ('.sv"]', '.sv", "toy_round.vhd"]'))
    assert Bench.prepare(steps, load_design(str(manifest)), 1).check_rtl().vectors == 3


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("key_ready_o <= '1';", "key_ready_o <= '1'", r"does not compile\ntoy_vhdl\.vhd:24"),
    ],
)
def test_a_fault_in_vhdl_is_named_with_its_line(old, new, message, toy, steps):
    design = load_design(str(toy("toy_vhdl", (old, new))))
    with pytest.raises(DesignError, match=message):
        elaborate(steps, without_vhdl(steps, design.rtl))


@pytest.mark.parametrize(
    ("version", "message"),
    [(None, "GHDL, which is missing"), ("2.0.0", "too old: version 2.0.0"), ("6.0.0", None)],
)
def test_a_missing_or_old_ghdl_is_named(version, message, tmp_path, monkeypatch):
    if version:
        (tmp_path / "ghdl").write_text(f"#!/bin/sh\necho 'GHDL {version} (Debian)'\n")
        (tmp_path / "ghdl").chmod(0o755)
    monkeypatch.setenv("AEBENCH_TOOLS", "path")
    monkeypatch.setenv("PATH", str(tmp_path))
    if message is None:
        assert ghdl.obtain_ghdl.__wrapped__().version == version
    else:
        with pytest.raises(RequestError, match=message):
            ghdl.obtain_ghdl.__wrapped__()


UNSUPPORTED = {
    "a module without a source, or a black box: sram": ("sram u (key_ready_o);", ""),
    "a black box: u, a sram": (
        "sram u (key_ready_o);",
        "(* blackbox *) module sram (output o); endmodule",
    ),
    "too large: it has 524,309 bits of flip-flops and memories": (
        "logic [7:0] ram [65536]; always_ff @(posedge clk_i) ram[in_data_i] <= key_i;"
        "assign key_ready_o = ^ram[out_data_o];",
        "",
    ),
    "too large: it has more than 1,048,576 bits in one signal": (
        "wire [2**20:0] wide = 1 << in_data_i; assign key_ready_o = ^wide;",
        "",
    ),
}


@pytest.mark.parametrize("message", UNSUPPORTED)
def test_unsupported_rtl_is_named_before_any_simulation(message, toy, steps):
    inside, outside = UNSUPPORTED[message]
    changes = ("assign key_ready_o = 1'b1;", inside), ("endmodule", f"endmodule\n{outside}")
    with pytest.raises(DesignError, match=message):
        elaborate(steps, load_design(str(toy("toy_cipher", *changes))).rtl)


def test_a_flip_flop_without_a_reset_starts_random(toy, tmp_path):
    """The RTL passes on its initial value. The netlist has none."""
    spoilt = (
        "logic [15:0] idle_q = 0; always @(posedge clk_i) idle_q <= {idle_q[14:0], idle_q[15]};"
    )
    output = "assign out_data_o = {right_q, left_q}"
    result = bench_tiny(toy("toy_cipher", (output, f"{spoilt} {output} ^ idle_q")), cwd=tmp_path)
    assert result.returncode == 1
    assert "the netlist differs from the RTL: vector 1" in result.stderr
    assert re.search(r"no reset.*:\n +idle_q \(toy_cipher.sv:\d+\)\n +waveform", result.stderr)


def test_strange_file_names_stay_text(toy, tmp_path):
    manifest = toy("toy_vhdl", folder="my [core] $(touch x)")
    name = "a b;`touch y` $(touch z) [exit].vhd"
    manifest.with_name("toy_round.vhd").rename(manifest.with_name(name))
    result = aebench("verify", edit(manifest, ("toy_round.vhd", name)), cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert [path.name for path in tmp_path.iterdir()] == [manifest.parent.name]
