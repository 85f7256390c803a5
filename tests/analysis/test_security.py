"""Key, nonce and tag sizes and misuse resistance, from the manifests to the tables."""

import csv
import json
from functools import cache

import pytest
from typer.testing import CliRunner

from aebench.catalog.design import built_in, load_design
from aebench.cli import app
from aebench.cli.studies import study_to_report
from aebench.figures import algorithm_of
from aebench.simulation.reference import Reference
from aebench_analysis import read_results
from aebench_analysis.formats import sheet_markdown
from aebench_analysis.reading import read_folder
from aebench_analysis.report.contents import sections
from aebench_analysis.report.files import texts
from aebench_analysis.report.latex_tables import sheet_latex
from support import ROOT
from synthetic import ALGORITHM, write


@cache
def algorithm(name):
    design = load_design(name)
    return algorithm_of(design, Reference(design))


def test_the_built_in_designs_that_resist_misuse():
    """Minalpher is not one: under a repeated nonce it shows equal blocks at any place."""
    resistant = {name.partition("@")[0] for name, m in built_in().items() if m.misuse_resistant}
    two_pass = {"gcm-siv-aes128", "deoxys-ii-128-v13", "deoxys-ii-128-v141"}
    assert resistant == two_pass | {"colm0", "copa-aes128", "poet-aes4", "primates-ape120"}


def test_a_key_of_two_halves_is_recorded_as_such():
    usual = {"key_bits": 80, "nonce_bits": 32, "tag_bits": 64, "misuse_resistant": False}
    assert algorithm("gcm-present80").model_dump() == usual
    joined = algorithm("cbc-hmac-present80-keccak200")
    assert (joined.key_bits, joined.subkey_bits) == (160, 80)


def test_every_published_record_has_the_sizes_of_its_known_answers():
    for path, record in read_folder(ROOT / "results").records.items():
        assert record.algorithm, path
        if record.built_in is not False:
            assert record.algorithm == algorithm(record.design), path


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The weaker a core, the smaller. The one that resists misuse is not routed."""
    folder = tmp_path_factory.mktemp("records")
    cores = {
        "short-key": {"key_bits": 80, "nonce_bits": 32, "tag_bits": 64},
        "two-keys": {"key_bits": 160, "subkey_bits": 80},
        "unstated": None,
        "short-tag": {"tag_bits": 64},
        "usual": {},
    }
    for area, (name, sizes) in enumerate(cores.items(), 1):
        stated = None if sizes is None else ALGORITHM | sizes
        write(folder, name, stage="route", area=area, algorithm=stated)
    write(folder, "siv", area=9, algorithm=ALGORITHM | {"misuse_resistant": True})
    return folder


def pick(*arguments):
    return CliRunner().invoke(app, ["pick", *map(str, arguments)])


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--min-key-bits", 80], ["short-key", "two-keys", "short-tag", "usual"]),
        (["--min-key-bits", 81], ["short-tag", "usual"]),
        (["--min-tag-bits", 128], ["two-keys", "usual"]),
        (["--min-key-bits", 128, "--min-tag-bits", 65], ["usual"]),
        (["--misuse-resistant"], ["siv"]),
    ],
)
def test_pick_keeps_to_the_limits(folder, options, expected):
    result = pick(folder, *options, "--top", 9, "--json")
    assert [answer["design"] for answer in json.loads(result.stdout)] == expected
    assert ("do not state key and tag sizes: unstated" in result.stderr) == (expected != ["siv"])


def test_every_answer_of_pick_gives_the_sizes(folder):
    shown = pick(folder).stdout
    assert all(sizes in shown for sizes in ("80/32/64", "80+80/96/128", "unknown"))
    assert "short-key rests on a key of only 80 bits" in shown
    assert "that has a key of at least 128 bits is short-tag." in shown
    first, _, unstated = json.loads(pick(folder, "--json").stdout)
    assert [first[key] for key in ALGORITHM] == [80, 32, 64, False]
    assert [unstated[key] for key in ALGORITHM] == [None] * 4


def test_limits_that_nothing_meets(folder):
    result = pick(folder, "--min-key-bits", 256)
    assert result.exit_code == 1
    assert "No design is known to have a key of at least 256 bits." in result.stdout
    result = pick(folder, "--min-key-bits", 128, "--max-kge", 2, "--stage", "route")
    assert "the best with a key of at least 128 bits is short-tag, 4 kGE" in result.stdout
    assert "above zero" in str(pick(folder, "--min-tag-bits", 0).exception)


def test_every_table_gives_the_sizes(tmp_path):
    resistant = ALGORITHM | {"key_bits": 80, "misuse_resistant": True}
    for tech, stage in [("nangate45", "synth"), ("sky130hd", "synth"), ("sky130hd", "place")]:
        for design in ("aes-128", "aes-128@unroll2", "gcm-aes128"):
            write(tmp_path, design, tech=tech, stage=stage, algorithm=resistant)
    write(tmp_path, "aes-128", clock=50, algorithm=resistant)
    found = sections(read_results(tmp_path), list(map(study_to_report, ("survey", "unrolling"))))
    sheets = [sheet for section in found for sheet in section.sheets]
    assert {"claims", "beside-area-kge", "to-place", "throughput"} <= {s.name for s in sheets}
    for sheet in sheets:
        for text in (sheet_markdown(sheet), sheet_latex(sheet, "label")):
            assert "80/96/128" in text, sheet.caption
            assert "misuse-resistant" in text.lower(), sheet.caption
    row = next(csv.DictReader(texts(found[0])["table.csv"].splitlines()))
    assert [row[key] for key in ALGORITHM] == ["80", "96", "128", "True"]
