"""`aebench bench` from end to end, on the tests' own cell library."""

import getpass
import json
import re
import shutil
import socket

import pytest

from aebench import read_record
from aebench.campaign.parcel import pack
from aebench.catalog.design import load_design
from aebench.job import Job
from aebench.targets.asic.context import clock_missed
from aebench.targets.registry import load_technology
from support import FIXTURES, TINY_PDK, aebench, bench_tiny

TOY = FIXTURES / "toy_cipher" / "design.toml"
RECORD = "runs/tiny/synth/toy-cipher.json"


def load(path):
    return json.loads(path.read_text())


def test_the_record_follows_the_method(tmp_path):
    result = bench_tiny(TOY, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    for unit in ("kGE", "MHz", "TAP", "Mbps", "mW", "Mbps/mW"):
        assert unit in result.stdout
    record = load(tmp_path / RECORD)
    identity = [
        record[key] for key in ("schema", "design", "interface", "tech", "stage", "status", "error")
    ]
    assert identity == [2, "toy-cipher", "cipher", "tiny", "synth", "ok", None]

    m, files = record["metrics"], tmp_path / "runs/tiny/synth/toy-cipher.files"
    areas = {
        "INV": 3,
        "BUF": 4,
        "BUF4": 8,
        "NAND2": 4,
        "NOR2": 4,
        "XOR2": 9,
        "DFFR": 24,
        "TIEHI": 3,
    }
    cells = re.findall(r"^  ([A-Z]\w+) ", (files / "netlist.v").read_text(), re.MULTILINE)
    assert m["area_um2"] == sum(areas[cell] for cell in cells)
    assert m["area_kge"] == pytest.approx(m["area_um2"] / 4000)
    assert m["flip_flops"] == 21
    # The toy takes a cycle to load and four to compute; a lone block is offered, then delivered.
    assert (m["block_bits"], m["cycles_per_block"], m["cycles"]["key_setup"]) == (16, 5, 1)
    assert m["cycles"]["operations"][0]["cycles"] == 8 * 5 + 1
    assert m["clock_mhz"] == m["fmax_mhz"]
    assert m["throughput_mbps"] == pytest.approx(16 * m["fmax_mhz"] / 5)
    assert m["tap_ns_kge"] == pytest.approx(1000 / m["fmax_mhz"] * 5 * m["area_kge"])
    assert m["mbps_per_mw"] == pytest.approx(m["throughput_mbps"] / m["power_mw"])
    assert m["power"]["leakage_mw"] == pytest.approx(m["area_um2"] * 100e-6, rel=1e-4)
    kinds = [m["power"][f"{kind}_mw"] for kind in ("clock", "sequential", "combinational")]
    assert sum(kinds) == pytest.approx(m["power_mw"], rel=1e-4)

    checks = record["checks"]
    assert checks["workload_cycles"] == 100 * (1 + 10 * 5 + 1)
    energy_pj = m["power_mw"] * checks["workload_cycles"] * 1000 / m["clock_mhz"]
    assert m["energy_pj_per_bit"] == pytest.approx(energy_pj / (1000 * 16))
    assert checks["netlist_vectors"] == 3
    assert checks["annotated_pins"] == checks["total_pins"] > 0
    assert set(record["provenance"]["tools"]) == {
        "yosys",
        "openroad",
        "verilator",
        "c++",
        "libparse",
    }
    assert {"activity.saif", "constraints.sdc", "paths.txt", "logs"} < {
        p.name for p in files.iterdir()
    }
    typed = read_record(tmp_path / RECORD)
    assert typed.metrics.area_um2 == m["area_um2"]
    assert typed.metrics.model_extra == typed.checks.model_extra == {}  # No key is misspelt.


def test_a_rerun_is_cached_and_a_fresh_run_gives_the_same_figures(tmp_path):
    bench_tiny(TOY, cwd=tmp_path)
    first = (tmp_path / RECORD).read_text()
    lines = [line for line in bench_tiny(TOY, cwd=tmp_path).stderr.splitlines() if " ok " in line]
    assert len(lines) > 10
    assert all(line.endswith("cached") for line in lines)
    assert load(tmp_path / RECORD)["metrics"] == json.loads(first)["metrics"]

    assert "cached" not in bench_tiny(TOY, "--no-cache", cwd=tmp_path).stderr
    assert load(tmp_path / RECORD)["metrics"] == json.loads(first)["metrics"]


def test_a_clock_or_seed_gets_a_record_of_its_own(tmp_path):
    for options in ([], ["--clock", "10"], ["--seed", "7"]):
        assert bench_tiny(TOY, *options, cwd=tmp_path).returncode == 0
    best, slow, seeded = (
        load(tmp_path / RECORD.replace(".json", f"{suffix}.json"))["metrics"]
        for suffix in ("", "+10mhz", "+seed7")
    )
    assert slow["clock_mhz"] == pytest.approx(10)
    assert slow["area_um2"] <= best["area_um2"]
    assert slow["throughput_at_clock_mbps"] == pytest.approx(32)
    assert slow["power_mw"] == pytest.approx(slow["power_10mhz_mw"])
    # Scaling the fast run to 10 MHz foretells the slow one, whose netlist is only a little smaller.
    assert best["power_10mhz_mw"] == pytest.approx(slow["power_mw"], rel=0.15)
    assert seeded["power_mw"] != best["power_mw"]
    assert seeded["power_mw"] == pytest.approx(best["power_mw"], rel=0.05)


def test_asking_for_the_clock_that_was_found_costs_no_area(tmp_path):
    bench_tiny(TOY, cwd=tmp_path)
    best = load(tmp_path / RECORD)["metrics"]
    clock = int(best["fmax_mhz"])
    assert bench_tiny(TOY, "--clock", clock, cwd=tmp_path).returncode == 0
    asked = load(tmp_path / RECORD.replace(".json", f"+{clock}mhz.json"))["metrics"]
    assert asked["fmax_mhz"] >= clock
    assert asked["area_um2"] <= best["area_um2"]


def test_an_impossible_clock_names_the_clock_reached(tmp_path):
    result = bench_tiny(TOY, "--clock", "5000", cwd=tmp_path)
    assert result.returncode == 1
    reached = float(re.search(r"cannot meet 5000 MHz.* reaches ([\d.]+) MHz", result.stderr)[1])
    assert 500 < reached < 2000
    record = load(tmp_path / RECORD.replace(".json", "+5000mhz.json"))
    assert (record["status"], record["metrics"]) == ("failed", None)


def test_the_clock_reached_is_rounded_down():
    assert "reaches 563.3 MHz" in clock_missed(1.7, 1.775, "route").message  # It is 563.38.


BAD_RTL = {
    "syntax": (("logic done_q;", "logic done_q"), r"does not compile\n.*toy_cipher\.sv:19"),
    "loop": (
        ("right_q[7:5]}) ^ key_i", "right_q[7:5]}) ^ key_i ^ mixed"),
        r"combinational loop.*mixed",
    ),
    "second clock": (
        ("posedge clk_i or", "posedge key_valid_i or"),
        r"a second clock: .* \(toy_cipher\.sv:28\) is clocked by key_valid_i",
    ),
    "port": (("in_decrypt_i", "in_direction_i"), "in_decrypt_i is missing"),
    "width": (("[7:0]  key_i", "[8:0]  key_i"), "key_i must be .* 8-bit input, not .* 9-bit"),
}


@pytest.mark.parametrize("kind", BAD_RTL)
def test_bad_rtl_gives_a_failed_record(kind, toy, tmp_path):
    change, message = BAD_RTL[kind]
    (tmp_path / RECORD).parent.mkdir(parents=True)
    (tmp_path / RECORD).write_text('{"status": "ok"}')
    result = bench_tiny(toy("toy_cipher", change), cwd=tmp_path)
    assert result.returncode == 1
    assert re.search(message, result.stderr), result.stderr
    if kind not in ("second clock", "port", "width"):
        assert (tmp_path / re.search(r"log: (.*)", result.stderr)[1]).stat().st_size
    record = read_record(tmp_path / RECORD)
    assert (record.status, record.metrics, record.checks) == ("failed", None, None)
    assert re.search(message, record.error)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gcm-aes-128"], "Did you mean gcm-aes128?"),
        (["aes-128@unrol2"], "Did you mean unroll2?"),
        (["nowhere/design.toml"], "there is no manifest at nowhere/design.toml"),
        ([], "name a design"),
        (["aes-128", "--tech", "sky130"], "Did you mean sky130hd?"),
        (["--study", "servey"], "Did you mean survey?"),
        (["aes-128", "--tech", "nangate45", "--stage", "route"], "only the stage synth"),
        (["aes-128", "--clock", "0"], "--clock is in MHz"),
        (["aes-128", "--clock", "nan"], "--clock is in MHz"),
        (["aes-128", "--stage", "synth", "--stage=place"], "--stage takes one value"),
        ([TOY, TOY.parent], "would share one record"),
        (["aes-128", "--out", "/dev/null/x"], "cannot write to"),
    ],
)
def test_a_wrong_request_has_status_2_and_writes_nothing(arguments, message, tmp_path):
    result = aebench("bench", *arguments, cwd=tmp_path)
    assert result.returncode == 2
    assert message in result.stderr
    assert not list(tmp_path.rglob("*.json"))


def test_awkward_paths_work_and_stay_out_of_the_record(toy, tmp_path):
    awkward = "my [core] $HOME; 'é'"
    manifest = toy("toy_cipher", folder=awkward)
    manifest.with_name("toy_cipher.sv").rename(manifest.with_name("the {rtl}.sv"))
    manifest.write_text(manifest.read_text().replace("toy_cipher.sv", "the {rtl}.sv"))
    pdk = shutil.copytree(TINY_PDK, tmp_path / f"pdk {awkward}")
    result = bench_tiny(manifest, "--out", f"out {awkward}", cwd=tmp_path, PDK_ROOT=pdk)
    assert result.returncode == 0, result.stderr
    text = (tmp_path / f"out {awkward}" / "tiny/synth/toy-cipher.json").read_text()
    assert not re.search(r'[" ]/\w', text)
    assert f'"{socket.gethostname()}"' not in text
    assert f'"{getpass.getuser()}"' not in text


def test_a_job_survives_serialisation():
    job = Job(
        design=load_design(f"{FIXTURES}/toy_aead/design.toml@two-pass"),
        technology=load_technology("sky130hd"),
        stage="route",
        clock_mhz=None,
        seed=1,
    )
    assert Job.model_validate_json(job.model_dump_json()) == job
    text = pack(job).job_json
    assert "endmodule" in text
    assert str(FIXTURES) not in text
