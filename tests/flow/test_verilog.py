"""What is read from Verilog before any tool sees it: outlines and headers."""

import subprocess
import sys
from collections import Counter

import pytest

from aebench.catalog import headers
from aebench.catalog.design import load_design
from aebench.catalog.drafting.choice import Wishes
from aebench.catalog.drafting.draft import write_draft
from aebench.catalog.verilog import outline_verilog
from aebench.engine.fingerprint.texts import tokens
from aebench.rtl.elaboration import elaborate

AWKWARD = r"""
// module ghost; `include "ghost.vh" é
`include "inc\widths.vh"
`define TWICE(x) `ONCE(x) \
    `AGAIN(x)
import outer_pkg::*;
(* keep *) module core import head_pkg::word_t; #(parameter Async_Rstn = /* on */ 1'b1) (
    input wire clk, rst = 1'b0,
    (* a = "x, y" *) input [`WIDTH:0] key [2],
    bus_if.sink bus,
`ifdef DEBUG
    output probe,
`endif
    output word_t out
);
  `REGISTER(a, b, clk)
`ifdef FPGA
  block_ram #(.W(f(8))) u_ram [1:0] ();
`else
  flop_ram u_ram ();
`endif
  always @(posedge clk, negedge rst) $display("module text; other u ();", deep_pkg::f(1));
endmodule
module old (a, .b(inner), c[3:0]); input a; endmodule
"""


def test_an_outline_sees_every_branch_and_nothing_in_comments_or_strings():
    outline = outline_verilog(AWKWARD)
    macro, core, old = outline.units
    assert (macro.name, macro.needs) == ("TWICE", {"ONCE", "AGAIN"})
    assert (core.name, core.ports) == ("core", ("clk", "rst", "key", "bus", "probe", "out"))
    packages = {"outer_pkg", "head_pkg", "deep_pkg", "bus_if"}
    assert core.needs >= packages | {"block_ram", "flop_ram", "WIDTH", "REGISTER"}
    assert "other" not in core.needs
    assert {"a", "b", "c"} <= set(old.ports)
    assert (outline.includes, outline.falling_edges) == (("inc/widths.vh",), {"rst"})
    assert outline.constants == {"async_rstn": "1'b1"}


@pytest.mark.parametrize(
    ("items", "is_systemverilog"),
    [
        ("reg a; // logic b;", False),
        ("wire [7:0] byte, do; assign do = byte;", False),
        ("wire bit; assign bit = `ONE;", False),
        ("logic a;", True),
        ("reg a; always_comb a = 1;", True),
        ("reg a; always @* unique case (a) default: ; endcase", True),
        ("reg a; always @* for (int i = 0; i < 2; i++) a = 1;", True),
        ("function f(input a); return a; endfunction", True),
    ],
)
def test_systemverilog_is_told_from_verilog(items, is_systemverilog):
    outline = outline_verilog(f"module m (input x); {items} endmodule")
    assert (outline.is_systemverilog, outline.units[0].ports) == (is_systemverilog, ("x",))


def test_headers_that_all_include_each_other_are_read_once(toy, monkeypatch, steps):
    manifest = toy("toy_cipher", ("module toy", '`include "h0.svh"\nmodule toy'), ("1'b1", "`H29"))
    includes = "".join(f'`include "h{i}.svh"\n' for i in range(30))
    for i in range(30):
        text = f"`ifndef H{i}\n`define H{i} 1'b1\n{includes}`endif\n"
        manifest.with_name(f"h{i}.svh").write_text(text)
    reads, read_text = Counter(), headers.read_text
    monkeypatch.setattr(headers, "read_text", lambda path: reads.update([path]) or read_text(path))
    rtl = load_design(str(manifest)).rtl
    assert (len(rtl.headers), len(reads), set(reads.values())) == (30, 31, {1})
    assert "key_ready_o" in elaborate(steps, rtl).value.ports
    manifest.unlink()
    assert '["toy_cipher.sv"]' in write_draft(manifest.parent, Wishes(), print).read_text()


def test_a_shared_header_includes_what_lies_beside_each_source(tmp_path):
    (tmp_path / "shared.vh").write_text('`include "own.vh"')
    found = headers.Headers()
    for name in "ab":
        (tmp_path / name).mkdir()
        (tmp_path / name / "own.vh").write_text(f"own of {name}")
        (tmp_path / name / "top.v").write_text('/* ü */ `include "../shared.vh"')
        text = found.read_rtl(tmp_path / name / "top.v")
        assert text.startswith("/* ü */ `include ")
        assert found.texts[found.texts[text.split('"')[1]].split('"')[1]] == f"own of {name}"


def test_code_after_much_that_is_not_verilog_is_in_the_fingerprint():
    head = "`ifdef NEVER\n" + "é \n" * 80 + "`endif\nwire x = "
    assert tokens("a.sv", head + "1;") != tokens("a.sv", head + "0;")


def test_designs_are_listed_without_slang():
    code = "import sys, aebench.cli, aebench.catalog.design as d; d.built_in()"
    subprocess.run(
        [sys.executable, "-c", f"{code}; assert 'pyslang' not in sys.modules"], check=True
    )
