"""What the names and paths in a command or a study mean."""

import shutil

import pytest

from aebench.catalog.design import BUILT_IN, load_design
from aebench.catalog.lookup import locate, unambiguous_design
from aebench.catalog.study import load_study, unambiguous_study
from aebench.cli.studies import design_names
from aebench.errors import RequestError
from aebench.locations import CONFIGS
from support import aebench


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def advice(message):
    """The two requests that a refusal offers."""
    return [line.partition(", write ")[2] for line in message.splitlines()[1:]]


@pytest.mark.parametrize("variant", ["", "@unroll2"])
def test_a_name_of_two_designs_is_refused_with_a_way_to_name_each(variant, toy):
    manifest = toy("toy_cipher", folder="aes-128")
    manifest.write_text(manifest.read_text() + "[variants.unroll2]\n")
    with pytest.raises(RequestError, match="both a built-in design and your aes-128/") as refusal:
        unambiguous_design(f"aes-128{variant}")
    designs = [load_design(unambiguous_design(name)) for name in advice(refusal.value.message)]
    assert [(design.name, design.built_in) for design in designs] == [
        (f"toy-cipher{variant}", False),
        (f"aes-128{variant}", True),
    ]


@pytest.mark.parametrize(
    "arguments",
    [
        ["verify", "present-80"],
        ["bench", "present-80"],
        ["bench", "--study", "cloc"],
        ["bench", "aes-128", "--tech", "nangate45"],
        ["report", ".", "--study", "cloc"],
    ],
)
def test_commands_refuse_a_name_with_two_meanings(arguments, toy, tmp_path):
    toy("toy_cipher", folder="present-80")
    (tmp_path / "cloc.toml").write_text('designs = ["aes-128"]')
    (tmp_path / "nangate45").write_text("")
    result = aebench(*arguments, cwd=tmp_path)
    assert (result.returncode, "is both a built-in" in result.stderr) == (2, True), result.stderr


def test_the_default_technology_is_the_built_in_one(tmp_path):
    (tmp_path / "sky130hd.toml").write_text("")
    assert "no design named" in aebench("bench", "nothing", cwd=tmp_path).stderr


def test_a_name_with_one_meaning_is_taken(tmp_path, monkeypatch):
    (tmp_path / "present-80").mkdir()
    shutil.copy(CONFIGS / "studies" / "cloc.toml", tmp_path)
    assert (unambiguous_design("present-80"), unambiguous_study("cloc")) == ("present-80", "cloc")
    monkeypatch.chdir(locate("minalpher")[0].parents[1])
    assert locate(unambiguous_design("minalpher"))[0].is_relative_to(BUILT_IN)


@pytest.mark.parametrize("own", [None, "Key = nonsense"])
def test_known_answers_that_are_replaced_are_not_read(own, toy, tmp_path):
    manifest = toy("toy_cipher")
    good = manifest.with_name("kat.txt").rename(tmp_path / "good.txt")
    if own:
        manifest.with_name("kat.txt").write_text(own)
    assert load_design(str(manifest), good).kat.file == "good.txt"


def test_a_studys_paths_start_at_its_file(toy, tmp_path):
    toy("toy_aead", folder="studies/core")
    toy("toy_cipher", folder="core")
    (tmp_path / "studies" / "s.toml").write_text(
        'designs = ["core", "core/design.toml@two-pass", "../core/design.toml", "aes-128"]'
    )
    study = load_study("studies/s.toml")
    names = ["toy-aead", "toy-aead@two-pass", "toy-cipher", "aes-128"]
    assert [load_design(request).name for request in study.designs] == names
    assert design_names(study) == names


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('designs = ["core"]', "s.toml:1: there is no manifest at studies/core. A study's paths"),
        ('designs = ["present-80"]', "s.toml:1: present-80 is both"),
        *(
            (f'designs = ["aes-128"]\nclocks_mhz = [50, {clock}]', "s.toml:2: clocks_mhz is in MHz")
            for clock in ("50e6", "inf", "nan", "0", "-1", "1e-9")
        ),
    ],
)
def test_a_fault_in_a_study_is_named(line, message, toy, tmp_path):
    toy("toy_cipher")
    toy("toy_cipher", folder="studies/present-80")
    (tmp_path / "studies" / "s.toml").write_text(line)
    with pytest.raises(RequestError, match=message):
        load_study("studies/s.toml")
