"""`verify` runs the RTL's assertions, and no other step sees them."""

import re
import shutil

import pytest

from aebench.catalog.design import BUILT_IN, load_design
from aebench.errors import DesignError
from aebench.rtl.elaboration import ELABORATED, elaborate
from aebench.simulation.verification import verify
from support import aebench

# The toy takes its first block in cycle 33, after two resets and the key.
FALSE = "assert property (@(posedge clk_i) !(in_valid_i && in_ready_o));"
# Each is false in some state that the flip-flops may have at power-up.
TRUE = """
  `include "assertions.svh"
  if (1) named : assert property (handshake(out_valid_o, out_ready_i, out_data_o));
  always_comb assert ($onehot0({round_q, done_q})) else $fatal;
  always_ff @(posedge clk_i) if (done_q) assert (round_q == 0);
  logic idle;
  always_comb unique if (rst_ni) idle = 0; else if (!done_q) idle = 0;
"""


def with_lines(toy, lines, setting="assertions = true"):
    manifest = toy("toy_cipher", ("  logic unused;", f"{lines}\n  logic unused;"))
    manifest.write_text(f"{manifest.read_text()}{setting}\n")
    shutil.copy(BUILT_IN / "common" / "assertions.svh", manifest.parent)
    return manifest


def failure(steps, manifest):
    with pytest.raises(DesignError) as error:
        verify(steps, load_design(str(manifest)), 1)
    return str(error.value)


def test_a_false_assertion_fails_with_its_place_test_and_cycle(toy, tmp_path):
    result = aebench("verify", with_lines(toy, FALSE), cwd=tmp_path)
    assert result.returncode == 1
    assert "cycle 33, the assertion at toy_cipher.sv:39 failed, in core" in result.stderr
    assert "in the test of known answers" in result.stderr
    assert "waveform" in result.stderr


def test_the_line_follows_a_comment_though_the_simulator_is_cached(toy, steps):
    assert "toy_cipher.sv:39 " in failure(steps, with_lines(toy, FALSE))
    assert "toy_cipher.sv:41 " in failure(steps, with_lines(toy, f"// Two\n// more\n{FALSE}"))


def test_an_assertion_without_a_clock_names_the_same_cycle(toy, steps):
    manifest = with_lines(toy, "always_comb assert (!(in_valid_i && in_ready_o));")
    assert "cycle 33, the assertion at toy_cipher.sv:39 " in failure(steps, manifest)


def test_the_shared_rules_catch_a_beat_that_changes(toy, steps):
    rule = "assert property (handshake(in_valid_i, in_ready_o, round_q));"
    manifest = with_lines(toy, f'`include "assertions.svh"\n{rule}')
    assert "the assertion at toy_cipher.sv:40 " in failure(steps, manifest)


def test_true_assertions_pass_and_make_no_hardware(toy, steps):
    def cells(manifest):
        path = elaborate(steps, load_design(str(manifest)).rtl).file(ELABORATED).path
        return sorted(re.findall(r"(?m)^ *cell (\S+)", path.read_text()))

    plain = cells(with_lines(toy, "", ""))
    manifest = with_lines(toy, TRUE)
    assert cells(manifest) == plain
    assert not any("assert" in n for n in verify(steps, load_design(str(manifest)), 1).notes)


def test_an_outside_core_has_to_ask_for_its_assertions(toy, steps):
    notes = verify(steps, load_design(str(with_lines(toy, FALSE, ""))), 1).notes
    assert any("ignored (toy_cipher.sv:39); `assertions = true`" in note for note in notes)
    assert load_design("gcm-aes128").rtl.assertions
