"""A user's model or plan may read anything, and no earlier verdict may outlive a change to it."""

import os
import sys

import pytest

from aebench.campaign.parcel import pack, unpacked
from aebench.catalog.code import load_object
from aebench.catalog.design import load_design
from aebench.job import Job
from aebench.targets.registry import load_technology
from support import aebench, bench_tiny

SOURCES = {
    "a module on the path": ("from helper import MASK", "../lib/helper.py", "MASK = {}"),
    "a package beside it": ("from parts.mask import MASK", "parts/mask.py", "MASK = {}"),
    "a file beside it": (
        "MASK = int((Path(__file__).parent / 'data/mask.txt').read_text())",
        "data/mask.txt",
        "{}",
    ),
    "the working folder": ("MASK = int(Path('mask.txt').read_text())", "../mask.txt", "{}"),
}


def with_mask(toy, source):
    """The toy, whose model takes a constant from elsewhere; and a function that sets it."""
    line, name, template = SOURCES[source]
    manifest = toy("toy_cipher")
    model, file = manifest.with_name("model.py"), manifest.parent / name
    assert "0xFF" in model.read_text()
    model.write_text(
        f"from pathlib import Path\n{line}\n{model.read_text().replace('0xFF', 'MASK')}"
    )
    file.parent.mkdir(exist_ok=True)
    file.write_text(template.format(255))
    return manifest, lambda mask: file.write_text(template.format(mask))


@pytest.mark.parametrize("source", SOURCES)
def test_a_change_to_what_the_model_reads_is_seen(source, toy, tmp_path):
    manifest, set_mask = with_mask(toy, source)
    path = os.pathsep.join([str(tmp_path / "lib"), *sys.path])
    assert aebench("verify", manifest, cwd=tmp_path, PYTHONPATH=path).returncode == 0
    set_mask(254)
    result = aebench("verify", manifest, cwd=tmp_path, PYTHONPATH=path)
    assert result.returncode == 1
    assert "failed in the model's encryption" in result.stderr
    assert not list(tmp_path.rglob("__pycache__"))


def test_a_record_is_not_up_to_date_once_its_model_answers_otherwise(toy, tmp_path):
    manifest, set_mask = with_mask(toy, "a file beside it")
    assert bench_tiny(manifest, "--seeds", 2, cwd=tmp_path).returncode == 0
    set_mask(254)
    result = bench_tiny(manifest, "--seeds", 2, "--jobs", 2, cwd=tmp_path)
    assert result.returncode == 1
    assert "up to date" not in result.stderr


def test_a_change_to_what_the_plan_reads_is_seen(toy, tmp_path):
    manifest = toy("toy_aead")
    manifest.write_text('plan = "own.py:plan"\n' + manifest.read_text())
    manifest.with_name("own.py").write_text(
        "import os\nfrom aebench_designs import Plan, default_plan\n"
        "def plan(*given):\n"
        "    return Plan(default_plan(*given).beats[int(os.environ['SKIP']) :])\n"
    )
    statuses = [aebench("verify", manifest, cwd=tmp_path, SKIP=n).returncode for n in (0, 1)]
    assert statuses == [0, 1]


@pytest.mark.parametrize("source", ["a package beside it", "a file beside it"])
def test_a_job_takes_along_what_its_model_reads_and_nothing_else(source, toy):
    manifest, _ = with_mask(toy, source)
    manifest.with_name("private.txt").write_text("not for the cluster")
    design = load_design(str(manifest))
    technology = load_technology("sky130hd")
    parcel = pack(Job(design=design, technology=technology, stage="synth", clock_mhz=None, seed=1))
    assert sorted(parcel.files) == sorted(["model/model.py", f"model/{SOURCES[source][1]}"])
    assert str(manifest.parent) not in parcel.job_json

    manifest.parent.rename(manifest.parent.with_name("gone"))
    with unpacked(parcel) as job:
        fields = design.kat.vectors[0].fields
        assert load_object(job.design.model).encrypt(fields["Key"], fields["In"]) == fields["Out"]
