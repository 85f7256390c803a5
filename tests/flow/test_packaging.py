"""The wheel holds all that a run needs, and the pins agree."""

import re
import subprocess
import sys
import tomllib
import zipfile

from support import FIXTURES, ROOT, aebench


def test_the_hashed_packages_are_the_versions_that_the_project_requires():
    """Otherwise pip would replace them by unchecked ones."""
    hashed = re.findall(r"^\S+==\S+", (ROOT / "configs/python-pins.txt").read_text(), re.MULTILINE)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    names = {pin.split("==")[0] for pin in hashed}
    assert names == {
        *("klayout", "librelane", "lln-libparse", "pythondata-cpu-picorv32"),
        *("itables", "plotly"),
    }
    assert set(hashed) <= set(project["dependencies"])


def test_the_wheel_works_outside_the_checkout(tmp_path):
    command = [
        sys.executable,
        "-m",
        "build",
        "--wheel",
        "--no-isolation",
        "--outdir",
        tmp_path,
        ROOT,
    ]
    subprocess.run(command, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)

    where = "import aebench.locations as l, aebench_designs as d; print(l.CONFIGS, d.__file__)"
    found = subprocess.check_output(
        [sys.executable, "-c", where], env={"PYTHONPATH": site}, text=True
    )
    assert found.count(str(site)) == 2
    for folder in ("flow", "designs", "analysis"):
        files = (p for p in (ROOT / folder).rglob("*.*") if p.is_file() and p.suffix != ".pyc")
        assert [p for p in files if not (site / p.relative_to(ROOT / folder)).exists()] == []
    published = {path.relative_to(ROOT) for path in ROOT.glob("results/*/*/*.json")}
    assert {p.relative_to(site / "aebench") for p in site.rglob("results/*/*/*.json")} == published
    assert not (site / "aebench/results/report").exists()

    assert aebench("verify", "aes-128", cwd=tmp_path, PYTHONPATH=site).returncode == 0
    generic = FIXTURES / "toy_cipher", "--tech", "generic"
    assert aebench("bench", *generic, cwd=tmp_path, PYTHONPATH=site).returncode == 0
