"""Many registers behind nested clock gates, a gate for each word, and a latch that logic clears."""

import pytest

from aebench import read_record
from aebench.catalog.design import load_design
from aebench.errors import DesignError
from aebench.rtl.elaboration import elaborate
from aebench.simulation.verification import verify
from aebench.targets.registry import load_technology, target_for
from support import aebench

ROUNDS = """      if (in_valid_i && in_ready_o) {left_q, right_q} <= in_data_i;
      else if (round_q != '0) {left_q, right_q} <= {right_q, left_q ^ mixed};
"""
# `never` is low, but synthesis cannot know.
STORAGE = """
  wire take = in_valid_i && in_ready_o, never = round_q[1] && round_q[2];
  logic outer, parity, parity_q;
  logic [1:0] held;
  logic [7:0] half_q [2];
  logic [299:0] long_q;
  sky130_fd_sc_hd__sdlclkp_1 u_gate (
      .CLK(clk_i), .GATE(take || round_q != 0), .SCE(1'b0), .GCLK(outer));
  always_latch if (!outer) held = {!never, !(never && done_q)};
  wire [1:0] inner = held & {2{outer}};
  always_ff @(posedge inner[0]) half_q[0] <= take ? in_data_i[15:8] : right_q;
  always_ff @(posedge inner[1]) half_q[1] <= take ? in_data_i[7:0] : left_q ^ mixed;
  assign left_q = half_q[never];
  assign right_q = half_q[!never];
  always_ff @(posedge outer) long_q <= {long_q[298:0], left_q[0]};
  always_latch if (round_q[1]) parity = 0; else if (clk_i) parity = ^long_q[63:0];
  always_ff @(posedge clk_i) parity_q <= parity;
  assign key_ready_o = !(never && long_q[299] && parity_q);"""


def test_an_ideal_gate_limits_nothing_and_a_cleared_latch_still_closes(toy, tmp_path, sky130):
    manifest = toy(
        "toy_cipher",
        (ROUNDS, ""),
        ("{left_q, right_q, round_q, done_q} <=", "{round_q, done_q} <="),
        ("assign key_ready_o = 1'b1;", STORAGE),
    )
    result = aebench("bench", manifest, "--stage", "synth", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    m = read_record(tmp_path / "runs/sky130hd/synth/toy-cipher.json").metrics
    assert (m.flip_flops, m.latches) == (16 + 300 + 5 + 1, 4)
    # The parity has until its latch closes, at half the period, less the set-up time.
    end = m.critical_path[-1]
    assert end.pin == "parity_reg_forced/D"
    assert 0 < 500 / m.fmax_mhz - end.arrival_ns < 0.3
    assert m.power.clock_mw < 0.05 * m.power.sequential_mw


def test_a_path_is_timed_through_the_clears_of_a_flip_flop_and_a_latch(toy, steps, sky130):
    chain = """logic first, second;
      wire odd = ^{left_q, right_q};
      always_ff @(posedge clk_i or posedge odd) if (odd) first <= 0; else first <= key_i[0];
      always_latch if (!first) second = 0; else if (clk_i) second = key_i[1];
      assign key_ready_o = !(second && round_q[1] && round_q[2]);"""
    design = load_design(str(toy("toy_cipher", ("assign key_ready_o = 1'b1;", chain))))
    target = target_for(load_technology("sky130hd"))
    path = target.implement(verify(steps, design, 1), "synth", None).timing.critical_path
    registers = [point.pin for point in path if "_reg" in point.pin]
    assert registers[1:] == ["first_reg_forced/Q", "second_reg_forced/Q"]


def test_a_reset_that_the_wrapper_synchronises_is_still_the_reset(toy, steps):
    outer = """module outer (input clk_i, rst_ni, a, output q);
      logic [1:0] sync;
      always @(posedge clk_i or negedge rst_ni)
        if (!rst_ni) sync <= 0; else sync <= {sync[0], 1'b1};
      inner u (.clock(clk_i), .a(a & sync[1]), .live(sync[1]), .q);
    endmodule
    module inner (input clock, a, live, output logic q);
      always @(posedge clock or negedge live) if (!live) q <= 0; else q <= a;
    endmodule
    module toy_cipher"""
    rtl = load_design(str(toy("toy_cipher", ("module toy_cipher", outer)))).rtl
    rtl = rtl.model_copy(update={"top": "outer", "harden": "inner"})
    assert elaborate(steps, rtl).value.hardened_reset == "live"


def test_a_register_that_the_library_cannot_make_is_named(toy, steps):
    load = """logic loaded;
      always @(posedge clk_i or negedge rst_ni) if (!rst_ni) loaded <= key_i[0]; else loaded <= 0;
      assign key_ready_o = !(loaded && done_q && round_q[1]);"""
    design = load_design(str(toy("toy_cipher", ("assign key_ready_o = 1'b1;", load))))
    with pytest.raises(DesignError, match=r"no cell for the register loaded: .*set and reset"):
        target_for(load_technology("generic")).implement(verify(steps, design, 1), "synth", None)


def test_a_word_with_two_clocks_is_refused_with_its_lines(toy, steps):
    array = """logic m [2];
      always @(posedge clk_i) m[done_q] <= key_i[0];
      always @(negedge clk_i) m[1] <= key_i[1];
      assign key_ready_o = m[key_i[2]];"""
    rtl = load_design(str(toy("toy_cipher", ("assign key_ready_o = 1'b1;", array)))).rtl
    with pytest.raises(DesignError, match=r"several clocks: m\[1\] \(toy_cipher.sv:24, .*:25\)"):
        elaborate(steps, rtl)
