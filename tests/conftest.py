import gc
import os
import shutil

import pytest

from aebench.cli import OBJECTS_PER_COLLECTION
from aebench.engine.steps import Steps
from aebench.locations import cache_root
from aebench.targets.asic.pdk import find_pdk
from aebench.targets.registry import load_technology
from aebench.toolchain.tools import toolchain
from support import FIXTURES

gc.set_threshold(OBJECTS_PER_COLLECTION)


@pytest.fixture(scope="session")
def tools():
    return toolchain()


@pytest.fixture
def steps(tools):
    return Steps(cache_root() / "steps", tools)


@pytest.fixture
def toy(tmp_path):
    """Copies a toy design, with each (old, new) change made in its RTL; returns the manifest."""

    def copy(name, *changes, folder="core"):
        target = shutil.copytree(FIXTURES / name, tmp_path / folder, dirs_exist_ok=True)
        (rtl,) = target.glob(f"{name}.*v*")
        for old, new in changes:
            assert old in rtl.read_text()
            rtl.write_text(rtl.read_text().replace(old, new))
        return target / "design.toml"

    return copy


@pytest.fixture(scope="session")
def sky130(tools):
    """The PDK, for the tests that make a layout."""
    pdk = find_pdk(load_technology("sky130hd"))
    if pdk is None:
        required = os.environ.get("AEBENCH_TEST_LAYOUT") == "required"
        (pytest.fail if required else pytest.skip)("no sky130 PDK")
    return pdk
