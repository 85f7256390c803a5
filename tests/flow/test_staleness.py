"""Edits to a copy of the installation: the records that go stale, and the steps that rerun."""

import json
import re
import shutil
import subprocess
import sys

import pytest

import aebench_analysis
from aebench import Record, read_record
from aebench.catalog.design import BUILT_IN, load_design
from aebench.locations import CONFIGS, PACKAGE
from aebench.probes.registry import PROBES
from aebench.provenance import design_fingerprints, flow_fingerprints, probe_sha256, tools_sha256
from aebench.staleness import stale_reasons
from aebench.targets.registry import load_technology, target_for
from aebench.toolchain.tools import pinned_versions
from support import FIXTURES, TINY_PDK, aebench, environment

TOY = FIXTURES / "toy_cipher"
GCM, GCM_PLACED, GCM_45, OTHER_GCM, SIV, AES, SPONGE = RUNS = [
    "gcm-aes128 sky130hd synth",
    "gcm-aes128 sky130hd place",
    "gcm-aes128 nangate45 synth",
    "gcm-present80 sky130hd synth",
    "gcm-siv-aes128 sky130hd synth",
    "aes-128 sky130hd synth",
    "spongewrap-keccak200 sky130hd route",
]
GCMS = [GCM, GCM_PLACED, GCM_45, OTHER_GCM]
COMMENTS = {"#": (".py", ".tcl", ".toml"), "//": (".sv", ".v", ".svh", ".cpp", ".h", "kat.txt")}
ASK = """
import json, sys
from aebench import Record
from aebench.staleness import stale_reasons
print(json.dumps([stale_reasons(Record(**data)) for data in json.load(sys.stdin)]))
"""


def current_record(design, tech, stage):
    """Without figures, which staleness does not look at."""
    versions = {tool: pinned_versions()[tool] for tool in ("yosys", "openroad")}
    provenance = {
        **design_fingerprints(load_design(design)),
        **flow_fingerprints(target_for(load_technology(tech)), stage),
        "probes": {probe.name: probe_sha256(probe) for probe in PROBES},
        "tools_sha256": tools_sha256("pinned", versions),
    }
    provenance |= {"aebench": "0", "pdk_sha256": "0", "tools_from": "pinned", "tools": versions}
    return Record(
        design=design,
        built_in=True,
        group="",
        interface="",
        tech=tech,
        stage=stage,
        requested_clock_mhz=None,
        seed=1,
        status="failed",
        error="",
        metrics=None,
        checks=None,
        provenance=provenance | {"threads": 2, "seeds": {}, "steps": []},
    )


@pytest.fixture(scope="module")
def records():
    return {run: current_record(*run.split()) for run in RUNS}


class Installation:
    def __init__(self, root, records):
        self.root, self.records = root, records
        shutil.copytree(PACKAGE, root / "aebench")
        shutil.copytree(CONFIGS, root / "aebench/configs", dirs_exist_ok=True)
        shutil.copytree(BUILT_IN, root / "aebench_designs")
        shutil.copytree(*aebench_analysis.__path__, root / "aebench_analysis")

    def edit(self, name, old, new):
        path = self.root / name
        assert re.search(old, path.read_text()), name
        path.write_text(re.sub(old, new, path.read_text(), count=1))

    def add(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def stale(self):
        answer = subprocess.check_output(
            [sys.executable, "-c", ASK],
            input=json.dumps([record.model_dump() for record in self.records.values()]),
            env=environment(PYTHONPATH=self.root),
            text=True,
        )
        return {run: why for run, why in zip(RUNS, json.loads(answer), strict=True) if why}

    def steps_rerun(self, tech=TINY_PDK / "tiny.toml"):
        options = "--tech", tech, "--stage", "synth"
        env = {"PYTHONPATH": self.root, "PDK_ROOT": TINY_PDK}
        result = aebench("bench", TOY, *options, cwd=self.root.parent, **env)
        assert result.returncode == 0, result.stderr
        return re.findall(r"ok +(.*?) +[\d.]+ s$", result.stderr, re.MULTILINE)


@pytest.fixture
def copy(tmp_path, records):
    return Installation(tmp_path / "site", records)


def test_comments_and_messages_mark_nothing_stale_and_rerun_nothing(copy):
    copy.steps_rerun()
    for mark, ends in COMMENTS.items():
        for path in copy.root.rglob("*.*"):
            if path.name.endswith(ends):
                path.write_text(f"{mark} A first remark.\n{path.read_text()}\n{mark} A last.\n")
    copy.edit("aebench/rtl/rules.py", "the RTL has a tri-state port", "a port is tri-state")
    copy.edit("aebench/rtl/elaboration.py", "Elaborate the RTL", "Read the design")
    copy.edit("aebench/pipeline.py", "as they come", "one by one")
    copy.edit("aebench/simulation/cpp/host.cpp", "does not end", "goes on for ever")
    copy.edit("aebench/configs/technologies/sky130hd.toml", 'summary = "', 'summary = "The ')
    copy.edit("aebench_designs/cores/gcm/gcm_aes128/design.toml", "GCM over", "GCM with")
    assert copy.stale() == {}
    assert copy.steps_rerun() == []


NEW_PROBE = """
from aebench.probes.base import Probe
from aebench.section import Section

class Lines(Probe):
    name = "lines"

    def run(self, verified, implementation):
        return Section(metrics={"lines": implementation.netlist.path.read_text().count("\\n")})
"""
NEW_TARGET = """
from aebench.section import Section
from aebench.targets.asic.target import AsicTarget
from aebench.targets.base import Implementation

class Untimed(AsicTarget):
    implementation_type = Implementation

    def implement(self, verified, stage, clock_ns):
        built = super().implement(verified, stage, clock_ns)
        section = Section(metrics={"luts": len(built.cells.instances), "flip_flops": 21})
        return Implementation(built.netlist, built.model, None, None, section)
"""


def test_additions_work_and_mark_nothing_stale(copy):
    cores = copy.root / "aebench_designs/cores"
    shutil.copytree(cores / "gcm/gcm_aes128", cores / "gcm/gcm_again")
    copy.edit(cores / "gcm/gcm_again/design.toml", "gcm-aes128", "gcm-again")
    copy.add("aebench_designs/modes/new/model.py", "ROUNDS = 3\n")
    copy.add("aebench/configs/studies/new.toml", 'designs = ["gcm-again"]\n')
    tiny = (FIXTURES / "tiny_pdk/tiny.toml").read_text()
    copy.add("aebench/configs/technologies/new.toml", f'kind = "untimed"\n{tiny}')
    copy.add("aebench/probes/lines/__init__.py", NEW_PROBE)
    copy.edit(
        "aebench/probes/registry.py", r"\nPROBES(.*\n)", r"\nfrom .lines import Lines\g<0>Lines(),"
    )
    copy.add("aebench/targets/untimed/__init__.py", NEW_TARGET)
    copy.add("aebench/toolchain/shims/untimed_main.py", "ROUNDS = 3\n")
    copy.edit(
        "aebench/targets/registry.py",
        r"\nTARGETS(.*\n)",
        r'\nfrom .untimed import Untimed\g<0>"untimed": Untimed,',
    )
    assert copy.stale() == {}

    copy.steps_rerun("new")
    record = read_record(copy.root.parent / "runs/new/synth/toy-cipher.json")
    assert record.metrics.lines > record.metrics.luts > 100
    assert (record.metrics.fmax_mhz, record.metrics.power_mw) == (None, None)
    assert list(record.provenance.probes) == ["lines", "netlist"]


GCM_MODE = "aebench_designs/modes/gcm"
EDITS = {
    "GCM's RTL": (f"{GCM_MODE}/gcm.sv", " && ", " || ", "RTL", GCMS),
    "GCM's model": (f"{GCM_MODE}/model.py", r"\b16\b(?!.*\"\"\")", "17", "model or plan", GCMS),
    "an imported model": (
        "aebench_designs/primitives/present/model.py",
        r"range\(",
        "range(0 + ",
        "model or plan",
        [OTHER_GCM],
    ),
    "a known answer": (
        "aebench_designs/cores/cipher/aes_128/kat.txt",
        "Key = .",
        "Key = 7",
        "known answers or workloads",
        [AES],
    ),
    "the default plan": ("aebench_designs/plans.py", "= False", "= True", None, RUNS),
    "the optimiser's plan": ("aebench/configs/flow.toml", "passes = ", "passes = 1", None, RUNS),
    "the optimiser's code": (
        "aebench/targets/asic/optimiser/cpp/sizing.h",
        " < ",
        " <= ",
        None,
        RUNS,
    ),
    "a layout setting": (
        "aebench/configs/flow.toml",
        r"density = 0\.",
        "density = 0.1",
        "layout",
        [GCM_PLACED, SPONGE],
    ),
    "a layout script": (
        "aebench/targets/asic/layout/tcl/place.tcl",
        "read_current_odb",
        "read_current_odb; set more 1",
        "layout",
        [GCM_PLACED, SPONGE],
    ),
    "one technology": (
        "aebench/configs/technologies/nangate45.toml",
        "BUF_X2",
        "BUF_X4",
        "settings",
        [GCM_45],
    ),
    "the picture": ("aebench/probes/modules/picture.py", "_DPI = ", "_DPI = 1", None, []),
    "a tool": ("aebench/configs/toolchain.toml", r'(pyosys.*sha256 = ")', r"\g<1>0", "tools", RUNS),
}


@pytest.mark.parametrize("kind", EDITS)
def test_an_edit_marks_the_records_that_it_can_change(kind, copy):
    *edit, reason, expected = EDITS[kind]
    copy.edit(*edit)
    stale = copy.stale()
    assert list(stale) == expected
    assert reason is None or all(reasons == [reason] for reasons in stale.values())


def test_an_edited_probe_reruns_its_own_steps_alone(copy, tmp_path):
    copy.steps_rerun()
    copy.edit("aebench/probes/power/power.tcl", r"\Z", f"set edited {{{tmp_path}}}\n")
    stale = copy.stale()
    assert all("power probe" in stale[run] and "flow" not in stale[run] for run in RUNS)
    rerun = copy.steps_rerun()
    assert rerun
    assert all("power" in title for title in rerun)


def test_only_records_of_built_in_designs_can_be_stale(records):
    record = records[GCM]
    changed = record.provenance.model_copy(update={"rtl_sha256": "other"})
    record = record.model_copy(update={"provenance": changed})
    assert stale_reasons(record) == ("RTL",)
    assert stale_reasons(record.model_copy(update={"built_in": False})) == ()


def test_doctor_counts_the_stale_records(copy, records):
    for run, record in records.items():
        design, tech, stage = run.split()
        record.write(copy.root / f"aebench/results/{tech}/{stage}/{design}.json")
    copy.edit(*EDITS["GCM's RTL"][:3])
    result = aebench("doctor", cwd=copy.root.parent, PYTHONPATH=copy.root)
    assert "7 published records, 4 stale" in result.stdout
    assert "sky130hd/synth/gcm-present80.json: RTL changed" in result.stdout
