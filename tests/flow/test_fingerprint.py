"""What a fingerprint counts and what it leaves out, for values and for each language."""

import pytest

from aebench.catalog.design import load_design
from aebench.engine.fingerprint import data_fingerprint, fingerprint
from aebench.provenance import design_fingerprints

PYTHON = """
def area(width: int, height):
    if width < 0:
        raise ValueError(f"{width} is negative")
    assert height, "no height"
    note = Message("all is well")
    return width * height, "um2", note
"""
VERILOG = """`define TWICE(x) (x + x)
module m (input a, output y);
  // synopsys translate_off
  initial $display("hello");
  // synopsys translate_on
  localparam S = "fast";
  assign y = `TWICE(a);
endmodule
"""
VHDL = """architecture a of e is begin
  -- pragma translate_off
  assert x report "bad x" severity error;
  -- pragma translate_on
  y <= "01" when c = '-' else std_logic_vector'('-' & "-");
end;
"""
CPP = """#define N 2
int f(int a, int b) {
  if (!a) throw std::runtime_error("no a");
  std::fprintf(log_, "out %d // x", a);
  return a + +b * N;
}
"""
TCL = """set limit 3
puts "Latency: [align 1] ns"
if {$n > $limit} {
    error "too many: $n"
}
puts $file "a  b"
"""
SOURCES = {"py": PYTHON, "sv": VERILOG, "vhd": VHDL, "cpp": CPP, "tcl": TCL}

IDLE = [
    ("py", "    if width", '    """Of a box."""\n    # Why.\n    if width'),
    ("py", "is negative", "is below {0}"),
    ("py", "no height", "flat"),
    ("py", "all is well", "fine"),
    ("py", "width: int", "width: float"),
    ("sv", "module m", "/* A\nmodule. */ module   m"),
    ("sv", "(x + x)", "(x + x) // Doubles."),
    ("sv", "endmodule", "// Synthesis flattens this.\n// verilator lint_off UNUSED\nendmodule"),
    ("sv", "hello", "goodbye"),
    ("vhd", "begin", "begin -- It's here.\n"),
    ("vhd", "bad x", "x is bad"),
    ("cpp", "int f(", "// It's f.\nint /* Why. */ f("),
    ("cpp", "no a", "a is zero"),
    ("tcl", "set limit 3", "# Why.\n\n  set limit 3 ;# Here.\n"),
    ("tcl", "Latency:", "Mean latency"),
    ("tcl", "too many", "over the limit"),
]
ACTING = [
    ("py", "width < 0", "width <= 0"),
    ("py", '"um2"', '"mm2"'),
    ("py", "assert height", "assert width"),
    ("sv", "// synopsys translate_off", ""),
    ("sv", "output y", "output y /* verilator public */"),
    ("sv", "fast", "slow"),
    ("sv", "TWICE(x)", "TWICE (x)"),
    ("sv", "(x + x)\n", "(x + x) "),
    ("vhd", "-- pragma translate_on", ""),
    ("vhd", '"01"', '"10"'),
    ("vhd", '& "-"', '& "0"'),
    ("cpp", "// x", "// y"),
    ("cpp", "+ +b", "++b"),
    ("cpp", "2\n", "2 "),
    ("tcl", "align 1", "align 2"),
    ("tcl", "a  b", "a b"),
    ("tcl", "3\n", "3 "),
]


@pytest.mark.parametrize(("suffix", "old", "new"), IDLE + ACTING)
def test_an_edit_counts_only_if_it_acts(suffix, old, new, tmp_path):
    file = tmp_path / f"source.{suffix}"
    file.write_text(SOURCES[suffix])
    before = fingerprint(file)
    assert old in SOURCES[suffix]
    file.write_text(SOURCES[suffix].replace(old, new, 1))
    assert (fingerprint(file) != before) == ((suffix, old, new) in ACTING)


def test_values_that_look_alike_differ():
    values = ["1", 1, 1.5, True, b"1", "31", None, ["1"], {"1": 1}, {1: "1"}]
    assert len({data_fingerprint(value) for value in values}) == len(values)


@pytest.mark.parametrize(
    ("file", "old", "new", "changed"),
    [
        ("include/codes.vh", "localparam", "// The codes.\nlocalparam", []),
        ("kat/pdi.txt", "INS", "# More prose.\nINS", []),
        ("design.toml", "interface", 'summary = "Other words"\ngroup = "x"\ninterface', []),
        ("include/codes.vh", "localparam", "parameter", ["rtl_sha256"]),
        ("design.toml", "13c6ef", "13c6ee", ["rtl_sha256"]),
        ("design.toml", "interface", "reload_key = true\ninterface", ["tests_sha256"]),
        ("kat/pdi.txt", "0A0B0C00", "0A0B0D00", ["tests_sha256"]),
    ],
)
def test_a_design_counts_by_what_acts(file, old, new, changed, toy):
    manifest = toy("toy_lwc")
    before = design_fingerprints(load_design(str(manifest)))
    path = manifest.parent / file
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))
    after = design_fingerprints(load_design(str(manifest)))
    assert [key for key in before if before[key] != after[key]] == changed
