"""The GitHub workflows."""

import shutil
import subprocess

import pytest

from support import ROOT


@pytest.mark.skipif(not shutil.which("actionlint"), reason="no actionlint")
def test_actionlint_accepts_them():
    files = sorted(ROOT.glob(".github/*/*.yml"))
    assert files
    result = subprocess.run(["actionlint", *files], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout
