"""A failure names the registers that count on an initial value."""

import re

import pytest

from aebench.catalog.design import load_design
from aebench.rtl.elaboration import elaborate
from aebench.rtl.vhdl import without_vhdl

VERILOG = """module part (input clk, rst, a, output [7:0] y);
  reg [2:0] count = 0;
  reg held = 1;
  reg cleared = 0, later = 0, at_once = 0, plain;
  always @(posedge clk) begin
    if (rst) cleared <= 0;
    else {cleared, held} <= {a, !held};
    {count, later, plain} <= {count + 3'(a), cleared, plain ^ a};
  end
  always @(posedge clk, posedge rst) if (rst) at_once <= 0; else at_once <= a;
  assign y = {count, held, cleared, later, at_once, plain};
endmodule
"""
VHDL = """library ieee; use ieee.numeric_std.all; use ieee.std_logic_1164.all;
entity part is port (clk, rst, a : in std_logic; y : out unsigned(7 downto 0)); end;
architecture rtl of part is
  signal count : unsigned(5 downto 0) := (others => '0');
  signal held : std_logic := '1';
  signal cleared : std_logic := '0';
begin
  process (clk) begin
    if rising_edge(clk) then
      count <= count + 1;
      if rst = '1' then cleared <= '0'; else cleared <= a; held <= not held; end if;
    end if;
  end process;
  y <= count & held & cleared;
end;
"""
TOP = """module top (input clk_i, rst_ni, a, output [7:0] y);
  part u (.clk(clk_i), .rst(!rst_ni), .a, .y);
endmodule
"""


@pytest.mark.parametrize(
    ("file", "text", "keys", "lines"),
    [
        ("part.v", VERILOG, "", (3, 2)),
        ("part.v", VERILOG, 'keep = ["part"]', (3, 2)),
        ("part.vhd", VHDL, "", (5, 4)),
    ],
    ids=["verilog", "kept", "vhdl"],
)
def test_only_those_that_the_reset_misses_are_named(file, text, keys, lines, toy, steps):
    manifest = toy("toy_cipher")
    manifest.with_name(file).write_text(text)
    manifest.with_name("top.sv").write_text(TOP)
    manifest.write_text(
        f'name = "t"\ninterface = "cipher"\nkat = "kat.txt"\ntop = "top"\n'
        f'sources = ["{file}", "top.sv"]\n{keys}'
    )
    found = elaborate(steps, without_vhdl(steps, load_design(str(manifest)).rtl)).value
    named = re.findall(r"(?m)^  u\.(?:\S*\.)?(\w+) \((.*)\)", found.never_reset)
    assert named == [("held", f"{file}:{lines[0]}"), ("count", f"{file}:{lines[1]}")]
