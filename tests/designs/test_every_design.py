"""What every built-in design and variant must do."""

import re

import pytest

from aebench.catalog.design import built_in, load_design
from aebench.catalog.kat import read_known_answers
from aebench.catalog.study import load_study
from aebench.simulation import verification
from aebench.simulation.reference import Reference
from aebench.simulation.scenes import known_answer_check
from support import VECTORS, play

NAMES = list(built_in())

# Block bits and cycles per block: throughput over clock rate in Table 1 of the survey.
CIPHERS = {
    "aes128": (128, 10),
    "clefia128": (128, 18),
    "present80": (64, 31),
    "mcrypton96": (64, 13),
}
WIDE = ("aes128", "clefia128")
SURVEY = {
    **{re.sub(r"\d+", r"-\g<0>", name): rate for name, rate in CIPHERS.items()},
    **{f"gcm-{name}": rate for name, rate in CIPHERS.items()},
    **{f"eax-{name}": (bits, 2 * cycles) for name, (bits, cycles) in CIPHERS.items()},
    **{f"ocb3-{name}": CIPHERS[name] for name in WIDE},
    **{f"ccm-{name}": (128, 2 * CIPHERS[name][1]) for name in WIDE},
    "cbc-hmac-aes128-sha256": (128, 26),
    "cbc-hmac-present80-keccak200": (64, 31),
    "spongewrap-keccak200": (32, 18),
    "spongewrap-photon196": (32, 12),
    "spongewrap-quark176": (16, 704),
    "spongewrap-spongent176": (16, 90),
}
# No one else has published vectors for these; their primitives are checked by themselves.
OURS_ALONE = ("gcm-present80", "gcm-mcrypton96", "cbc-hmac-present80-keccak200", "spongewrap-")
ANSWERS = {}


def further_answers(name):
    """The file of outside answers beyond the design's own: the variant's, or else the design's."""
    files = (VECTORS / "designs" / f"{stem}.txt" for stem in (name, name.partition("@")[0]))
    return next((file for file in files if file.is_file()), None)


@pytest.fixture
def bench(name, steps, monkeypatch):
    """Variants get the same messages, so a model's answers are kept from one to the next."""
    design, answer = load_design(name), Reference.answer

    def remembered(reference, op):
        question = (design.model, op.decrypt, op.key, op.nonce, op.ad, op.data)
        if question not in ANSWERS:
            ANSWERS[question] = answer(reference, op)
        return ANSWERS[question]

    monkeypatch.setattr(Reference, "answer", remembered)
    return verification.Testbench.prepare(steps, design, 1)


def test_the_survey_study_has_all_22_rows():
    assert sorted(load_study("survey").designs) == sorted(SURVEY)
    assert len(SURVEY) == 22
    assert set(SURVEY) <= set(NAMES)


@pytest.mark.parametrize("name", [name for name in NAMES if "@" not in name])
def test_lies_in_the_folder_of_its_group(name):
    design = load_design(name)
    assert design.manifest.parents[1].name == design.group.replace("-", "_")


def test_every_mode_that_others_have_implemented_has_further_answers():
    modes = [name for name, manifest in built_in().items() if manifest.interface != "cipher"]
    assert [n for n in modes if not further_answers(n) and not n.startswith(OURS_ALONE)] == []
    assert set(map(further_answers, NAMES)) - {None} == set((VECTORS / "designs").iterdir())


@pytest.mark.parametrize("name", NAMES)
def test_verifies_and_is_as_fast_as_the_survey(name, bench):
    design = bench.design
    assert design.name == name
    assert len(design.kat.vectors) >= 12
    verdict = bench.check_rtl()
    assert not verdict.notes, "no waiver, no lapse of the handshake, and no change accepted"
    cycles = verdict.cycles

    base, _, variant = name.partition("@")
    if base in SURVEY and variant not in ("lwc", "codesign"):
        bits, limit = SURVEY[base]
        if variant.startswith("unroll"):
            limit = -(-limit // int(variant.removeprefix("unroll")))
        assert 8 * bench.driver.block_bytes == bits
        assert max(cycles.encrypt_per_block, cycles.decrypt_per_block) <= limit
        assert (cycles.ad_per_block or 0) <= cycles.encrypt_per_block

    registers = set(re.findall(r"cell \$(\w*ff\w*) ", bench.elaborated.path.read_text()))
    assert registers
    assert not bench.both_edges, "one rising edge, with no clock gate"
    # Block RAM and a packaged processor have no asynchronous reset.
    if variant not in ("sbox-ram", "codesign"):
        assert all(kind.startswith(("adff", "aldff")) for kind in registers), "each needs a reset"
    if variant != "codesign":
        assert not bench.notes, "no latch, and no spare port"


@pytest.mark.parametrize("name", [name for name in NAMES if further_answers(name)])
def test_model_and_rtl_give_the_further_answers(name, bench, tmp_path):
    """On the simulator that the test above built, and without its random messages."""
    kat = read_known_answers(further_answers(name), bench.design.interface)
    spans = play(bench, known_answer_check(bench.reference, kat), tmp_path)
    assert len(spans) == 2 * len(kat.vectors)
