"""Spare ports, tables in files, latches, and what the front end refuses."""

import re

import pytest

from aebench.catalog.design import load_design
from aebench.engine.fingerprint import fingerprint
from aebench.errors import AebenchError, DesignError, RequestError
from aebench.rtl.elaboration import ELABORATED, elaborate, with_current_lines
from aebench.rtl.vhdl import without_vhdl
from aebench.simulation.verification import Testbench as Bench
from aebench.simulation.verification import verify

READY = "assign key_ready_o = 1'b1;"  # It is on line 23.
SPARES = (
    ("toy_cipher (", "toy_cipher (input [1:0] mode, input idle, output reg [4:0] count,"),
    (READY, f"{READY} always @(posedge clk_i) count <= count + 1;"),
    ("^ key_i;", "^ (mode == 2 ? key_i : ~key_i);"),
)


def with_keys(manifest, keys):
    manifest.write_text(f"{keys}\n{manifest.read_text()}")
    return load_design(str(manifest))


def stored_bits(elaborated):
    widths = re.findall(r"cell \$\w*dff\w* .*\n(?:.*\n)*? *parameter .WIDTH (\d+)", elaborated)
    return sum(map(int, widths))


def hardened(steps, design):
    """The ports of the module to harden, and how many bits it stores."""
    text = elaborate(steps, without_vhdl(steps, design.rtl)).file(ELABORATED).path.read_text()
    return set(re.findall(r"wire.* (?:in|out)put \d+ \\(\S+)", text)), stored_bits(text)


def test_tied_and_open_ports_are_simulated_and_removed_with_their_logic(toy, steps):
    design = with_keys(toy("toy_cipher", *SPARES), 'tie = { mode = 2 }\nopen = ["count"]')
    assert verify(steps, design, 1).notes == ("spare inputs drive nothing, and are ignored: idle",)
    ports, bits = hardened(steps, design)
    assert (ports & {"mode", "count"}, bits) == (set(), 21)


def test_a_spare_output_is_counted_unless_it_is_left_open(toy, steps):
    design = with_keys(toy("toy_cipher", *SPARES), "tie = { mode = 2, idle = true }")
    (note,) = Bench.prepare(steps, design, 1).notes
    assert 'open = ["count"] removes them' in note
    assert hardened(steps, design)[1] == 26


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("", r"mode is not one of its ports, and drives logic.*tie = \{ mode = 0 \}"),
        ("tie = { mode = 4 }", "it is a 2-bit port"),
        ("tie = { mode = -1 }", "not a number without a sign"),
        ("tie = { mod = 2 }", "no port of toy_cipher. Did you mean mode"),
        ("tie = { count = 0 }", "an output. Move it to `open`"),
        ("tie = { rst_ni = 1 }", "the clock or the reset"),
    ],
)
def test_a_wrong_key_for_a_spare_port_is_refused(keys, message, toy, steps):
    with pytest.raises(AebenchError, match=message):
        Bench.prepare(steps, with_keys(toy("toy_cipher", *SPARES), keys), 1)


def wrapped(toy, keys):
    """The wrapper passes `mode` and `count` on under other names, and gives `idle` a constant."""
    manifest = toy("toy_cipher", *SPARES)
    source = manifest.with_name("toy_cipher.sv")
    ports = re.search(r"(?s)count,(.*?)\);", source.read_text())[1]
    source.write_text(
        f"{source.read_text()}module outer (input [1:0] how, output [4:0] many, {ports});\n"
        "toy_cipher u (.*, .mode(how), .count(many), .idle(1'b1));\nendmodule\n"
    )
    manifest.write_text(manifest.read_text().replace('top = "', 'top = "outer"\nharden = "'))
    return with_keys(manifest, keys)


def test_spare_ports_are_removed_from_a_module_in_a_wrapper(toy, steps):
    design = wrapped(toy, 'tie = { how = 2, idle = 1 }\nopen = ["many"]')
    ports, bits = hardened(steps, design)
    assert (ports & {"mode", "count", "idle"}, bits) == (set(), 21)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("tie = { how = 2, idle = 0 }", "outer gives it something else"),
        ('tie = { how = 2 }\nopen = ["count"]', "outer uses it"),
    ],
)
def test_a_key_cannot_overrule_the_wrapper(keys, message, toy, steps):
    with pytest.raises(RequestError, match=message):
        hardened(steps, wrapped(toy, keys))


def test_a_vhdl_top_has_spare_ports_in_any_case(toy, steps):
    changes = [
        ("  port (", "  port (Enable : in std_logic; Echo : out std_logic;"),
        ("key_ready_o <= '1';", "key_ready_o <= enable; echo <= in_valid_i;"),
    ]
    design = with_keys(toy("toy_vhdl", *changes), 'tie = { ENABLE = 1 }\nopen = ["Echo"]')
    assert elaborate(steps, without_vhdl(steps, design.rtl)).value.tied == {"enable": 1}
    assert not hardened(steps, design)[0] & {"enable", "echo"}


def with_table(toy, words, call='$readmemh("rom.hex", rom);'):
    rom = f"reg [3:0] rom[2]; initial {call} assign key_ready_o = rom[key_i[0]];"
    manifest = toy("toy_cipher", (READY, rom))
    manifest.with_name("rom.hex").write_bytes(words)
    return load_design(str(manifest))


def test_the_words_of_a_table_count_in_the_fingerprint_and_their_layout_does_not(toy):
    plain, saved, other = (
        fingerprint(with_table(toy, words).rtl)
        for words in (b"1\nb\n", b"\xef\xbb\xbf// \xe9\r\n1 B\r\n\x1a", b"1\nc\n")
    )
    assert plain == saved != other


@pytest.mark.parametrize(
    ("words", "call", "message"),
    [
        (b"1\n0x2,\n", '$readmemh("rom.hex", rom);', r"rom\.hex:2: '0x2,' is no word"),
        (b"1\n0x2\n", '$readmemh("rom.hex", rom);', r"rom\.hex:2: '0x2' is no word"),
        (b"// None.", '$readmemh("rom.hex", rom);', r"rom\.hex, which is empty"),
        (b"1 2", '$readmemb("rom.hex", rom);', r"rom\.hex:1: '2' is no word"),
        (b"@2 1", '$readmemh("rom.hex", rom);', r"address @2, outside .*toy_cipher\.sv:23"),
        (b"1", '$readmemh("rom.hex", rom, 0, 2);', r"outside its array \(toy_cipher\.sv:23"),
        (b"1", "$readmemh(key_i, rom);", r"toy_cipher\.sv:23: .* literals, macros or parameters"),
    ],
)
def test_a_table_that_does_not_fit_is_refused(words, call, message, toy, steps):
    with pytest.raises(AebenchError, match=message):
        elaborate(steps, with_table(toy, words, call).rtl)


@pytest.mark.parametrize(
    "latch",
    [
        "always_latch if (key_valid_i) key_ready_o <= key_i[0];",
        "always_comb case (key_i[1:0]) 0: key_ready_o = 1; 1: if (done_q) key_ready_o = 0; endcase",
        "assign key_ready_o = key_valid_i ? key_i[0] : key_ready_o;",
        # It is open for all values but one.
        "always @* if ({key_i, in_data_i} != 24'h123456) key_ready_o = key_i[0];",
    ],
)
def test_a_real_latch_stays(latch, toy, steps):
    found = elaborate(steps, load_design(str(toy("toy_cipher", (READY, latch)))).rtl)
    assert found.file(ELABORATED).path.read_text().count("cell $dlatch") == 1
    assert "toy_cipher.sv:23" in found.value.notes[0]


def test_a_note_follows_its_line_when_a_comment_moves_it(toy, steps):
    for line, comment in ((23, ""), (25, "// One.\n// Two.\n")):
        rtl = load_design(str(toy("toy_cipher", (READY, f"{comment}wire w; {READY[:-5]}w;")))).rtl
        (note,) = with_current_lines(steps, rtl, elaborate(steps, rtl).value).notes
        assert f"tied to 0: w (toy_cipher.sv:{line})" in note


@pytest.mark.parametrize(
    ("items", "message"),
    [
        (
            "wire w = w ^ key_i[0]; assign key_ready_o = w;",
            r"loop: \w+ \(PLACE.*\n.*put a register",
        ),
        ("wire w = 0; assign w = ^key_i, key_ready_o = w;", r"several drivers: w \(PLACE"),
        (
            "always @(posedge clk_i) key_ready_o <= key_i[0]; always @(posedge clk_i) done_q <= 0;",
            r"several drivers: .*PLACE.*\nAssign it in one block",
        ),
        ("always @(posedge clk_i) key_ready_o <= $random;", r"PLACE: .*\$random"),
        (
            "always @(posedge clk_i) @(posedge clk_i) key_ready_o <= 1;",
            r"middle of a process \(PLACE",
        ),
        (
            "always @(posedge clk_i or negedge rst_ni or posedge done_q) if (!rst_ni) "
            "key_ready_o <= 0; else if (done_q) key_ready_o <= 1; else key_ready_o <= key_i[0];",
            r"PLACE: .*\n.*resets that its block tests and that act alike",
        ),
        ("tri1 w; assign key_ready_o = w;", r"a tri1 net \(PLACE"),
        ('`include "absent.vh"\n', r"PLACE: 'absent.vh'.*`include_dirs`"),
    ],
)
def test_what_cannot_be_measured_is_refused_with_its_line(items, message, toy, steps):
    with pytest.raises(DesignError, match=message.replace("PLACE", r"toy_cipher\.sv:23")):
        elaborate(steps, load_design(str(toy("toy_cipher", (READY, items)))).rtl)


def test_a_header_that_a_macro_names_is_followed(toy, steps):
    named = '`ifndef PART\n`define PART "absent.vh"\n`endif\n`include `PART\n'
    manifest = toy("toy_cipher", (READY, named))
    manifest.with_name("part.vh").write_text("\nwire w; assign key_ready_o = w;")
    design = with_keys(manifest, "defines = { PART = '\"part.vh\"' }")
    assert "(part.vh:2)" in elaborate(steps, design.rtl).value.notes[0]
