"""What every built-in design and variant must do."""

import re

import pytest

from aebench.catalog.design import built_in, load_design
from aebench.catalog.kat import read_known_answers
from aebench.catalog.study import load_study
from aebench.simulation import verification
from support import SHARED_VECTORS, shared_file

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


def outside_vectors(design):
    if design.name.endswith("@sancus"):
        return f"aead/{design.name.replace('@', '-')}"
    folder = "primitives" if design.interface == "cipher" else "aead"
    return (
        None if design.name.startswith(OURS_ALONE) else f"{folder}/{design.name.partition('@')[0]}"
    )


def test_the_survey_study_has_all_22_rows():
    assert sorted(load_study("survey").designs) == sorted(SURVEY)
    assert len(SURVEY) == 22
    assert set(SURVEY) <= set(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_verifies_and_is_as_fast_as_the_survey(name, steps):
    design = load_design(name)
    assert design.name == name
    assert len(design.kat.vectors) >= 12
    bench = verification.Testbench.prepare(steps, design, 1)
    cycles = bench.check_rtl().cycles

    base, _, variant = name.partition("@")
    if base in SURVEY and design.interface != "lwc":
        bits, limit = SURVEY[base]
        if variant.startswith("unroll"):
            limit = -(-limit // int(variant.removeprefix("unroll")))
        assert 8 * bench.driver.block_bytes == bits
        assert max(cycles.encrypt_per_block, cycles.decrypt_per_block) <= limit
        assert (cycles.ad_per_block or 0) <= cycles.encrypt_per_block

    registers = set(re.findall(r"cell \$(\w*ff\w*) ", bench.elaborated.path.read_text()))
    assert registers
    assert all(kind.startswith(("adff", "aldff")) for kind in registers), "each needs a reset"


@pytest.mark.skipif(not SHARED_VECTORS.is_dir(), reason="no ../shared/vectors")
@pytest.mark.parametrize("name", [name for name in NAMES if outside_vectors(load_design(name))])
def test_model_and_rtl_give_every_outside_answer(name, steps):
    design = load_design(name)
    kat = read_known_answers(shared_file(outside_vectors(design)), design.interface)
    bench = verification.Testbench.prepare(steps, design.model_copy(update={"kat": kat}), 1)
    assert bench.check_rtl().vectors == len(kat.vectors) > 12
