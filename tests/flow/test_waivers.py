"""`verify` lists every failure, a manifest may waive some, and our tests blame no sound core."""

import json
import re

import pytest

from aebench.catalog.design import load_design
from aebench.errors import DesignError, RequestError
from aebench.simulation.examination import examine_netlist
from aebench.simulation.verification import Testbench as Bench
from support import aebench, bench_tiny

IGNORES_READY = ("(!is_text || do_ready)", "1'b1")
MISSES_A_TAG_BIT = ("decrypt && state != 0", "decrypt && (state & ~32'h2) != 0")
HANGS_ON_LONG_TEXT = (
    "phase <= is_text ? ECHO : DATA;",
    "if (!header[11]) phase <= is_text ? ECHO : DATA;",
)


def with_keys(manifest, text):
    manifest.write_text(f"{text}\n{manifest.read_text()}")
    return manifest


def prepare(steps, manifest):
    return Bench.prepare(steps, load_design(str(manifest)), 1)


def test_each_flaw_is_listed_under_its_own_waiver_and_marks_the_record(toy, tmp_path):
    """The core has no model, so its flaws must also stay out of the expected results."""
    manifest = toy("toy_lwc", IGNORES_READY, MISSES_A_TAG_BIT, HANGS_ON_LONG_TEXT)
    result = aebench("verify", manifest, cwd=tmp_path)
    assert result.returncode == 1
    assert re.findall("in the test of (.*)", result.stderr) == [
        "long messages",
        "forgeries",
        "random stalls",
        "a host that waits for valid",
    ]
    waveforms = set(re.findall(r"waveform.*: (.*)", result.stderr))
    assert len(waveforms) == 4
    assert "passes by itself" not in result.stderr
    assert all((tmp_path / name).stat().st_size for name in waveforms)

    flaws = ["forgeries", "long-messages", "stalls", "waiting-host"]
    assert f"`waive = {json.dumps(flaws)}`" in result.stderr
    result = bench_tiny(
        with_keys(manifest, f"waive = {[*flaws, 'resets']}"), "--no-glitch", cwd=tmp_path
    )
    assert result.returncode == 0, result.stderr
    record = json.loads((tmp_path / "runs/tiny/synth/toy-lwc.json").read_text())
    assert record["checks"]["waived"] == flaws
    notes = "\n".join(record["checks"]["notes"])
    assert "waiver of resets was not needed" in notes
    assert re.search("Waived as forgeries: .* bit 1 of the tag", notes)
    assert "1 of its 4 operations are hashes" in notes
    sizes = {"key_bits": 32, "nonce_bits": 24, "tag_bits": 32, "misuse_resistant": False}
    assert record["algorithm"] == sizes


def test_under_a_waiver_the_netlist_must_get_as_far_as_the_rtl(toy, steps):
    flawed = prepare(steps, with_keys(toy("toy_lwc", MISSES_A_TAG_BIT), 'waive = ["forgeries"]'))
    runs = flawed.check_rtl().runs
    examine_netlist(steps, flawed.rtl_simulator(), flawed.suite, runs)
    # This bit's forgery comes after that of the waived failure.
    worse = toy("toy_lwc", ("decrypt && state != 0", "decrypt && (state & ~32'h100002) != 0"))
    simulator = prepare(steps, worse).rtl_simulator()
    with pytest.raises(DesignError, match="bit 20 of the tag"):
        examine_netlist(steps, simulator, flawed.suite, runs)


def test_a_waiver_of_stalls_does_not_hide_a_forgery_that_a_stall_lets_through(toy, steps):
    forgets = ("STATUS: if (do_ready) phase <=", "STATUS: if (!do_ready) state <= 0; else phase <=")
    manifest = with_keys(toy("toy_lwc", forgets), 'waive = ["stalls"]')
    with pytest.raises(DesignError, match=r'(?s)stalled forgeries.*waive = \["forgeries"'):
        prepare(steps, manifest).check_rtl()


def test_known_answers_cannot_be_waived(toy):
    with pytest.raises(RequestError, match=r"'known-answers' cannot be waived.*These can: stalls"):
        load_design(str(with_keys(toy("toy_lwc"), 'waive = ["known-answers"]')))


def test_a_core_that_forgets_its_key_is_told_of_reload_key(toy, steps):
    forgets = ("STATUS: if (do_ready) phase <=", "STATUS: if (do_ready) {key, phase} <=")
    with pytest.raises(DesignError, match="Add `reload_key = true`"):
        prepare(steps, toy("toy_lwc", forgets)).check_rtl()


def test_a_core_that_the_next_instruction_disturbs_is_not_said_to_forget_its_key(toy, steps):
    spoils = ("STATUS: if (do_ready) phase <=", "STATUS: if (pdi_valid) key <= 0; else phase <=")
    with pytest.raises(DesignError, match=r"(?s)passes by itself.*next instruction disturbs"):
        prepare(steps, toy("toy_lwc", spoils)).check_rtl()


def test_a_core_that_reads_its_idle_port_fails_only_under_stalls(toy, steps):
    """Though the port is also idle between operations, and before a reset in mid-message."""
    decodes = "if (phase == INSTRUCTION && !pdi_valid && pdi_data[W-1-:4] == 8) key <= 0;"
    gives_up = "if (phase == DATA && more && !pdi_valid) phase <= STATUS; else"
    manifest = toy("toy_lwc", ("    case (phase)", f"{decodes} {gives_up} case (phase)"))
    assert prepare(steps, with_keys(manifest, 'waive = ["stalls"]')).check_rtl().waived == (
        "stalls",
    )


def test_what_the_api_allows_is_a_note(toy, steps):
    """The status waits for ready, and a header comes and goes with other data in between."""
    manifest = toy(
        "toy_lwc",
        (
            "  integer i;",
            "integer i; reg [1:0] tick; always @(posedge clk) tick <= rst ? 0 : tick + 1;",
        ),
        (
            "phase == ECHO || phase == SEAL || do_last",
            "(phase == ECHO && (do_ready || tick)) || phase == SEAL || (do_last && do_ready)",
        ),
        ("text : out[63-:W]", "text : out[63-:W] ^ !do_ready"),
    )
    verdict = prepare(steps, manifest).check_rtl()
    assert verdict.waived == ()
    assert {note.partition(",")[0] for note in verdict.notes} == {
        "do_valid fell before its word was taken",
        "a word changed while it waited for do_ready",
        "do_valid waited for do_ready",
    }


def test_a_core_whose_output_waits_for_the_next_operation_fails_the_waiting_host(toy, steps):
    waits = "(pdi_valid || decrypt || header[15:0] == 0 && had_text)"
    manifest = toy(
        "toy_lwc",
        ("  integer i;", "integer i; reg had_text;"),
        ("      DECODE: begin", "      DECODE: begin had_text <= more;"),
        ("do_last = phase == STATUS", f"do_last = phase == STATUS && {waits}"),
        ("STATUS: if (do_ready)", "STATUS: if (do_ready && do_last)"),
    )
    verdict = prepare(steps, with_keys(manifest, 'waive = ["waiting-host"]')).check_rtl()
    assert verdict.waived == ("waiting-host",)
    assert "with no AD and no text, or AD and no text ends only once" in verdict.notes[-1]
    sound = prepare(steps, toy("toy_lwc")).check_rtl()
    assert verdict.cycles == sound.cycles


# The nonce goes into a pad for the text, and the tag is over the ciphertext alone.
NONCE_AS_PAD = (
    ("  integer i;", "integer i; reg [7:0] pad;"),
    (
        "byte ^ next_state[31:24];\n        if (type == CIPHER) byte = byte ^ next_state[31:24];",
        "byte ^ PAD;\n        if (type == PLAIN) byte = byte ^ PAD;",
    ),
    ("else next_state = {next_state[18", "else if (type != 4'hd) next_state = {next_state[18"),
    (
        "state <= next_state;",
        "state <= next_state;"
        "if (type == 4'hd) pad <= pdi_data[31:24] ^ pdi_data[23:16] ^ pdi_data[15:8];",
    ),
)
# With an empty text, the nonce goes into the tag after all.
EMPTY = (
    "out[63:32] <= {type",
    "if (is_text && !more && header[25]) state <= state ^ pad;\nout[63:32] <= {type",
)


@pytest.mark.parametrize("pad", ["pad", "8'h5a"])
def test_only_what_the_algorithm_itself_accepts_is_no_forgery(pad, toy, steps):
    """A core that gives the same plaintext under another nonce has skipped the nonce."""
    manifest = toy("toy_lwc", *NONCE_AS_PAD, EMPTY, ("^ PAD", f"^ {pad}"))
    manifest.write_text(manifest.read_text().replace('kat = "kat"', 'kat = "kat.txt"'))
    record = "Key = 00010203\nNonce = 000000\nPT =\nAD =\nCT = 00010203\n"
    manifest.with_name("kat.txt").write_text(record)
    if pad == "pad":
        (note,) = prepare(steps, manifest).check_rtl().notes
        assert re.match("The algorithm itself .* byte 0 of the nonce changed", note)
    else:
        with pytest.raises(DesignError, match="byte 0 of the nonce changed failed"):
            prepare(steps, manifest).check_rtl()
