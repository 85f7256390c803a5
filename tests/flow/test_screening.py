"""Parameters and sizes that are refused before Yosys runs."""

import pytest

from aebench.catalog.design import load_design
from aebench.catalog.reading import draft, read_verilog
from aebench.errors import DesignError, RequestError
from aebench.rtl import elaboration, screening
from aebench.rtl.vhdl import without_vhdl

PLACE = "assign key_ready_o = 1'b1;"


def screen(rtl):
    screening.screen(read_verilog(rtl))


def with_parameter(toy, declaration, setting):
    head = f'localparam Named = "ab";\nmodule toy_cipher #({declaration}) ('
    manifest = toy("toy_cipher", ("module toy_cipher (", head))
    manifest.write_text(f"parameters = {{ {setting} }}\n{manifest.read_text()}")
    return load_design(str(manifest)).rtl


@pytest.mark.parametrize(
    ("declaration", "setting", "message"),
    [
        *(
            (f"parameter {kind} P = 0", f'P = "{word}"', "not a string")
            for kind in ("int", "", "[63:0]", "bit", "real")
            for word in ("0", "false", "0x10")
        ),
        ("parameter int P", 'P = "0"', "not a string"),
        ('parameter P = "TRUE"', "P = true", "it is a string"),
        ('parameter string P = "128"', "P = 256", "it is a string"),
        ('parameter [15:0] P = "ab"', 'P = "abc"', "16 bits, and that needs 24"),
        ("parameter bit P = 0", "P = 2", "holds 0 to 1"),
        ("parameter [3:0] P = 0", "P = -1", "holds 0 to 15"),
        ("parameter int P = 0", "P = 0x8000_0000", "to 2147483647"),
        ("parameter W = 8, parameter [W-1:0] P = 0", "W = 2, P = 4", "holds 0 to 3"),
        ("parameter [3:0] P = 0", 'P = "8\'h10"', "4 bits, and that needs 5"),
        ("parameter P = 0", 'P = "4\'h10"', "more bits than its size"),
        ("parameter P = 0", 'P = "4\'b2"', "no valid Verilog literal"),
        ("parameter Fast = 0", "FAST = 1", "no such parameter.* Did you mean Fast"),
        ("localparam P = 0", "P = 1", "no such parameter that can be set"),
        ("parameter type P = bit", "P = 1", "no such parameter that can be set"),
    ],
)
def test_a_parameter_that_would_change_its_meaning_is_refused(declaration, setting, message, toy):
    with pytest.raises(RequestError, match=message):
        screen(with_parameter(toy, declaration, setting))


@pytest.mark.parametrize(
    ("declaration", "setting"),
    [
        ("parameter int P = 0", "P = -2147483648"),
        ("parameter int P = 0", 'P = "32\'hffff_ffff"'),
        ("parameter bit P = 0", "P = true"),
        ("parameter P = 0", "P = 0x100_0000_0000"),
        ("parameter P = 1'b0", "P = 5"),
        ("parameter [3:0] P = 0", 'P = "\'hf"'),
        ("parameter [63:0] P = 0", "P = 0x100_0000_0000"),
        ("parameter real P = 0.5", "P = 2"),
        ('parameter P = "a"', 'P = "longer"'),
        ('parameter P = "128"', 'P = "0"'),
        ("parameter P = Named", 'P = "cd"'),
        ('parameter [31:0] P = "a"', 'P = "abcd"'),
        ("parameter string P", 'P = "a"'),
        ("parameter P", 'P = "a"'),
    ],
)
def test_a_parameter_that_fits_is_taken(declaration, setting, toy, monkeypatch):
    counted = []
    monkeypatch.setattr(screening, "check_size", counted.append)
    screen(with_parameter(toy, declaration, setting))
    assert counted  # So the RTL did compile, and the parameters were looked at.


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"Turn": "0x10"}, "sets Turn to a value that its type in toy_vhdl does not have"),
        ({"Turn": -1}, "sets Turn to a value"),
        ({"Swapped": "0"}, "sets Swapped to a value"),
        ({"Trun": 1}, "sets trun, but toy_vhdl has no such generic"),
        ({"Mask": 10}, "it is a vector"),
        ({"Mask": "101"}, "a value of another length"),
    ],
)
def test_a_generic_that_does_not_fit_is_refused(setting, message, toy, steps):
    change = ("Swapped : boolean", 'Mask : std_logic_vector(1 downto 0) := "00"; Swapped : boolean')
    rtl = load_design(str(toy("toy_vhdl", change))).rtl
    with pytest.raises(RequestError, match=message):
        without_vhdl(steps, rtl.model_copy(update={"parameters": setting}))


def test_a_generic_in_quotes_gives_the_hardware_of_its_value(toy, steps):
    rtl = load_design(str(toy("toy_vhdl"))).rtl
    quoted = rtl.model_copy(update={"parameters": {"Turn": "3", "Swapped": "true"}})
    assert without_vhdl(steps, quoted) == without_vhdl(steps, rtl)


def with_items(toy, items):
    row = "module row (input a, b, output logic y);\n"
    row += "always_comb begin y = a; for (int j = 0; j < 600; j++) y = (y ^ a) & b; end endmodule"
    signals = f"{PLACE} logic y; wire a = in_valid_i, b = in_decrypt_i;\n"
    manifest = toy("toy_cipher", (PLACE, signals + items), ("endmodule", f"endmodule\n{row}"))
    return load_design(str(manifest)).rtl


def generated(count, item, name="i"):
    return f"for (genvar {name} = 0; {name} < {count}; {name}++) begin {item} end"


def looped(count, statement, name="i"):
    return f"for (int {name} = 0; {name} < {count}; {name}++) {statement}"


FUNCTION = f"function automatic f(logic x); {looped(2000, 'x ^= b;', 'k')} return x; endfunction "
OVERSIZED = {
    "instances": (generated(1000, "row u (a, b, );"), "operators"),
    "an array of instances": ("row u [1000] (a, b, );", "operators"),
    "a loop": ("always_comb " + looped(400_000, "y = (y ^ a) & b | a;"), "operators"),
    "calls": (FUNCTION + generated(600, "wire z = f(a);"), "operators"),
    "nested generate loops": (
        generated(300, generated(300, "wire z = a" + " ^ b & y" * 6 + ";", "j")),
        "operators",
    ),
    "empty generate loops": (
        generated(9999, generated(9999, generated(9999, "", "k"), "j")),
        "iterations in one nest of generate loops",
    ),
    "a generate loop": (generated("10**9", ""), "iterations in one nest of generate loops"),
    "instances of instances": (
        "module two; two_thousand u [2000] (); endmodule\n"
        "module two_thousand; one u [2000] (); endmodule module one; endmodule two u ();",
        "instances and generate blocks",
    ),
    "an endless loop": ("always_comb " + looped("2**30", "y = a;"), "iterations in one nest"),
    "nested loops": (
        "always_comb " + looped(2000, looped(2000, "y = a;", "j")),
        "iterations in one nest",
    ),
    "compound assignments": ("always_comb " + looped(600_000, "y ^= a & b;"), "operators"),
    "a loop of Verilog": (
        "integer i; always @* for (i = 0; i < 400000; i = i + 1) y = (y ^ a) & b | a;",
        "operators",
    ),
    "while": (
        "int i; always_comb begin i = 0; while (i < 400000) begin y = y ^ a & b | a; i++; end end",
        "operators",
    ),
    "repeat": ("always_comb repeat (2**30) y = a;", "iterations in one nest"),
    "foreach": ("bit m [900][900]; always_comb foreach (m[i, j]) y = y ^ a & b;", "operators"),
    "a signal": ("wire [2**20:0] wide;", "bits in one signal"),
    "a signal beyond slang": ("wire [2**30:0] wide;", "bits in one signal"),
    "an array": ("logic [7:0] ram [2**30];", "bits in one signal"),
}


@pytest.mark.parametrize("kind", OVERSIZED)
def test_oversized_rtl_is_refused_with_its_one_limit(kind, toy):
    items, limit = OVERSIZED[kind]
    with pytest.raises(
        DesignError, match=rf"more than [\d,]+ {limit}[a-z ]* \(toy_cipher\.sv:\d+\)$"
    ):
        screen(with_items(toy, items))


def test_an_endless_constant_function_is_refused(toy, monkeypatch):
    monkeypatch.setattr(draft, "MAX_CONSTANT_STEPS", 1000)
    items = "function int f(); while (1) f++; endfunction localparam P = f();"
    with pytest.raises(DesignError, match="steps in one call of a constant function"):
        screen(with_items(toy, items))


@pytest.mark.parametrize(
    ("items", "limit"),
    [
        ("wire [2**20:0] wide;", "1,048,576 bits in one signal"),
        ("always_comb " + looped(20, "y = a;"), "1,000,000 iterations in one nest of loops"),
        ("", "1,000,000 operators"),
    ],
)
def test_a_limit_that_only_yosys_finds_is_named_too(items, limit, toy, steps, monkeypatch):
    monkeypatch.setattr(elaboration, "screen", lambda rtl: None)
    monkeypatch.setattr(elaboration, "_OPTIONS", ["--unroll-limit 10"])
    if not items:
        monkeypatch.setattr(elaboration, "_SIZE_CHECKS", ["select -assert-max 5 c:*"])
    with pytest.raises(DesignError, match=f"more than {limit}$"):
        elaboration.elaborate(
            steps, with_items(toy, f"{items} assign y = 0;" if "y =" not in items else items)
        )


@pytest.mark.parametrize("name", ["aes-128@unroll5", "primates-ape120", "spongewrap-photon196"])
def test_built_in_cores_are_far_within_the_limits(name, monkeypatch):
    monkeypatch.setattr(draft, "MAX_CONSTANT_STEPS", 1_000_000)
    tallies, check_size = [], screening.check_size
    monkeypatch.setattr(screening, "check_size", lambda top: tallies.append(check_size(top)))
    screen(load_design(name).rtl)
    assert 1000 < tallies[0].operators < 30_000


MEDLEY = """
  interface bus; logic [3:0] d; modport sink (input d); endinterface
  module sub #(type T = logic, int N [2] = '{1, 2}, string S = "s", real R = 0.5) (bus.sink p);
  endmodule
  bus link (); sub #(.T(logic [3:0])) u (link); and gate (y, a, b);
  typedef struct packed { logic [1:0] hi, lo; } pair_t;
  typedef enum { A, B } state_t;
  pair_t p; state_t s; logic [3:0] m [4], v; integer n;
  task automatic t(input x, output z, input w = 0); z = x ^ w; endtask
  function automatic int depth(int k, logic x); return k ? depth(k - 1, x) + x : 0; endfunction
  always @* begin : named
    t(a, v[0]); t(.x(a), .z(v[1]), .w()); {p.hi, v[3:2]} = {<<{link.d}}; {>>{v}} = p;
    '{p.hi, p.lo} = p; p = '{hi: v[1:0], default: a}; m = '{4{v}}; s = s.next();
    void'(depth(30, a));
    unique case (v) inside [0:3]: n++; default: ; endcase
    casez (v) 4'b1???: disable named; endcase
    for (n = 0; n < v; n += 1) m[n][0] |= a;
    for (int i = 0, j = 3; i < j; i++, j--) v[i] = v[j] inside {a, b};
    for (real r = 0; r < 2; r += 0.5) ;
    for (int i = 0; ; ) break;
    for (int i = 'x; i < 2; i++) ;
    foreach (m[, j]) v[j] = $countones(m[0]) + $bits(v);
    repeat (v) n = -n; repeat (1.5) ; do n--; while (0); while (a) ;
    assert (a) else $error("no"); #1 n = missing(3) + nothing; if (nothing) n = 1;
    for (int i = 0; i < nothing; i++) nothing = 1; while (nothing) nothing++;
  end
  initial forever @(posedge a) fork n <= 1; join
"""
THRICE = "y = (y ^ a) & b | a;"
FITTING = {
    "just below the limit": (generated(800, "row u (a, b, );"), 960_000),
    "constants": (
        "int s; always_comb begin s = 1; " + looped(400_000, "s = (s * 3 + i) ^ 5;") + " end",
        0,
    ),
    "a constant function": (
        f"function int g(int s); {looped(400_000, 's = (s * 3 + i) ^ 5;')} return s; endfunction "
        "assign y = g(1) == 0;",
        0,
    ),
    "a rare branch": ("always_comb " + looped(400_000, f"if (i % 1000 == 0) {THRICE}"), 0),
    "a rare case": ("always_comb " + looped(400_000, f"case (i) 0: {THRICE} endcase"), 0),
    "a rare block": (generated(2000, "if (i == 0) row u (a, b, );"), 0),
    "a branch that is off": ("if (0) begin wire [2**21:0] wide; row u [1000] (a, b, ); end", 0),
    "break": ("always_comb " + looped("2**30", f"begin {THRICE} if (i == 3) break; end"), 0),
    "a counter that leaps": ("always_comb " + looped("2**30", "i += 2**28;"), 0),
    "masks": ("always_comb " + looped(400_000, "y = a & 1'b0 & b ^ i[0] | 1'b1;"), 0),
    "a module that is not used": ("module spare (input q); wire [2**30:0] wide; endmodule", 0),
    "much of the language": (MEDLEY, 0),
    "a long chain": ("assign y = a" + " ^ b" * 900 + ";", 0),
}


@pytest.mark.parametrize("kind", FITTING)
def test_rtl_that_only_looks_large_is_taken(kind, toy, monkeypatch):
    items, operators = FITTING[kind]
    tallies, check_size = [], screening.check_size
    monkeypatch.setattr(screening, "check_size", lambda top: tallies.append(check_size(top)))
    screen(with_items(toy, items))
    assert operators < tallies[0].operators < operators + 1000
