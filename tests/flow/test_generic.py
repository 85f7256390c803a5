"""The generic library: its model, its figures, and when `bench` falls back on it."""

import json
import socket

import pytest
from scripts import generic_library

from aebench.engine.steps import File
from aebench.locations import cache_root
from aebench.record import read_record
from aebench.targets.asic.netlist.library import read_library
from aebench.targets.asic.netlist.netlist import read_netlist
from aebench.targets.asic.pdk import find_pdk
from aebench.targets.asic.timing.constraints import Constraints
from aebench.targets.asic.timing.paths import measure_timing
from aebench.targets.asic.timing.sta import Subject
from aebench.targets.registry import load_technology
from support import FIXTURES, aebench

TOY = FIXTURES / "toy_cipher"
GENERIC = find_pdk(load_technology("generic"))


@pytest.fixture
def offline(tools, tmp_path):
    """An environment with the tools and the steps so far, but no PDK and no way to get one."""
    (tmp_path / "cache").mkdir()
    for name in ("tools", "steps"):
        (cache_root() / name).mkdir(exist_ok=True)
        (tmp_path / "cache" / name).symlink_to(cache_root() / name)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        yield {
            "PDK_ROOT": None,
            "AEBENCH_CACHE": tmp_path / "cache",
            "CIEL_DATA_SOURCE": f"static-web:http://127.0.0.1:{deaf.getsockname()[1]}",
        }


def test_the_files_are_those_of_the_model():
    for path, text in generic_library.files().items():
        assert path.read_text() == text, "run scripts/generic_library.py"


def test_areas_are_in_gate_equivalents(steps):
    library = read_library(steps, GENERIC)
    areas = {"INV_X1": 2 / 3, "NAND2_X1": 1, "NAND2_X2": 5 / 3, "XOR2_X1": 2, "DFFR_X1": 17 / 3}
    assert library.gate_equivalent_um2 == 1
    assert {name: library.cells[name].area_um2 for name in areas} == pytest.approx(areas, 1e-5)


def test_a_path_has_the_delay_that_the_docs_formulas_give(steps, tmp_path):
    (tmp_path / "ring.v").write_text(
        "module ring (clk); input clk; wire q, n;\n"
        "DFF_X1 f (.CK(clk), .D(n), .Q(q));\nNAND2_X2 g (.A(q), .B(q), .Y(n));\nendmodule\n"
    )
    constraints = Constraints(
        clock_port="clk",
        reset_port="",
        both_edges=False,
        driver="BUF_X2",
        wire_load="per_sink",
        output_load=0,
    )
    netlist = File.at(tmp_path / "ring.v")
    subject = Subject(GENERIC.liberty["typical"], GENERIC.lefs, constraints, "ring", netlist, None)
    output_stage = 1 + 2 * (2 * 4 / 3 + 0.5)
    nand = 2 + (1 + 0.5) / 2 + 0.2 * 2 * output_stage
    expected_ns = 0.01 * (8 + 1 + output_stage + nand + 6)
    assert measure_timing(steps, subject).value.period_ns == pytest.approx(expected_ns, abs=0.002)


def test_flip_flops_with_set_reset_or_neither_need_no_pdk(toy, steps, tmp_path):
    manifest = toy(
        "toy_cipher",
        ("logic done_q;", "logic done_q, idle_q;\n  assign done_q = !idle_q;"),
        ("{left_q, right_q, round_q, done_q} <= '0;", "{round_q, idle_q} <= 1;"),
        (
            "done_q  <= round_q[3] || (done_q && !out_ready_i);",
            "idle_q <= !(round_q[3] || (done_q && !out_ready_i));\n"
            "end end always_ff @(posedge clk_i) begin begin",
        ),
    )
    result = aebench("bench", manifest, "--tech", "generic", cwd=tmp_path, PDK_ROOT="/nowhere")
    assert result.returncode == 0, result.stderr
    file = File.at(tmp_path / "runs/generic/synth/toy-cipher.files/netlist.v")
    kinds = [i.cell.split("_")[0] for i in read_netlist(steps, file, "toy_cipher").value.instances]
    assert [kinds.count(kind) for kind in ("DFF", "DFFR", "DFFS")] == [16, 4, 1]


def test_plain_bench_falls_back_and_its_figures_stay_apart(offline, tmp_path):
    result = aebench("bench", TOY, cwd=tmp_path, **offline)
    assert result.returncode == 0, result.stderr
    assert "set PDK_ROOT to a folder that holds sky130A" in result.stderr
    assert "takes the generic library" in result.stderr
    assert "These figures are generic" in result.stdout
    assert [path.name for path in (tmp_path / "runs").iterdir()] == ["generic"]
    record = read_record(tmp_path / "runs/generic/synth/toy-cipher.json")
    assert (record.tech, record.status) == ("generic", "ok")

    # The same figures as those of a real library, so that only the label can keep them apart.
    record.model_copy(update={"tech": "nangate45"}).write(tmp_path / "real/toy-cipher.json")
    compared = aebench("compare", "real", "runs", cwd=tmp_path)
    assert (compared.returncode, "missing" in compared.stdout) == (1, True)
    picked = json.loads(aebench("pick", "runs", "real", "--json", cwd=tmp_path).stdout)
    assert [row["tech"] for row in picked] == ["nangate45"]
    assert aebench("report", "runs", "real", "--out", "report", cwd=tmp_path).returncode == 0
    for tech, other in (("generic", "nangate45"), ("nangate45", "generic")):
        page = (tmp_path / f"report/{tech}-synth/README.md").read_text()
        assert other not in page.replace(r"generic\_model", "")  # The copy keeps its corner.
        assert ("describes no real process" in page) == (tech == "generic")


@pytest.mark.parametrize(
    "arguments",
    [
        [TOY, "--tech", "sky130hd"],
        [TOY, "--tech", "sky130hd", "--stage", "synth"],
        [TOY, "--stage", "place"],
        [TOY, "--stage", "route"],
        ["--study", "nightly"],
    ],
)
def test_a_request_for_sky130_or_a_layout_never_falls_back(arguments, offline, tmp_path):
    result = aebench("bench", *arguments, cwd=tmp_path, **offline)
    assert result.returncode == 2
    assert "downloading sky130A failed" in result.stderr
    assert not list(tmp_path.glob("runs/*"))
