"""What a record says of its PDK: the corners, and a hash of the values that act."""

import shutil

import klayout.db
import pytest

from aebench.cli.setup import _library
from aebench.engine.steps import File
from aebench.targets.asic import substance
from aebench.targets.asic.netlist.corner import read_corner
from aebench.targets.asic.pdk import Pdk
from aebench.targets.registry import load_technology
from support import FIXTURES, TINY_PDK, aebench, bench_tiny

TINY = load_technology(str(TINY_PDK / "tiny.toml"))
LAID_OUT = TINY.model_copy(update={"layout": load_technology("sky130hd").layout})
CELLS = "libs.ref/sky130_fd_sc_hd"
LAYOUT_FILES = {
    "libs.tech/openlane/config.tcl": "# Rails.\nset ::env(WIDTH) 0.48 ;# In um.\n",
    "libs.tech/openlane/rules.openrcx.nom": "# Fitted.\nLayerCount 6\n",
    "libs.tech/openlane/README.md": "Settings.\n",
    "libs.tech/magic/a.tech": "# Status.\nversion\n version 1.0.1\nend\nwidth m1 140\n",
    f"{CELLS}/spice/cells.spice": "* Licence.\nX0 a b nfet\n+ w=650000u\n",
    "libs.tech/klayout/tech/unknown.bin": "bytes",
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("AEBENCH_CACHE", str(tmp_path / "cache"))
    folder = shutil.copytree(TINY_PDK / "tiny", tmp_path / "tiny")
    for name, text in LAYOUT_FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def hashes(folder, layout=True):
    """That of the record, and that on which steps are keyed."""
    pdk = Pdk(LAID_OUT, folder.parent)
    return substance.substance_sha256(pdk, layout), pdk.digest(layout)


def change(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


@pytest.mark.parametrize(
    ("name", "old", "new", "acts"),
    [
        ("tiny.lib", "A made-up library", "Another; 2", False),
        ("tiny.lib", "delay_model", 'date : "1 /* 2";\nrevision : 1.5;\ndelay_model', False),
        ("tiny.lib", '"0.02, 5.02", "0.12', '"2e-2,5.0200", \\\n "0.12', False),
        ("tiny.lib", "cell (INV)", 'cell("INV")', False),
        ("tiny.lib", "\n", "\r\n\t", False),
        ("tiny.lib", '"0.02, 5.02", "0.12', '"0.02, 5.0200001", "0.12', True),
        ("tiny.lib", '"0.02, 5.02", "0.12', '"-0.02, 5.02", "0.12', True),
        ("tiny.lib", '"!A"', '"A"', True),
        ("tiny.lib", "BUF4", "BUF04", True),
        ("tiny.lef", "The outlines", "Shapes", False),
        ("tiny.lef", "SIZE 3 BY 1 ;", "SIZE  3.000\nBY 1 ; # Small.\n", False),
        ("tiny.lef", "SIZE 3 BY 1", "SIZE 3.5 BY 1", True),
        ("libs.tech/openlane/config.tcl", "Rails", "Power", False),
        ("libs.tech/openlane/config.tcl", "In um", "", False),
        ("libs.tech/openlane/config.tcl", "0.48", "0.5", True),
        ("libs.tech/openlane/rules.openrcx.nom", "Fitted", "Guessed", False),
        ("libs.tech/openlane/rules.openrcx.nom", "6", "5", True),
        ("libs.tech/openlane/README.md", "Settings", "Notes", False),
        ("libs.tech/magic/a.tech", "1.0.1", "1.0.2", False),
        ("libs.tech/magic/a.tech", "140", "150", True),
        (f"{CELLS}/spice/cells.spice", "\n+", "", False),
        (f"{CELLS}/spice/cells.spice", "Licence", "Terms", False),
        (f"{CELLS}/spice/cells.spice", "650", "420", True),
        ("libs.tech/klayout/tech/unknown.bin", "bytes", "bytes ", True),
    ],
)
def test_only_values_change_the_hash_but_any_byte_changes_the_steps(name, old, new, acts, folder):
    values, of_bytes = hashes(folder)
    for_synth = hashes(folder, layout=False)[0]
    change(folder / name, old, new)
    assert (hashes(folder)[0] != values) == acts
    assert hashes(folder)[1] != of_bytes
    assert (hashes(folder, layout=False)[0] != for_synth) == (acts and name.startswith("tiny"))


def test_a_gds_counts_without_its_time_stamps(folder):
    def written(width, stamps):
        layout, options = klayout.db.Layout(), klayout.db.SaveLayoutOptions()
        layout.create_cell("inv").shapes(layout.layer(68, 20)).insert(klayout.db.Box(width, 10))
        options.gds2_write_timestamps = stamps
        (folder / CELLS / "gds").mkdir(exist_ok=True)
        layout.write(str(folder / CELLS / "gds/cells.gds"), options)
        return hashes(folder)

    plain, stamped, wider = written(10, False), written(10, True), written(12, False)
    assert plain[1] != stamped[1]
    assert plain[0] == stamped[0] != wider[0]


def test_the_values_are_read_once(folder, monkeypatch):
    first = hashes(folder)
    monkeypatch.setattr(substance, "read_text", pytest.fail)
    assert hashes(folder) == first


def test_doctor_tells_whether_the_pdk_is_that_of_the_published_records(folder, monkeypatch):
    def record(sha256, probes):
        origin = type("Origin", (), {"pdk_sha256": sha256, "probes": probes})
        return type("Record", (), {"tech": tech, "stage": "synth", "provenance": origin})

    monkeypatch.setenv("PDK_ROOT", str(folder.parent))
    tech = str(TINY_PDK / "tiny.toml")
    published = [record(hashes(folder, layout=False)[0], {}), record("of schema 1", None)]
    change(folder / "tiny.lib", "A made-up", "One made-up")
    assert "synth: the same in substance" in _library(tech, published)
    assert "1 published records are too old" in _library(tech, published)
    change(folder / "tiny.lib", "area : 3;", "area : 2;")
    assert "synth: differs in substance from the PDK of 1 of 1" in _library(tech, published)


@pytest.mark.parametrize(
    ("attributes", "named"),
    [
        (
            "nom_voltage : 1.8; nom_temperature : 25; default_operating_conditions : hot;"
            "operating_conditions (cold) { voltage : 2; temperature : -40; }"
            "operating_conditions (hot) { voltage : 1.6; temperature : 100; }",
            "hot (1.6 V, 100 °C)",
        ),
        ('voltage_unit : "1mV"; nom_voltage : 900; nom_temperature : 0;', "cells (0.9 V, 0 °C)"),
        ("delay_model : table_lookup;", "cells"),
    ],
)
def test_a_corner_is_named_from_its_liberty_file(attributes, named, steps, tmp_path):
    (tmp_path / "cells.lib").write_text(f"library (cells) {{ {attributes} }}\n")
    assert str(read_corner(steps, File.at(tmp_path / "cells.lib")).value) == named


def test_the_terminal_and_the_report_name_the_corner(tmp_path):
    assert "typical (2 V, 25 °C)" in bench_tiny(FIXTURES / "toy_cipher", cwd=tmp_path).stdout
    assert aebench("report", "runs", "--out", "report", cwd=tmp_path).returncode == 0
    (methods,) = tmp_path.glob("report/*/methods.txt")
    assert "are for the corner typical (2 V, 25 °C)." in methods.read_text()
