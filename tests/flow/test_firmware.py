"""A core with firmware: its build, its fingerprint, and the probes of a co-design."""

import pytest

from aebench.catalog.design import built_in, load_design
from aebench.errors import DesignError, RequestError
from aebench.probes.codesign import without_accelerator
from aebench.provenance import design_fingerprints
from aebench.record import read_record
from aebench.rtl.firmware import MOST_BYTES, with_firmware
from aebench.simulation import verification
from support import aebench, play

# The "processor" takes its first word for a setting: whether to rest between blocks.
PROGRAM = """
#ifdef SOFTWARE_ONLY
const unsigned setting = 0;
#else
const unsigned setting = 0x04030201;
#endif
"""
SCRIPT = "ENTRY(setting) SECTIONS { .rodata 0 : { *(.rodata* .srodata*) } }"
WAITS = """
  localparam logic [31:0] Setting = `FIRMWARE;
  helper u_helper (.clk_i, .rst_ni, .done_i(done_q), .rested_o(rested));
  assign in_ready_o = round_q == '0 && (Setting[0] || rested) && (!done_q || out_ready_i);
"""
HELPER = """
module helper (input logic clk_i, rst_ni, done_i, output logic rested_o);
  logic [2:0] done_q;
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) done_q <= '0;
    else done_q <= {done_q[1:0], done_i};
  end
  assign rested_o = !done_i && done_q == '0;
endmodule
module toy_cipher"""


@pytest.fixture
def manifest(toy):
    ready = "  assign in_ready_o = round_q == '0 && (!done_q || out_ready_i);\n"
    declared = "logic done_q;", "logic done_q, rested;"
    used = "key_ready_o = 1'b1", "key_ready_o = key_valid_i || rested"
    path = toy("toy_cipher", (ready, WAITS), ("module toy_cipher", HELPER), used, declared)
    path.with_name("main.c").write_text(PROGRAM)
    path.with_name("link.ld").write_text(SCRIPT)
    path.write_text('firmware = ["main.c", "link.ld"]\naccelerator = "helper"\n' + path.read_text())
    return path


def test_the_largest_image_reaches_the_rtl_with_its_first_byte_lowest(manifest, tmp_path):
    words = MOST_BYTES // 4
    manifest.with_name("main.c").write_text(
        f"const unsigned setting[{words}] = {{0x04030201, [{words - 1}] = 0x0a0b0c0d}};"
    )
    source = manifest.with_name("toy_cipher.sv")
    ends = f"Image[{8 * MOST_BYTES - 1}-:32] == 32'h0a0b0c0d && Image[31:0] == 32'h04030201"
    old, new = "logic [31:0] Setting = `FIRMWARE", f"Image = `FIRMWARE, Setting = 32'({ends})"
    source.write_text(source.read_text().replace(old, new))
    result = aebench("verify", manifest, cwd=tmp_path)
    assert "block: 5 encrypting" in result.stdout, result.stderr


@pytest.mark.parametrize("name", [name for name in built_in() if name.endswith("@codesign")])
def test_each_codesign_also_gives_its_known_answers_in_software_alone(name, steps, tmp_path):
    bench = verification.Testbench.prepare(steps, without_accelerator(load_design(name)), 1)
    known = bench.suite.checks[0]
    assert len(play(bench, known, tmp_path)) == len(known.operations)


def test_the_record_has_the_accelerator_alone_and_the_software_alone(manifest, tmp_path):
    result = aebench("bench", manifest, "--tech", "cyclonev", cwd=tmp_path)
    assert "9.000 cycles per block alone, 1.8 times as many" in result.stdout
    (path,) = tmp_path.glob("runs/cyclonev/synth/*.json")
    record = read_record(path)
    m = record.metrics
    assert (m.cycles_per_block, m.software_cycles.encrypt_per_block) == (5, 9)
    assert (m.flip_flops, m.accelerator.flip_flops) == (24, 3)
    assert "zig" in record.provenance.tools


@pytest.mark.parametrize(("edit", "counts"), [("0x04030201", True), ("#else", False)])
def test_its_code_is_in_the_fingerprint_and_its_comments_are_not(edit, counts, manifest):
    before = design_fingerprints(load_design(str(manifest)))
    manifest.with_name("main.c").write_text(
        PROGRAM.replace(edit, edit + (" + 2" if counts else " // A remark."))
    )
    assert (design_fingerprints(load_design(str(manifest))) != before) == counts


@pytest.mark.parametrize(
    ("program", "message"),
    [
        (PROGRAM + "int f(void) { return nothing; }", r"does not build\nmain.c:7:.*nothing"),
        ("const unsigned setting[5000] = {1};", "has 20,000 bytes"),
    ],
)
def test_firmware_that_cannot_be_used_is_named(program, message, manifest, steps):
    manifest.with_name("main.c").write_text(program)
    with pytest.raises(DesignError, match=message):
        with_firmware(steps, load_design(str(manifest)).rtl)


@pytest.mark.parametrize(
    ("key", "message"),
    [
        ('firmware = ["main.c"]', "one linker script"),
        ('firmware = ["main.c", "link.ld", "kat.txt"]', "kat.txt needs a name"),
        ('firmware = ["main.c", "link.ld", "./main.c"]', "already has a file named main.c"),
        ('packaged = { no-such-package = ["a.v"] }', "no-such-package is not installed"),
        ('packaged = { pytest = ["../../a.v"] }', "pytest has no file"),
    ],
)
def test_a_wrong_list_of_files_is_refused(key, message, manifest):
    first, rest = manifest.read_text().split("\n", 1)
    manifest.write_text("\n".join([key, *[first] * key.startswith("packaged"), rest]))
    with pytest.raises(RequestError, match=f"design.toml:1: .*{message}"):
        load_design(str(manifest))
