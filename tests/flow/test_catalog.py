"""Manifests, known-answer files and plans."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aebench.catalog.design import load_design
from aebench.catalog.kat import read_known_answers
from aebench.errors import RequestError
from aebench.targets.asic.netlist.boolean import parse
from aebench_designs import Field, Lengths, segment
from support import aebench

KAT = (
    "Count = 1\nKey = 0A0B\nNonce = 01\nPT = \nAD = FF\nCT = C0DE\n\n"
    "Count = 2\nKey = 0C0D\nNonce = 02\nPT = 11\nAD = \nCT = 22BEEF\n"
)


def read(tmp_path, data):
    (tmp_path / "kat.txt").write_bytes(data.encode() if isinstance(data, str) else data)
    return [vector.fields for vector in read_known_answers(tmp_path / "kat.txt", "stream").vectors]


SAVED_AS = {
    "CRLF": KAT.replace("\n", "\r\n"),
    "byte-order mark": "\ufeff" + KAT,
    "UTF-16": KAT.encode("utf-16"),
    "Latin-1 comment": ("# é\n" + KAT).encode("latin-1"),
    "lower case": KAT.lower(),
    "stray spaces": KAT.replace(" = ", "\t=  ").replace("\n", " \n ").replace("C0DE", "C0 DE"),
    "no blank lines": KAT.replace("\n\n", "\n").rstrip(),
    "many blank lines": KAT.replace("\n", "\n\n"),
    "comments": KAT.replace("0A0B", "0A0B # the key"),
    "no counts": KAT.replace("Count = 1\n", "").replace("Count = 2\n", ""),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_known_answers_read_the_same_however_they_were_saved(form, tmp_path):
    assert read(tmp_path, SAVED_AS[form]) == [
        {"Key": b"\x0a\x0b", "Nonce": b"\1", "PT": b"", "AD": b"\xff", "CT": b"\xc0\xde"},
        {"Key": b"\x0c\x0d", "Nonce": b"\2", "PT": b"\x11", "AD": b"", "CT": b"\x22\xbe\xef"},
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("C0DE", "C0D", "kat.txt:6: CT has an odd number"),
        ("C0DE", "C0DG", "kat.txt:6: CT holds 'g'"),
        ("AD = FF\n", "", "kat.txt:1: this record has no AD"),
        ("AD = FF", "Tag = FF", "kat.txt:5: expected `NAME = VALUE`"),
        ("AD = FF", "PT = FF", "kat.txt:5: this record already has a PT"),
        (KAT, "# nothing", "holds no records"),
    ],
)
def test_a_fault_in_known_answers_is_named_with_its_line(old, new, message, tmp_path):
    with pytest.raises(RequestError, match=message):
        read(tmp_path, KAT.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("sources", "sourcs", "design.toml:3: unknown key sourcs. Did you mean sources?"),
        ("sources", "source", "design.toml:3: source: .* files go under `sources`"),
        ('top = "toy_cipher"\n', "", "the key top is missing"),
        ('top = "toy_cipher"', 'top = "a; exit"', "design.toml:4: top: .* not a plain Verilog"),
        ('"toy-cipher"', '"../outside"', "design.toml:1: name: .* not a name"),
        ("toy_cipher.sv", "gone.sv", "design.toml:3: sources names gone.sv"),
        ("name =", "schema = 2\nname =", "reads schema 1, not 2"),
        ("name =", 'uses = ["modes/gmc"]\nname =', "Did you mean modes/gcm?"),
        ('"cipher"', "cipher", "not valid TOML.*line 2"),
    ],
)
def test_a_fault_in_a_manifest_is_named(old, new, message, toy):
    manifest = toy("toy_cipher")
    manifest.write_text(manifest.read_text().replace(old, new, 1))
    with pytest.raises(RequestError, match=message):
        load_design(str(manifest))


def test_files_from_windows_give_the_same_design(toy):
    manifest = toy("toy_cipher")
    clean = load_design(str(manifest))
    for file in manifest.parent.glob("*.*"):
        file.write_text(file.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert load_design(str(manifest)) == clean


def test_a_variant_merges_parameters_and_a_path_may_hold_an_at_sign(toy):
    manifest = toy("toy_aead", folder="me@work")
    manifest.write_text(
        manifest.read_text().replace("[variants", "parameters = { Header = 0 }\n[variants", 1)
    )
    assert load_design(str(manifest)).name == "toy-aead"
    variant = load_design(f"{manifest}@two-pass")
    assert (variant.name, variant.rtl.parameters) == (
        "toy-aead@two-pass",
        {"Header": 0, "TwoPass": 1},
    )


def test_used_parts_come_once_and_packages_first(toy):
    manifest = toy("toy_cipher")
    manifest.write_text('uses = ["modes/gcm", "primitives/aes", "common"]\n' + manifest.read_text())
    names = [source.name for source in load_design(str(manifest)).rtl.sources]
    assert len(names) == len(set(names))
    assert names.index("primitives/aes/cipher_pkg.sv") < names.index("modes/gcm/gcm.sv")
    assert names[-1] == "toy_cipher.sv"


def test_list_gives_json(tmp_path):
    names = [row["name"] for row in json.loads(aebench("list", "--json", cwd=tmp_path).stdout)]
    assert {"aes-128", "aes-128@unroll2", "gcm-aes128", "spongewrap-keccak200"} <= set(names)


@settings(derandomize=True)
@given(
    block=st.integers(1, 9), size=st.integers(0, 40), first=st.integers(1, 9), reverse=st.booleans()
)
def test_a_segment_covers_its_field_once(block, size, first, reverse):
    lengths = Lengths(block=block, nonce=0, ad=size, text=0, tag=0)
    beats = segment(Field.AD, lengths, first=min(first, block), reverse=reverse)
    ordered = beats[::-1] if reverse else beats
    assert [i for beat in ordered for i in range(beat.start, beat.start + beat.count)] == [
        *range(size)
    ]
    assert all(beat.count == block for beat in ordered[1:-1])
    assert [beat.last for beat in beats] == [False] * (len(beats) - 1) + [True]
    assert [beat.next_last for beat in beats[:-1]] == [beat.last for beat in beats[1:]]


@pytest.mark.parametrize(
    ("text", "truth"),
    [
        ("A B + C", 0xF8),
        ("A&B|C", 0xF8),
        ("A^B*C", 0x60),
        ("!(A+B)", 0x11),
        ("A' B", 0x44),
        ("1", 0xFF),
    ],
)
def test_liberty_expressions_have_libertys_precedence(text, truth):
    assert parse(text).truth(["A", "B", "C"]) == truth
