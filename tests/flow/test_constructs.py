"""Ordinary Verilog means the same in simulation and in synthesis, and what its author meant."""

import re
import shutil

import pytest

from aebench.catalog.design import load_design
from aebench.engine.steps import Steps
from aebench.engine.workspace import Workspace
from aebench.locations import cache_root
from aebench.rtl.elaboration import ELABORATED, elaborate
from aebench.rtl.yosys import run_yosys
from aebench.simulation.verification import verify
from support import FIXTURES, run_tool

FOLDER = FIXTURES / "constructs"
FILES = sorted(file.name for file in FOLDER.glob("*.*v"))
NAMES = [
    name
    for file in FILES
    for name in re.findall(
        r"(?m)^module (\w+).*(?:`WIRE|`REG|want, y|`PORTS)", (FOLDER / file).read_text()
    )
]
WIDE = f"[{8 * len(NAMES) - 1}:0]"
TOP = "\n".join(
    [
        f"module all (input clk, rst_n, input [7:0] a, b, output {WIDE} y, want);",
        *(
            f"  {name} u{at} (.*, .y(y[{8 * at}+:8]), .want(want[{8 * at}+:8]));"
            for at, name in enumerate(NAMES)
        ),
        "endmodule\n",
    ]
)


# From some cycles after the reset, a construct with a wrong value spoils the toy cipher's output.
WATCH = f"""logic [15:0] noise; logic [2:0] age; logic spoilt; logic {WIDE} y, want;
  all u (clk_i, rst_ni, noise[7:0], noise[15:8], y, want);
  always_ff @(posedge clk_i or negedge rst_ni)
    if (!rst_ni) {{noise, age, spoilt}} <= 0;
    else begin
      noise <= noise * 16'd25173 + 16'd13849;
      age <= age + 3'(age < 7);
      spoilt <= spoilt || (age == 7 && y != want);
    end
  assign out_data_o = spoilt ? 0 :"""


def with_constructs(folder, text):
    shutil.copytree(FOLDER, folder, dirs_exist_ok=True)
    (folder / "all.sv").write_text(TOP)
    sources = [*FILES, "all.sv", "toy_cipher.sv"]
    text = re.sub(r"sources = .*", f"sources = {sources}\nverilog_standard = 2005", text)
    (folder / "design.toml").write_text(text)
    return folder / "design.toml"


@pytest.fixture(scope="module")
def elaborated(tmp_path_factory, tools):
    folder = shutil.copytree(FIXTURES / "toy_cipher", tmp_path_factory.mktemp("all") / "core")
    top = 'top = "all"\nclock = "clk"\nreset = "rst_n"'
    text = re.sub(r"top = .*", top, (folder / "design.toml").read_text())
    rtl = load_design(str(with_constructs(folder, text))).rtl
    return elaborate(Steps(cache_root() / "steps", tools), rtl)


def test_each_construct_is_synthesised_to_its_value(elaborated, tools, tmp_path):
    work = Workspace(tmp_path, tools)
    commands = [f"read_rtlil {elaborated.file(ELABORATED).path}", "memory_collect", "memory_map"]
    commands += ["bwmuxmap", "bmuxmap", "pmuxtree", "opt_clean -purge"]
    run_yosys(work, "verilog", [*commands, "write_verilog -noattr all.v"])
    bench = FIXTURES / "constructs_bench.sv"
    run_tool(["iverilog", "-g2012", f"-Pbench.N={len(NAMES)}", "-o", "b", bench, "all.v"], tmp_path)
    printed = run_tool(["vvp", "b"], tmp_path)
    assert not {NAMES[int(at)] for at in re.findall(r"wrong at (\d+)", printed)}
    assert f"compared {300 * len(NAMES)}" in printed


def test_each_construct_is_simulated_with_its_value(toy, steps):
    manifest = toy("toy_cipher", ("assign out_data_o =", WATCH))
    design = load_design(str(with_constructs(manifest.parent, manifest.read_text())))
    assert verify(steps, design, 1).verdict.vectors == len(design.kat.vectors)


def test_no_construct_makes_a_latch_or_a_test_for_x(elaborated):
    text = elaborated.file(ELABORATED).path.read_text()
    assert not re.search(r"cell \$dlatch|cell \$eqx.*\n( +[pc].*\n)*? +connect .B 1'x", text)


@pytest.mark.parametrize(
    ("note", "file", "line"),
    [
        ("an initial block waits", "inert.sv", "initial forever"),
        (r"\$time makes no hardware", "inert.sv", "last <= $time"),
        ("passing is defined more than once", "inert.sv", "assign o = i;"),
        ("a sensitivity list lacks b", "choices.sv", "always @(a) y"),
        ("tri-state drivers", "choices.sv", "bufif1 drive"),
        ("y is assigned with both", "registers.sv", "y = 0; else y <="),
        ("inputs without a connection are tied to 0: more, last", "structure.sv", "by_name"),
        ("these signals have bits that nothing drives.*entries", "tables.sv", "entries[0:7]"),
    ],
)
def test_a_doubtful_construct_gets_a_note_with_its_line(note, file, line, elaborated):
    text = (FOLDER / file).read_text()
    number = text.count("\n", 0, text.index(line)) + 1
    assert any(re.match(rf"{note}.*{file}:{number}\b", each) for each in elaborated.value.notes)
