"""Key, nonce and tag sizes and misuse resistance, from the manifests to the tables."""

from functools import cache

from aebench.catalog.design import built_in, load_design
from aebench.figures import algorithm_of
from aebench.simulation.reference import Reference
from aebench_analysis.reading import read_folder
from support import ROOT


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
