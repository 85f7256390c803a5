"""Every primitive against answers from someone else's code.

The RTL of the four plain ciphers meets the same answers as a design of its own, and that of the
permutations and hashes in the benches here. That of the others meets its designers' answers inside
the mode that they made for it: see test_every_design.py.
"""

import tomllib
from functools import partial
from pathlib import Path

import pytest

from aebench.catalog.design import BUILT_IN
from aebench_designs.primitives.aes.model import Aes128, Aes256
from aebench_designs.primitives.ascon import model as ascon
from aebench_designs.primitives.chacha20.model import chacha20_block
from aebench_designs.primitives.clefia.model import Clefia128
from aebench_designs.primitives.deoxys_bc.model import V13, V141
from aebench_designs.primitives.gift import model as gift
from aebench_designs.primitives.keccak.model import KeccakF200
from aebench_designs.primitives.mcrypton.model import MCrypton96
from aebench_designs.primitives.minalpher import model as minalpher
from aebench_designs.primitives.photon.model import PhotonP196, PhotonP256
from aebench_designs.primitives.present.model import Present80
from aebench_designs.primitives.primate.model import Primate120
from aebench_designs.primitives.quark.model import DQuark
from aebench_designs.primitives.scream.model import Scream10
from aebench_designs.primitives.sha256.model import Sha256
from aebench_designs.primitives.skinny import model as skinny
from aebench_designs.primitives.sparkle import model as sparkle
from aebench_designs.primitives.sponge_hash.model import SpongeHash
from aebench_designs.primitives.spongent.model import Spongent160, Spongent176
from aebench_designs.primitives.tinyjambu import model as tinyjambu
from aebench_designs.primitives.xoodoo.model import Xoodoo
from support import VECTORS, read_records, run_bench

PRIMITIVES = BUILT_IN / "primitives"


def little_endian(text):
    return int.from_bytes(bytes.fromhex(text), "little")


# A name is that of a part under primitives/, with a hyphen before a version.
# Each has its function and any inverse. They take a record's key and tweak, if any, and its block.
ON_BYTES = {
    "aes": (Aes128().encrypt, Aes128().decrypt),
    "aes256": (Aes256().encrypt, Aes256().decrypt),
    "ascon": (partial(ascon.permute, rounds=12), None),
    "chacha20": (chacha20_block, None),
    "clefia": (Clefia128().encrypt, Clefia128().decrypt),
    "deoxys_bc-v13": (V13.encrypt, V13.decrypt),
    "deoxys_bc-v141": (V141.encrypt, V141.decrypt),
    "gift": (gift.encrypt, None),
    "mcrypton": (MCrypton96().encrypt, MCrypton96().decrypt),
    "minalpher": (minalpher.forward, minalpher.backward),
    "present": (Present80().encrypt, Present80().decrypt),
    "primate": (Primate120().permute, Primate120().invert),
    "scream": (Scream10().encrypt, Scream10().decrypt),
    "sha256": (Sha256().digest, None),
    "skinny": (skinny.encrypt, None),
    "sparkle": (partial(sparkle.permute, steps=11), None),
    "sponge_hash": (SpongeHash(KeccakF200()).digest, None),
    "tinyjambu": (partial(tinyjambu.permute, shifts=1024), None),
}
# Each has its model, and the way to read a state in its file.
ON_INTEGERS = {
    "keccak": (KeccakF200(), little_endian),
    "photon": (PhotonP196(), lambda text: int(text[::-1], 16)),
    "photon-p256": (PhotonP256(), little_endian),
    "quark": (DQuark(), lambda text: int(text, 16)),
    "spongent": (Spongent176(), little_endian),
    "spongent-pi160": (Spongent160(), little_endian),
    "xoodoo": (Xoodoo(), little_endian),
}
# These are designs too, whose own known answers come from outside.
BARE = {
    "aes": "aes_128",
    "clefia": "clefia_128",
    "mcrypton": "mcrypton_96",
    "present": "present_80",
}
# Parts that only serve the others, and have no answers of their own.
PIECES = {"aes_round", "deoxys_bc", "iterated", "round_lfsr", "sponge"}


def records(name):
    if name in BARE:
        return read_records(BUILT_IN / "cores/cipher" / BARE[name] / "kat.txt")
    return read_records(VECTORS / "primitives" / f"{name}.txt")


def states(name):
    _, read = ON_INTEGERS[name]
    return [(read(record["In"]), read(record["Out"])) for record in records(name)]


def test_every_primitive_has_outside_answers():
    files = [*PRIMITIVES.rglob("part.toml"), *PRIMITIVES.rglob("model.py")]
    names = {"-".join(file.parent.relative_to(PRIMITIVES).parts) for file in files} - PIECES
    assert names == {*ON_BYTES, *ON_INTEGERS}
    assert [name for name in names if len(records(name)) < 8] == []


@pytest.mark.parametrize("name", ON_BYTES)
def test_model_gives_the_outside_answers(name):
    forward, backward = ON_BYTES[name]
    for record in records(name):
        *keys, before, after = (
            bytes.fromhex(record[field])
            for field in ("Key", "Tweak", "In", "Out")
            if field in record
        )
        assert forward(*keys, before) == after
        if backward:
            assert backward(*keys, after) == before


@pytest.mark.parametrize("name", ON_INTEGERS)
def test_permutation_model_gives_the_outside_answers(name):
    model, _ = ON_INTEGERS[name]
    for before, after in states(name):
        assert model.permute(before) == after


def run_checks(folder, parts, checker, instances):
    """Runs instances of a checker over some parts, and returns the lines that they printed."""
    sources = [
        PRIMITIVES / part / source
        for part in parts
        for source in tomllib.loads((PRIMITIVES / part / "part.toml").read_text())["sources"]
    ]
    lines = [f"{checker} #({values}) u_{n} ();" for n, values in enumerate(instances)]
    bench = folder / "bench.sv"
    bench.write_text("\n".join(["module bench;", *lines, "endmodule", ""]))
    files = [*sources, Path(__file__).with_name(f"{checker}.sv"), bench]
    return run_bench(folder, "bench", files).splitlines()


def literals(bits, values):
    return "{" + ", ".join(f"{bits}'h{value % 2**bits:x}" for value in values) + "}"


@pytest.mark.parametrize(
    ("name", "shapes"),
    [
        ("keccak", [(200, 1), (200, 3)]),
        ("photon", [(196, 1), (196, 2)]),
        # Only a narrow rate gets the look-ahead.
        ("quark", [(176, 1), (176, 8), (18, 1)]),
        ("spongent", [(176, 1), (176, 5)]),
    ],
)
def test_permutation_rtl_gives_the_outside_answers_on_time(name, shapes, tmp_path):
    instances, reports = [], []
    for rate, unroll in shapes:
        inputs, outputs = zip(*(pair for pair in states(name) if pair[0] < 2**rate), strict=True)
        instances.append(
            f"{rate}, {unroll}, {len(inputs)}, {literals(rate, inputs)}, {literals(rate, outputs)}"
        )
        reports.append(f"rate {rate}, unroll {unroll}: {len(inputs)} right")
    assert set(reports) <= set(
        run_checks(tmp_path, [name, "sponge"], "permutation_check", instances)
    )


@pytest.mark.parametrize(("name", "below"), [("sha256", []), ("sponge_hash", ["keccak", "sponge"])])
def test_hash_rtl_gives_the_outside_answers(name, below, tmp_path):
    messages = (bytes.fromhex(record["In"]) for record in records(name))
    (tmp_path / "messages.txt").write_text("".join(f"{len(m)} {m.hex(' ')}\n" for m in messages))
    lines = run_checks(tmp_path, [*below, name], "hash_check", [""])
    assert [line for line in lines if line.startswith("digest ")] == [
        f"digest {record['Out'].lower()}" for record in records(name)
    ]
