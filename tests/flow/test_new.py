"""`aebench new`."""

import errno
import os
import shutil
import tomllib

import pytest

from aebench.catalog.design import load_design
from aebench.catalog.drafting.choice import Wishes
from aebench.catalog.drafting.draft import write_draft
from aebench.errors import RequestError
from support import FIXTURES, aebench


def bare(name, folder):
    """A toy's files without its manifest."""
    return shutil.copytree(FIXTURES / name, folder, ignore=shutil.ignore_patterns("design.toml"))


def draft(folder, top=None):
    notes = []
    manifest = write_draft(folder, Wishes(top), notes.append)
    load_design(str(manifest))
    return tomllib.loads(manifest.read_text()), "\n".join(notes)


def test_an_empty_folder_gets_an_example_that_verifies(tmp_path):
    assert aebench("new", "my core", cwd=tmp_path).returncode == 0
    result = aebench("verify", tmp_path / "my core" / "design.toml", cwd=tmp_path)
    assert "xtea: passed, with 6 vectors" in result.stdout, result.stderr
    assert "65 encrypting, 65 decrypting" in result.stdout
    again = aebench("new", "my core", cwd=tmp_path)
    assert (again.returncode, "exists already" in again.stderr) == (2, True)


def test_the_example_overwrites_nothing(tmp_path):
    (tmp_path / "kat.txt").write_text("mine")
    with pytest.raises(RequestError, match=r"would overwrite its kat\.txt"):
        draft(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("room", [0, 2])
def test_a_full_disk_is_named_and_nothing_is_left(room, tmp_path, monkeypatch):
    files = iter(range(room, -1, -1))

    def flush(descriptor):
        if not next(files):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", flush)
        with pytest.raises(RequestError, match=f"cannot write {tmp_path}/new/core/.*No space"):
            draft(tmp_path / "new" / "core")
    assert not list(tmp_path.iterdir())
    assert draft(tmp_path / "new" / "core")[0]["name"] == "xtea"


def test_a_verilog_core_on_the_lwc_api_is_described(tmp_path):
    folder = bare("toy_lwc", tmp_path / "Toy (v2)")
    (folder / "salt.v").write_text("`define SALT 21'h13c6ef\n")
    (folder / "tb.v").write_text("module tb; toy_lwc dut (); endmodule\n")
    assert draft(folder) == (
        {
            "name": "Toy-v2",
            "interface": "lwc",
            "sources": ["salt.v", "toy_lwc.v"],
            "top": "toy_lwc",
            "clock": "clk",
            "reset": "rst",
            "reset_active": "high",
            "include_dirs": ["include"],
            "verilog_standard": "2005",
            "block_bits": 32,
            "model": "model.py:MODEL",
            "kat": "kat/pdi.txt",
        },
        "",
    )


def test_packages_and_submodules_come_first(tmp_path):
    sources = load_design("gcm-present80").rtl.sources
    for index, source in enumerate(reversed(sources)):
        (tmp_path / f"{index:02}_{source.name.rpartition('/')[2]}").write_text(source.text)
    shutil.copy(FIXTURES / "toy_aead" / "plain.txt", tmp_path)
    keys, _ = draft(tmp_path)
    names = [name[3:-3] for name in keys["sources"]]
    assert (keys["top"], keys["interface"], keys["reset_active"]) == ("gcm", "stream", "low")
    assert names.index("sbox_pkg") < names.index("cipher_pkg") < names.index("block_cipher")
    assert {"ghash", "byte_mask", "stream_pkg"} < set(names[:-1])


def test_vhdl_is_ordered_and_a_choice_of_tops_is_left_to_the_user(tmp_path):
    for version in ("v1", "v2"):
        bare("toy_vhdl", tmp_path / version)
    with pytest.raises(RequestError, match=r"--top:\ntoy_vhdl in v1/toy_vhdl\.vhd\ntoy_vhdl in v2"):
        draft(tmp_path)
    keys, _ = draft(tmp_path, "v2/toy_vhdl.vhd")
    assert (keys["sources"], keys["kat"]) == (["v2/toy_round.vhd", "v2/toy_vhdl.vhd"], "v2/kat.txt")


def test_a_xeda_file_is_imported(tmp_path):
    folder = bare("toy_vhdl", tmp_path / "core")
    (folder / "broken.toml").write_text('rtl.sources = ["gone.vhd"]')
    (folder / "xeda.toml").write_text(
        'name = "toy v1"\nlanguage.vhdl.standard = "08"\n'
        '[rtl]\nsources = ["toy_round.vhd", { file = "toy_vhdl.vhd" }]\ntop = "Toy_Vhdl"\n'
        'clock.port = "CLK"\ngenerics = { Turn = 3, Swapped = true }\n'
    )
    keys, notes = draft(folder)
    assert (keys["name"], keys["top"], keys["clock"]) == ("toy-v1", "Toy_Vhdl", "CLK")
    assert keys["parameters"] == {"Turn": 3, "Swapped": True}
    assert load_design(str(folder)).rtl.vhdl_standard == "2008"
    assert "names the source gone.vhd" in notes


def test_a_core_with_ports_of_its_own_is_told_to_get_a_wrapper(tmp_path):
    (tmp_path / "core.v").write_text("module core (input clk, output done); endmodule\n")
    with pytest.raises(RequestError, match="Write a small wrapper"):
        draft(tmp_path)
    assert not (tmp_path / "design.toml").exists()
