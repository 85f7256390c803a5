"""Properties of the readers of manifests and known answers, on seeded random files."""

import json
import shutil
import tomllib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from aebench.catalog.design import Design, load_design
from aebench.catalog.kat import read_known_answers
from aebench.catalog.manifest import Manifest, read_manifest, usual_level
from aebench.engine.fingerprint import fingerprint
from aebench.errors import RequestError
from support import FIXTURES

FIELDS = ("Key", "Nonce", "PT", "AD", "CT")
TOY = FIXTURES / "toy_lwc"

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
randoms = st.randoms(use_true_random=True)
records = st.lists(
    st.fixed_dictionaries(dict.fromkeys(FIELDS, st.binary(max_size=6))), min_size=1, max_size=4
)


def saved(lines, random, any_case):
    """`NAME = VALUE` lines as some editor and some typist leave them."""

    def space():
        return random.choice(["", " ", "  ", "\t"])

    out = []
    for line in lines:
        out += random.choices(["", space(), "# Schlüssel = 00"], k=random.randrange(3))
        line = random.choice([str, str.lower, str.upper])(line) if any_case else line
        line = line.replace(" = ", f"{space()}={space()}", 1)
        out.append(space() + line + space() + random.choice(["", "# note"]))
    end = random.choice(["\n", "\r\n", "\r"])
    text = end.join(out) + random.choice(["", end])
    return text.encode(random.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


def lines_of(vectors):
    return [
        line
        for count, vector in enumerate(vectors, 1)
        for line in (f"Count = {count}", *(f"{n} = {v.hex()}" for n, v in vector.items()))
    ]


def damaged(text, random):
    start = random.randrange(len(text))
    patch = "".join(random.choices("\n\0 =\"'[]{}#.,-0179AFDé\\", k=random.randrange(4)))
    return text[:start] + patch + text[start + random.choice([0, 1, 2, 9, 40]) :]


@seeded
@given(records, randoms)
def test_known_answers_survive_any_way_of_saving(tmp_path, vectors, random):
    (tmp_path / "kat.txt").write_bytes(saved(lines_of(vectors), random, any_case=True))
    assert [v.fields for v in read_known_answers(tmp_path / "kat.txt", "lwc").vectors] == vectors


@seeded
@given(records, randoms)
def test_a_lost_hex_digit_is_named_with_its_line(tmp_path, vectors, random):
    lines = lines_of(vectors)
    index = random.choice([i for i, line in enumerate(lines) if not line.startswith("Count")])
    lines[index] += "a"
    (tmp_path / "kat.txt").write_text("\n".join(lines))
    with pytest.raises(RequestError, match=rf"kat\.txt:{index + 1}: \w+ has an odd number"):
        read_known_answers(tmp_path / "kat.txt", "lwc")


@seeded
@given(randoms)
def test_the_lwc_apis_files_survive_any_way_of_saving(tmp_path, random):
    for file in (TOY / "kat").iterdir():
        lines = file.read_text().splitlines()
        (tmp_path / file.name).write_bytes(saved(lines, random, any_case=True))
    clean, read = (
        [vector.model_dump(exclude={"line"}) for vector in read_known_answers(path, "lwc").vectors]
        for path in (TOY / "kat", tmp_path)
    )
    assert read == clean


@seeded
@given(randoms)
def test_a_manifest_survives_any_way_of_saving(tmp_path, random):
    lines = (TOY / "design.toml").read_text().splitlines()
    (tmp_path / "design.toml").write_bytes(saved(lines, random, any_case=False))
    assert read_manifest(tmp_path / "design.toml", "w8") == read_manifest(TOY / "design.toml", "w8")


@settings(seeded, max_examples=200)
@given(st.sampled_from(["design.toml", "kat/pdi.txt", "kat/sdi.txt", "kat/do.txt"]), randoms)
def test_damage_is_read_or_refused_with_the_files_name(tmp_path, name, random):
    shutil.copytree(TOY, tmp_path, dirs_exist_ok=True)
    (tmp_path / name).write_text(damaged((TOY / name).read_text(), random))
    try:
        outcome = load_design(str(tmp_path)).kat.file
    except RequestError as error:
        outcome = error.message
    assert outcome == "pdi.txt" or outcome.startswith(str(tmp_path))


values = st.recursive(
    st.booleans() | st.integers(-9, 2**40) | st.text("a0 ;$\n`\"'\\/.", max_size=4),
    lambda inner: st.lists(inner, max_size=2),
    max_leaves=3,
)


@settings(seeded, max_examples=200)
@given(st.sampled_from([*Manifest.model_fields, "parameters.W", "defines.X", "stray"]), values)
def test_any_value_of_any_key_is_taken_or_refused_with_its_line(tmp_path, key, value):
    shutil.copytree(TOY, tmp_path, dirs_exist_ok=True)
    kept = (TOY / "design.toml").read_text().partition("\n[")[0].splitlines()
    kept = [line for line in kept if line.split()[0] != key.partition(".")[0]]
    text = "\n".join([f"{key} = {json.dumps(value)}", *kept])
    assert key.partition(".")[0] in tomllib.loads(text)
    (tmp_path / "design.toml").write_text(text)
    try:
        rtl = load_design(str(tmp_path)).rtl
    except RequestError as error:
        refusal = error.message
    else:
        for word in (rtl.top, rtl.clock, rtl.reset, *rtl.keep, *rtl.literals().values()):
            assert not set(word) & set(" ;$\n`\\")
        assert "\n" not in "".join(rtl.defines.values())
        return
    assert refusal.startswith(f"{tmp_path}/design.toml:1: ") or key in ("kat", "sources")


@pytest.mark.parametrize("name", ["toy_lwc", "toy_vhdl"])
def test_a_design_survives_serialisation(name):
    design = load_design(str(FIXTURES / name))
    copy = Design.model_validate_json(design.model_dump_json())
    assert (copy, fingerprint(copy)) == (design, fingerprint(design))


def test_a_file_of_nists_size_is_read(tmp_path):
    vectors = [
        dict(zip(FIELDS, map(bytes, (16, 16, text, ad, text + 16)), strict=True))
        for text in range(33)
        for ad in range(33)
    ]
    (tmp_path / "kat.txt").write_text("\n".join(lines_of(vectors)))
    assert [v.fields for v in read_known_answers(tmp_path / "kat.txt", "lwc").vectors] == vectors


def test_a_resets_name_tells_its_usual_level():
    low = ("rst_ni", "reset_n", "aresetn", "nRST", "i_rst_n", "rstb", "n_reset", "sys_rst_n_i")
    high = ("rst", "rst_i", "RESET", "i_rst", "rst_in", "areset", "sync_reset")
    assert {usual_level(name) for name in low} == {"low"}
    assert {usual_level(name) for name in high} == {"high"}
