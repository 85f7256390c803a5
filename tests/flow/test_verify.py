"""`aebench verify` passes sound cores, and catches each kind of fault."""

import re
from pathlib import Path

import pytest

from aebench.catalog.design import load_design
from aebench.simulation import verification
from support import FIXTURES, aebench

TOY_AEAD = FIXTURES / "toy_aead" / "design.toml"


@pytest.mark.parametrize(
    ("variant", "cycles"),
    [
        ("", "1 encrypting, 1 decrypting, 1 for AD"),
        ("@two-pass", "2 encrypting, 1 decrypting, 1 for AD"),
        ("@reversed", "1 encrypting, 1 decrypting, 1 for AD"),
        ("@expanding", "1 encrypting, 1 decrypting, 1 for AD"),
    ],
)
def test_the_stream_driver_follows_each_plan(variant, cycles, tmp_path):
    result = aebench("verify", f"{TOY_AEAD}{variant}", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert cycles in result.stdout


def test_a_manifests_workloads_are_timed(toy, steps):
    manifest = toy("toy_aead")
    extra = "[workloads.one]\nmessage_bytes = 20\nad_bytes = 6\n"
    extra += "[workloads.many]\nmessages = 7\nmessage_bytes = 20\n"
    manifest.write_text(f"{manifest.read_text()}\n{extra}")
    design = load_design(f"{manifest}@two-pass")
    cycles = verification.Testbench.prepare(steps, design, 1).check_rtl().cycles
    # A cycle for each beat: the nonce, the AD, ten blocks twice, and the tag.
    assert cycles.workloads["one"].cycles == 1 + 3 + 20 + 1
    assert cycles.workloads["many"].cycles == 7 * (1 + 1 + 20 + 1)
    assert cycles.passes == 2


def test_a_lead_is_sent_among_the_previous_operations_beats(toy, tmp_path):
    """This core keeps one message's state, so it must notice."""
    manifest = toy("toy_aead")
    plans = manifest.with_name("plans.py")
    beats = "first + segment(Field.TEXT, lengths)"
    plans.write_text(plans.read_text().replace(beats, f"{beats}, lead=1"))
    result = aebench("verify", f"{manifest}@two-pass", cwd=tmp_path)
    assert result.returncode == 1
    assert "failed in" in result.stderr


def test_a_reversed_core_fails_without_its_layout(toy, tmp_path):
    manifest = toy("toy_aead")
    plans = manifest.with_name("plans.py")
    plans.write_text(plans.read_text().replace("(*layout, (lengths.text, 2))", "None"))
    result = aebench("verify", f"{manifest}@reversed", cwd=tmp_path)
    assert result.returncode == 1
    assert "failed in encryption" in result.stderr


def test_a_failure_names_vector_cycle_and_values_and_leaves_a_waveform(toy, tmp_path):
    manifest = toy("toy_cipher", ("{right_q, left_q};", "{right_q, left_q} ^ 16'h0100;"))
    result = aebench("verify", manifest, cwd=tmp_path)
    assert result.returncode == 1
    assert "toy-cipher: vector 1 (kat.txt:3; 2 bytes) failed in encryption" in result.stderr
    cycle, expected, got = re.search(
        r"cycle (\d+), output block 0: expected (\w+), got (\w+)", result.stderr
    ).groups()
    assert f"Out = {expected.upper()}" in manifest.with_name("kat.txt").read_text()
    assert int(expected, 16) ^ int(got, 16) == 0x0100
    waveform = (tmp_path / re.search(r"waveform: (.*)", result.stderr)[1]).read_text()
    assert "left_q" in waveform
    assert f"#{2 * int(cycle)}\n" in waveform


FAULTS = {
    "accepts any tag": ("state_q == tag_q", "1'b1", "expected rejection, got acceptance"),
    "compares half the tag": ("state_q == tag_q", "state_q[14:0] == tag_q[14:0]", "bit 15 of"),
    "reads unused bytes": ("{8{in_bytes_i > 1}}", "{8{in_bytes_i > 0}}", "output block"),
    "ignores valid": (
        "end else if (in_valid_i && in_ready_o)",
        "end else if (in_ready_o)",
        "cycle",
    ),
    "ignores ready": ("closing_q <= !out_ready_i", "closing_q <= 1'b0", "out_valid_o fell"),
    "hangs": ("key_ready_o = 1'b1", "key_ready_o = 1'b0", "time-out: the core never takes the key"),
    "never ends": ("closing_q <= !out_ready_i", "closing_q <= 1'b1", "cycle"),
    "returns another id": ("closing_q ? id_q : in_id_i", "in_id_i", "expected out_id_o"),
    "calls the tag text": ("decrypt_q ? Verdict : Tag", "decrypt_q ? Verdict : Text", "type tag"),
    "waits for ready": (
        "(in_valid_i && speaks)",
        "(in_valid_i && speaks && out_ready_i)",
        "waits for valid",
    ),
    "changes waiting data": (
        "closing_q ? state_q :",
        "closing_q ? state_q ^ 16'(!out_ready_i) :",
        "changed while",
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_core_is_caught(fault, toy, tmp_path):
    old, new, message = FAULTS[fault]
    result = aebench("verify", toy("toy_aead", (old, new)), cwd=tmp_path)
    assert result.returncode == 1
    assert message in result.stderr


def test_a_core_that_keeps_its_first_key_is_caught(toy, tmp_path):
    register = """
      logic [15:0] key_q;
      always_ff @(posedge clk_i)
        if (!rst_ni) key_q <= 0;
        else if (key_valid_i && key_q == 0) key_q <= key_i;
      assign sum ="""
    manifest = toy("toy_aead", ("  assign sum =", register), ("Nonce ? key_i", "Nonce ? key_q"))
    result = aebench("verify", manifest, cwd=tmp_path)
    assert result.returncode == 1
    assert "vector 2" in result.stderr


def test_a_fault_that_needs_a_reset_in_mid_message_is_caught(toy, tmp_path):
    stuck = """
      logic stuck_q = 0, busy_q = 0;
      always @(posedge clk_i) begin
        busy_q <= rst_ni && in_valid_i && in_ready_o;
        stuck_q <= stuck_q || (!rst_ni && busy_q);
      end
      assign key_ready_o = !stuck_q;"""
    manifest = toy("toy_cipher", ("  assign key_ready_o = 1'b1;", stuck))
    result = aebench("verify", manifest, cwd=tmp_path)
    assert result.returncode == 1
    assert "resets in mid-message" in result.stderr


def test_a_fault_that_needs_a_long_message_is_caught(toy, tmp_path):
    counter = """
      logic [9:0] beats_q;
      always_ff @(posedge clk_i)
        if (!rst_ni || closing_q) beats_q <= 0;
        else beats_q <= beats_q + 10'(in_valid_i && in_ready_o && is_text);
      assign out_ok_o = beats_q < 256 &&"""
    result = aebench("verify", toy("toy_aead", ("  assign out_ok_o =", counter)), cwd=tmp_path)
    assert result.returncode == 1
    assert "long messages" in result.stderr


def test_kat_runs_that_files_records(tmp_path):
    vectors = TOY_AEAD.with_name("plain.txt").read_text()
    Path(tmp_path, "my vectors.txt").write_text(vectors * 3)
    result = aebench("verify", TOY_AEAD, "--kat", "my vectors.txt", cwd=tmp_path)
    assert "passed, with 6 vectors from my vectors.txt" in result.stdout

    result = aebench("verify", TOY_AEAD, "--kat", TOY_AEAD.with_name("two_pass.txt"), cwd=tmp_path)
    assert result.returncode == 1
    assert "vector 2 (two_pass.txt:10; 3 bytes of AD, 5 of message)" in result.stderr


def test_vectors_of_another_size_are_a_wrong_request(tmp_path):
    Path(tmp_path, "k.txt").write_text("Count = 1\nKey = 00\nNonce = 0000\nPT =\nAD =\nCT = 0000\n")
    result = aebench("verify", TOY_AEAD, "--kat", "k.txt", cwd=tmp_path)
    assert result.returncode == 2
    assert "k.txt:1: this record's Key has 1 bytes, but the design takes 2" in result.stderr


def test_one_failing_design_does_not_stop_the_next(toy, tmp_path):
    broken = toy("toy_cipher", ("endmodule", ""))
    result = aebench("verify", broken, TOY_AEAD, cwd=tmp_path)
    assert result.returncode == 1
    assert "toy-aead: passed" in result.stdout


def test_an_included_file_is_part_of_the_design(toy, tmp_path):
    include = '`include "../my headers/mask.svh" // `include "unseen.svh"\nmodule toy_cipher'
    masked = ("{right_q, left_q};", "{right_q, left_q} ^ `MASK;")
    manifest = toy("toy_cipher", ("module toy_cipher", include), masked)
    header = tmp_path / "my headers" / "mask.svh"
    header.parent.mkdir()
    header.write_text("`define MASK 0\n")
    assert aebench("verify", manifest, cwd=tmp_path).returncode == 0
    header.write_text("`define MASK 1\n")
    assert aebench("verify", manifest, cwd=tmp_path).returncode == 1


def test_a_missing_table_is_refused(toy, tmp_path):
    manifest = toy(
        "toy_cipher",
        ("logic unused;", 'logic unused, rom[2]; initial $readmemh("table.hex", rom);'),
    )
    result = aebench("verify", manifest, cwd=tmp_path)
    assert result.returncode == 2
    assert "toy_cipher.sv:39: $readmemh reads table.hex, which is not beside" in result.stderr


def test_a_design_inside_the_output_folder_is_left_alone(toy, tmp_path):
    manifest = toy("toy_cipher", folder="verify/toy-cipher")
    assert aebench("verify", manifest, "--out", ".", cwd=tmp_path).returncode == 0
    assert manifest.exists()


def test_a_block_size_that_divides_no_message_length_works(toy, tmp_path):
    # Three more bytes pass through the toy unchanged.
    manifest = toy(
        "toy_cipher",
        ("[15:0]", "[39:0]"),
        ("logic done_q;", "logic done_q; logic [23:0] rest_q;"),
        ("= {right_q, left_q};", "= {right_q, left_q, rest_q};"),
        ("{left_q, right_q} <= in_data_i", "{left_q, right_q, rest_q} <= in_data_i"),
    )
    model, kat = manifest.with_name("model.py"), manifest.with_name("kat.txt")
    text = model.read_text().replace("block_bytes = 2", "block_bytes = 5")
    model.write_text(
        text.replace("= block\n", "= block[:2]\n").replace("left])", "left]) + block[2:]")
    )
    kat.write_text(re.sub(r"(In|Out) = \w+", r"\g<0>ABCDEF", kat.read_text()))
    result = aebench("verify", manifest, cwd=tmp_path)
    assert "cycles per 40-bit block: 5 encrypting" in result.stdout, result.stderr
