"""Ordinary Verilog means the same in simulation and in synthesis, and what its author meant."""

import re
import shutil

import pytest

from aebench.catalog.design import load_design
from aebench.engine.steps import Steps
from aebench.engine.workspace import Workspace
from aebench.locations import cache_root
from aebench.rtl.elaboration import ELABORATED, elaborate
from aebench.rtl.rewriting import REWRITTEN
from aebench.rtl.yosys import run_yosys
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
            f"  {name} {name}_u (.clk, .rst_n, .a, .b, .y(y[{8 * at}+:8]), .want(want[{8 * at}+:8]));"
            for at, name in enumerate(NAMES)
        ),
        "endmodule\n",
    ]
)


@pytest.fixture(scope="module")
def elaborated(tmp_path_factory, tools):
    folder = shutil.copytree(FOLDER, tmp_path_factory.mktemp("constructs"), dirs_exist_ok=True)
    (folder / "all.sv").write_text(TOP)
    (folder / "design.toml").write_text(
        f'name = "all"\ninterface = "cipher"\nsources = {[*FILES, "all.sv"]}\ntop = "all"\n'
        f'clock = "clk"\nreset = "rst_n"\nverilog_standard = 2005\n'
        f'kat = "{FIXTURES / "toy_cipher/kat.txt"}"\n'
    )
    rtl = load_design(str(folder / "design.toml")).rtl
    return elaborate(Steps(cache_root() / "steps", tools), rtl)


def test_each_construct_gives_its_value_as_simulated_and_as_synthesised(
    elaborated, tools, tmp_path
):
    commands = [
        f"read_rtlil {elaborated.file(ELABORATED).path}",
        "memory_collect",
        "memory_map",
        "opt_clean -purge",
        "rename all synthesised",
        "write_verilog -noattr synthesised.v",
    ]
    run_yosys(Workspace(tmp_path, tools), "verilog", commands)
    options = ["--binary", "--timing", "-Wno-fatal", "-Wno-lint", "-Wno-style", "--no-assert"]
    options += ["-Wno-ENUMVALUE", "--x-assign", "unique", "--x-initial", "unique"]
    options += ["+1364-2005ext+v", "-MAKEFLAGS", "OPT_FAST=-O0 OPT_GLOBAL=-O0", f"-GN={len(NAMES)}"]
    files = [elaborated.file(REWRITTEN).path, "synthesised.v", FIXTURES / "constructs_bench.sv"]
    run_tool(["verilator", *options, "--top-module", "bench", "-o", "bench", *files], tmp_path)
    printed = run_tool([tmp_path / "obj_dir/bench", "+verilator+rand+reset+2"], tmp_path)
    wrong = {(side, NAMES[int(at)]) for side, at in re.findall(r"(\w+) differs at (\d+)", printed)}
    assert not wrong
    assert f"compared {2000 * len(NAMES)}" in printed


def test_no_construct_makes_a_latch(elaborated):
    assert "cell $dlatch" not in elaborated.file(ELABORATED).path.read_text()


@pytest.mark.parametrize(
    ("note", "file", "line"),
    [
        ("an initial block waits", "inert.sv", "initial forever"),
        (r"\$time makes no hardware", "inert.sv", "last <= $time"),
        ("passing is defined more than once", "inert.sv", "assign o = i;"),
        ("a sensitivity list lacks b", "choices.sv", "always @(a) y"),
        ("tri-state drivers", "choices.sv", "bufif1"),
        ("y is assigned with both", "registers.sv", "y = 0; else y <="),
        ("inputs without a connection are tied to 0: more, last", "structure.sv", "by_name"),
        ("these signals have bits that nothing drives.*entries", "tables.sv", "entries[0:7]"),
    ],
)
def test_a_doubtful_construct_gets_a_note_with_its_line(note, file, line, elaborated):
    text = (FOLDER / file).read_text()
    number = text.count("\n", 0, text.index(line)) + 1
    assert any(re.match(rf"{note}.*{file}:{number}\b", each) for each in elaborated.value.notes)
