"""The tutorial's commands, as a reader would paste them."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from aebench import read_record
from support import ROOT, environment


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="no pdflatex")
def test_the_tutorial_leads_from_rtl_to_a_layout_a_paper_and_a_gate(sky130, tmp_path):
    page = (ROOT / "docs/tutorial.md").read_text("utf-8")
    script = "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    result = subprocess.run(
        ["bash", "-e", "-c", script],
        cwd=tmp_path,
        env=environment(PATH=path),
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode == 0, result.stdout[-2000:] + result.stderr[-2000:]

    checks = read_record(tmp_path / "runs/sky130hd/route/xtea.json").checks
    assert (checks.equivalence, checks.lvs, checks.drc_errors) == ("proved", "passed", 0)
    table = (tmp_path / "runs/report/sky130hd-synth/table.md").read_text("utf-8")
    assert all(name in table for name in ("xtea", "present-80", "clefia-128", "aes-128"))
    assert (tmp_path / "paper.pdf").read_bytes().startswith(b"%PDF")
    assert "Overfull" not in (tmp_path / "paper.log").read_text("latin-1")
    assert re.search(r"xtea.*\bok\b", result.stdout.rpartition("record:")[2])
