"""VHDL as it is really written. GHDL's simulator judges the conversion."""

import random
import re
import shutil

import pytest

from aebench.catalog.design import load_design
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError, RequestError
from aebench.rtl.elaboration import elaborate
from aebench.rtl.staging import stage
from aebench.rtl.vhdl import without_vhdl
from aebench.rtl.yosys import run_yosys, take_module
from support import FIXTURES

IEEE = "library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all;"


def entity(name, body, declarations="", generics="", context=""):
    """On one line, but for the lines of its parts."""
    generic = f"generic ({generics});" if generics else ""
    return (
        f"{IEEE} {context} entity {name} is {generic} port (clk, rst : in std_logic; "
        "x : in std_logic_vector(31 downto 0); y : out std_logic_vector(31 downto 0)); end; "
        f"architecture rtl of {name} is {declarations} begin {body} end;\n"
    )


@pytest.fixture
def design(tmp_path):
    """Writes the files and a manifest with those that hold RTL; returns the RTL."""

    def load(files, keys="", top="core"):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        shutil.copy(FIXTURES / "toy_cipher" / "kat.txt", tmp_path)
        sources = [name for name in files if name.endswith((".vhd", ".v", ".sv"))]
        (tmp_path / "design.toml").write_text(
            f'name = "t"\ninterface = "cipher"\nkat = "kat.txt"\nclock = "clk"\nreset = "rst"\n'
            f'top = "{top}"\nsources = {sources}\n{keys}'
        )
        return load_design(str(tmp_path / "design.toml")).rtl

    return load


@pytest.fixture
def work(tmp_path, tools):
    (tmp_path / "work").mkdir()
    return Workspace(tmp_path / "work", tools.only("yosys", "ghdl", "iverilog"))


@pytest.fixture
def value(steps, work):
    """What the elaborated design gives on y for that x."""

    def evaluate(rtl, x=0):
        netlist = elaborate(steps, without_vhdl(steps, rtl)).file("elaborated.il").path
        run_yosys(work, "eval", [f"read_rtlil {netlist}", "memory", f"eval -set x 32'd{x} -show y"])
        result = re.findall(r"Eval result: \\y = (\S+)\.", work.read("eval.log"))[-1]
        return int(result.partition("'")[2], 2) if "'" in result else int(result)

    return evaluate


BENCH = """
module bench;
  reg clk = 0, rst = 0; reg [31:0] x = 0; wire [511:0] y; reg [32:0] words [0:299];
  core dut (.clk(clk), .rst(rst), .x(x), .y(y));
  initial begin
    $readmemb("stimuli.txt", words);
    for (int i = 0; i < 300; i++) begin
      {rst, x} = words[i]; #5 clk = 1; #5 $display("%b", y); clk = 0; #5;
    end
  end
endmodule
"""


def read_by_yosys(rtl, work):
    files = " ".join(stage(rtl, work.folder))
    run_yosys(work, "read", [f"read_slang --top core {files}", "opt_clean", "write_json core.json"])
    return take_module(work, "core.json", "core")


@pytest.mark.parametrize("name", ["operators", "storage"])
def test_the_conversion_does_what_the_vhdl_does(name, design, steps, work):
    text = (FIXTURES / "vhdl" / f"{name}.vhd").read_text()
    rtl = without_vhdl(steps, design({"core.vhd": text}))
    draw, x, lines = random.Random(1), 0, []
    for cycle in range(300):
        # A latch would race if its data changed with its enable.
        x = x ^ 1 << draw.randrange(32) if name == "storage" else draw.getrandbits(32)
        lines.append(f"{int(cycle % 100 in (1, 2))}{x:032b}\n")
    work.write("stimuli.txt", "".join(lines))
    work.write("core.vhd", text)
    sources = ["core.vhd", FIXTURES / "vhdl" / "bench.vhd"]
    ghdl = [*work.tools.ghdl(), "-c", "--std=08", *sources, "-r", "bench", "--ieee-asserts=disable"]
    work.run(ghdl, "expected.txt")

    read = f"read_slang --top core {' '.join(stage(rtl, work.folder))}"
    run_yosys(work, "write", [read, "bmuxmap", "opt_clean", "write_verilog -noattr core.v"])
    work.write("bench.sv", BENCH)
    work.run(["iverilog", "-g2012", "-o", "bench", "bench.sv", "core.v"], "iverilog.log")
    work.run(["vvp", "bench"], "got.txt")

    expected, got = (
        re.findall(r"(?m)^\w{512}$", work.read(f"{n}.txt")) for n in ("expected", "got")
    )
    assert len(expected) == 300
    assert set("".join(expected[-50:])) == {"0", "1"}
    for cycle, (want, have) in list(enumerate(zip(expected, got, strict=True)))[3:]:
        wrong = [511 - at for at, bit in enumerate(want) if bit in "01" and have[at] != bit]
        assert not wrong, f"cycle {cycle}"


def test_latches_are_latch_cells_with_their_names_and_lines(design, steps, work):
    text = (FIXTURES / "vhdl" / "storage.vhd").read_text()
    module = read_by_yosys(without_vhdl(steps, design({"core.vhd": text})), work)
    latches = [cell for cell in module["cells"].values() if cell["type"] == "$dlatch"]
    lines = {bit: cell["attributes"]["src"] for cell in latches for bit in cell["connections"]["Q"]}
    assert len(lines) == 6 * 4 + 1
    for name, line in {"held": 20, "by_case": 23, "part": 33, "enable": 44}.items():
        for bit in module["netnames"][name]["bits"]:
            assert re.match(rf"core\.vhd:{line}\b", lines[bit])


def test_an_initial_value_is_kept(design, steps, work):
    body = "q <= x when rising_edge(clk); y <= q;"
    text = entity("core", body, 'signal q : std_logic_vector(31 downto 0) := x"0000002a";')
    module = read_by_yosys(without_vhdl(steps, design({"core.vhd": text})), work)
    values = {net["attributes"].get("init") for net in module["netnames"].values()}
    assert values == {None, f"{42:032b}"}


MONITORS = """
  -- Caf\xe9
  -- synopsys translate_off
  y <= not x;
  -- synopsys translate_on
  --pragma synthesis_off
  nonsense
  --pragma synthesis_on
  -- RTL_SYNTHESIS OFF
  y <= x; /* synthesis translate_off */ still off
  -- RTL_SYNTHESIS ON
  check : assert x /= x"00000000" report "na\xefve " & to_hstring(x) severity failure;
  process begin report "starting"; wait; end process;
  process (clk)
    file log : text open write_mode is "log.txt";
    variable l : line;
    variable cycles : natural := 0;
  begin
    if rising_edge(clk) then
      cycles := cycles + 1; write(l, now); hwrite(l, x); writeline(log, l);
    end if;
  end process;
  process (rst)
    variable l : line;
  begin
    y <= std_logic_vector(unsigned(x) + integer(ceil(log2(100.0))));
    if now > 10 ns and is_x(x) then show("bad " & to_string(x)); std.env.finish; end if;
    write(l, string'("x")); writeline(output, l);
  end process;
"""


def test_what_makes_no_hardware_is_ignored(design, value):
    show = "procedure show(s : string) is variable l : line; begin write(l, s); report s; end;"
    context = (
        'use std.textio.all; use ieee.math_real."ceil", ieee.math_real."log2"; '
        "library unisim; use unisim.vcomponents.all;"
    )
    text = entity("core", MONITORS, show, context=context) + "\x1a"
    assert value(design({"core.vhd": text.encode("latin-1")}), 35) == 42


DEAD = """
  narrow : if W = 8 generate
    constant ones : std_logic_vector(W - 1 downto 0) := x"ff";
  begin
    y <= ones;
  end generate;
  vendor : if W = 16 generate ram : entity work.block_ram port map (x, y); end generate;
  wide : if W >= 24 generate
    process (x) begin
      if W = 24 then
        y <= x"000000";
      elsif x(0) = '1' then
        y <= x"0000002a";
      else
        y <= x;
      end if;
    end process;
  end generate;
"""


def test_a_fault_in_a_dead_branch_is_none(design, value):
    assert value(design({"core.vhd": entity("core", DEAD, "constant W : integer := 32;")}), 1) == 42


@pytest.mark.parametrize(
    ("body", "width", "message"),
    [
        (DEAD, 24, r"core\.vhd:11:.*length"),
        (DEAD, 16, r'core\.vhd:7:.*"block_ram" not found'),
        (DEAD.replace('x"0000002a"', 'x"2a"'), 32, r"core\.vhd:13:.*length"),
        ("\ny <= x when rising_edge(clk) else not x;", 0, r"clock edge other .*core\.vhd:2"),
        (
            "process (clk) begin\nif rising_edge(clk) then y <= x;"
            "elsif falling_edge(clk) then y <= not x; end if; end process;",
            0,
            r"assigns y on several clock edges \(core\.vhd:2",
        ),
        (
            "process begin\nwait until clk = '1' and rst = '0'; y <= x; end process;",
            0,
            r"core\.vhd:2: this `wait` names no clock edge",
        ),
    ],
)
def test_a_fault_in_live_code_is_named_with_its_line(body, width, message, design, steps):
    text = entity("core", body, f"constant W : integer := {width};")
    with pytest.raises(DesignError, match=message):
        without_vhdl(steps, design({"core.vhd": text}))


LENIENT = """
  with x(0) select y(1 downto 0) <= "01" when '0', "10" when '1';
  with x(1) select y(2) <= x(0) when '1', x(2) when '0', unaffected when others;
  with x(W - 1 downto 0) select y(3) <= '1' when FIVE, '0' when others;
  process (x) begin
    case x(1 downto 0) is
      when "00" | "11" => y(4) <= '0';
      when "01" | "10" => y(4) <= '1';
    end case;
    case to_integer(unsigned(x(3 downto 0))) is
      when W => y(6 downto 5) <= "01";
      when W + 1 to 2 * W | 0 => y(6 downto 5) <= "10";
      when others => y(6 downto 5) <= "11";
    end case;
  end process;
  y(7) <= '1' when x(1 downto 0) = "-1" else '0';
  y(11 downto 8) <= (W + 7 => x(0), 9 downto 8 => x(1), others => '0');
  y(15 downto 12) <= ROWS(to_integer(unsigned(x(0 downto 0))));
  y(19 downto 16) <= to_stdlogicvector(to_bitvector(x(3 downto 0)) rol 3);
  y(23 downto 20) <= std_logic_vector(rotate_right(signed(x(3 downto 0)), 2));
  y(31 downto 24) <= 4x"0" & TOP;
"""
LENIENT_DECLARATIONS = """
  constant FIVE : std_logic_vector(W - 1 downto 0) := std_logic_vector(to_unsigned(5, W));
  constant TOP : std_logic_vector(0 to W - 1) := (W - 4 => '1', others => '0');
  constant HALF : std_logic_vector(1 downto 0) := "10";
  type rows_t is array (0 to 1) of std_logic_vector(3 downto 0);
  constant ROWS : rows_t := (HALF & HALF, HALF & std_logic_vector(to_unsigned(1, 2)));
  attribute keep : string;
  attribute keep of gone : signal is "true";
"""


def test_what_only_commercial_tools_accept_keeps_its_meaning(design, value):
    rtl = design({"core.vhd": entity("core", LENIENT, LENIENT_DECLARATIONS, "W : integer := 4")})
    assert value(rtl, 0b0101) == 0x085A98_00 | 0b0_10_1_1_1_10
    assert value(rtl, 0b0100) == 0x0812A0_00 | 0b0_01_0_0_1_01
    assert value(rtl, 0b1011) == 0x08ED9B_00 | 0b0_11_0_0_1_10


SLICES = """
  process (x)
    variable n : natural range 0 to 7;
    variable v : std_logic_vector(7 downto 0);
    variable up, given : std_logic_vector(0 to 7);
  begin
    n := to_integer(unsigned(x(10 downto 8)));
    v := x(7 downto 0);
    v(n downto 0) := v(n downto 0) xor not x(n + 16 downto 16);
    given := x(7 downto 0);
    up := x"00";
    up(0 to n) := given(0 to n);
    y <= x"00" & up & v & pad(x(7 downto 0), n);
    y(31 downto 31 - n) <= x(23 downto 23 - n);
  end process;
"""
PAD = """
  function pad(data : std_logic_vector(7 downto 0); n : natural) return std_logic_vector is
    variable result : std_logic_vector(7 downto 0);
  begin
    result(7 downto 8 - n) := data(7 downto 8 - n);
    result(7 - n) := '1';
    result(6 - n downto 0) := (others => '0');
    return result;
  end;
"""


def test_a_slice_may_vary_in_length(design, value):
    rtl = design({"core.vhd": entity("core", SLICES, PAD)})
    for n, a, b in [(0, 0xB7, 0xDA), (3, 0xE9, 0x5C), (7, 0x6A, 0x93)]:
        low, high = 0xFF >> 7 - n, 0xFF << 7 - n & 0xFF
        fields = [b & high, a & high, a ^ ~b & low, a & high << 1 | 0x80 >> n]
        assert value(rtl, b << 16 | n << 8 | a) == int.from_bytes(fields)


def package(number):
    return f"package keys is constant key : natural := {number}; end;"


ADD = "y <= std_logic_vector(unsigned(x) + work.keys.key);"
CHAIN = entity(
    "core",
    "u : entity alpha.add port map (clk, rst, x, t); v : twice port map (clk, rst, t, y);",
    "signal t : std_logic_vector(31 downto 0); component twice is port (clk, rst : in std_logic; "
    "x : in std_logic_vector(31 downto 0); y : out std_logic_vector(31 downto 0)); end component;",
    context="library alpha, beta; use beta.keys.all;",
)
LIBRARIES = {
    "core.vhd": CHAIN,
    "add.vhd": entity("add", ADD),
    "twice.vhd": entity("twice", ADD.replace("work.", "2 * work.")),
    "a/keys.vhd": package(1),
}


def test_libraries_are_found_in_any_order(design, value):
    assert value(design(LIBRARIES)) == 3


def test_namesakes_need_the_manifest(design, value, steps):
    files = LIBRARIES | {"b/keys.vhd": package(20)}
    with pytest.raises(RequestError, match=r"core\.vhd:1: beta\.keys may be in a/keys\.vhd or b/"):
        without_vhdl(steps, design(files))
    keys = 'libraries = { Alpha = ["add.vhd", "a/keys.vhd"], beta = ["b/keys.vhd", "twice.vhd"] }'
    assert value(design(files, keys)) == 41


def test_a_configuration_may_be_the_top_of_older_vhdl(design, value):
    core = entity(
        "core",
        "u : part port map (clk, rst, x, default); y <= default + n when x = 1 else x;",
        "signal default : std_logic_vector(31 downto 0); component part port (clk, rst : in "
        "std_logic; x : in std_logic_vector(31 downto 0); y : out std_logic_vector(31 downto 0));"
        "end component;",
        generics="n : integer := 0",
        context="use ieee.std_logic_unsigned.all;",
    )
    rest = entity("other", "y <= x;") + (
        "architecture inverse of other is begin y <= not x; end;"
        "configuration chosen of core is for rtl "
        "for u : part use entity work.other(rtl); end for; end for; end;"
    )
    rtl = design({"core.vhd": core, "rest.vhd": rest}, "parameters = { n = 41 }", top="Chosen")
    assert value(rtl, 1) == 42


ROM = """
  impure function load(name : string) return std_logic_vector is
    file f : text;
    variable status : file_open_status;
    variable l : line;
    variable v : std_logic_vector(7 downto 0);
  begin
    file_open(status, f, name, read_mode); readline(f, l); hread(l, v); file_close(f);
    return v;
  end;
  constant high : std_logic_vector(15 downto 0) := load(first) & load(folder & "last.hex");
"""


def test_tables_travel_with_the_design_and_are_in_its_fingerprint(design, value, steps, tmp_path):
    body = """
      y(31 downto 16) <= high;
      g : for i in 0 to 1 generate
        signal rom : std_logic_vector(7 downto 0) :=
          load("C:\\work\\rom" & integer'image(i) & ".hex");
      begin
        y(8 * i + 7 downto 8 * i) <= rom;
      end generate;"""
    generics = 'first : string := "../tables/first.hex"; folder : string := "tables/"'
    files = {
        "rtl/core.vhd": entity("core", body, ROM, generics, "use std.textio.all;"),
        **{"tables/first.hex": "12\r\n", "tables/last.hex": "34", "rom0.hex": "78\n"},
    }
    with pytest.raises(
        DesignError, match=r"rtl/core\.vhd:8: cannot find the file C:.work.rom1\.hex"
    ):
        without_vhdl(steps, design(files))
    before = design(files | {"rtl/rom1.hex": "56\n"})
    after = design(files | {"rtl/rom1.hex": "ab\n"})
    shutil.rmtree(tmp_path / "tables")
    assert value(type(before).model_validate_json(before.model_dump_json())) == 0x12345678
    assert value(after) == 0x1234AB78


MIXED_VHDL = f"""{IEEE}
package kinds is
  type mode_t is (plain, inverse);
  subtype byte_t is unsigned(7 downto 0);
end package;
{IEEE} use work.kinds.all;
entity Part is
  generic (
    Width, bias : integer := 4;
    mask : std_logic_vector(Width - 1 downto 0) := (others => '0');
    salt : byte_t := x"00";
    twice : boolean := false;
    name : string := "ab";
    scale : real := 1.0;
    lsb : std_logic := '0';
    mode : mode_t := plain);
  port (Q : out std_logic_vector(Width - 1 downto 0); D : in std_logic_vector(Width - 1 downto 0));
end entity;
architecture rtl of part is
  component ADDER
    generic (bits, amount : integer; label_text : string := "yes"; gain : real := 2.5);
    port (a : in std_logic_vector(bits - 1 downto 0); s : out std_logic_vector(bits - 1 downto 0));
  end component;
  constant sum : integer := bias + to_integer(salt) + 16 * boolean'pos(twice) + name'length
    + integer(scale * 2.0) + std_logic'pos(lsb) + 32 * mode_t'pos(mode);
begin
  u : adder generic map (bits => width, amount => sum) port map (a => d xor mask, s => q);
end architecture;
"""
MIXED_VERILOG = """
module Adder #(parameter Bits = 1, Amount = 0, Label_Text = "no", parameter real Gain = 0)
  (input [Bits-1:0] A, output [Bits-1:0] S);
  assign S = Label_Text == "yes" && Gain == 2.5 ? A + Amount / 2 : 0;
endmodule
module core #(parameter W = 2) (input clk, rst, input [31:0] x, output [31:0] y);
  wire [11:0] d = x[11:0];
  part plain (y[3:0], x[3:0]);
  PART #(.width(3 * W), .BIAS(-30), .mask(5), .salt(2'd2), .twice(1), .name("hello"), .scale(1.5),
         .lsb(1'b1), .mode("inverse")) all (.d, .q(y[15:4]));
  for (genvar i = 0; i < 2; i++) begin : g
    Part #(8, -28 + 100 * i) u (.Q(y[16 + 8 * i +: 8]), .D(8'd0));
  end
  if (W == 0) Part #(.Width(-1)) dead (.Q(), .D(0));
endmodule
"""


def test_generics_and_parameters_cross_the_languages(design, value):
    files = {"core.sv": MIXED_VERILOG, "part.vhd": MIXED_VHDL}
    rtl = design(files, "parameters = { W = 4 }")
    # The defaults other than the bias add 2 + 2 + 2.
    plain, low, high = (4 + 6) // 2, -22 // 2 % 256, 78 // 2
    everything = 5 + int((-30 + 2 + 16 + 5 + 3 + 3 + 32) / 2)
    assert value(rtl) == high << 24 | low << 16 | everything << 4 | plain


def test_vhdl_may_instantiate_verilog_as_an_entity(design, value):
    body = """
      low : entity work.shifter generic map (n => 16, by => 4) port map (
        d => x(15 downto 0), en => x(0), q => y(15 downto 0), spare => open);
      high : entity work.shifter generic map (16) port map (x(15 downto 0), '1', y(31 downto 16));
    """
    verilog = """module Shifter #(parameter N = 8, By = 1) (D, En, Q, Spare);
      input [N-1:0] D; input En; output [N-1:0] Q; output [1:0] Spare;
      assign Q = En ? D << By : D, Spare = 0;
    endmodule"""
    assert value(design({"core.vhd": entity("core", body), "shifter.v": verilog}), 3) == 0x00060030


def test_a_value_too_wide_for_its_generic_is_refused(design, steps):
    files = {"core.sv": MIXED_VERILOG.replace("2'd2", "256"), "part.vhd": MIXED_VHDL}
    with pytest.raises(DesignError, match=r"core\.sv:10: the value of salt has more bits"):
        without_vhdl(steps, design(files))


def test_a_memory_past_the_limit_is_refused(design, steps):
    ram = "type t is array (0 to 8191) of std_logic_vector(31 downto 0); signal ram : t;"
    body = "ram(to_integer(unsigned(x(12 downto 0)))) <= x when rising_edge(clk); y <= ram(0);"
    with pytest.raises(DesignError, match=r"200,000 bits in one memory \(core\.vhd:1"):
        without_vhdl(steps, design({"core.vhd": entity("core", body, ram)}))


def test_a_component_without_an_entity_stays_an_instance(design, steps):
    cell = "component lib__inv_1 port (A : in std_logic; Y : out std_logic); end component;"
    text = entity("core", "u : lib__inv_1 port map (x(3), y(0));", cell)
    converted = without_vhdl(steps, design({"core.vhd": text})).sources[0].text
    assert "lib__inv_1u(.A(x[3]),.Y(u_Y));" in re.sub(r"[\\ ]", "", converted)
