"""The four permutations against their designers' code."""

import tomllib
from pathlib import Path

import pytest

from aebench_designs.primitives.keccak.model import KeccakF200
from aebench_designs.primitives.photon.model import PhotonP196
from aebench_designs.primitives.quark.model import DQuark
from aebench_designs.primitives.spongent.model import Spongent176
from support import ROOT, run_bench, shared_records


def little_endian(text):
    return int.from_bytes(bytes.fromhex(text), "little")


# For each folder under primitives/: the model, its vector file, and how that file prints a state.
PERMUTATIONS = {
    "keccak": (KeccakF200(), "keccak-f200", little_endian),
    "photon": (PhotonP196(), "photon-p196", lambda text: int(text[::-1], 16)),
    "quark": (DQuark(), "quark-d", lambda text: int(text, 16)),
    "spongent": (Spongent176(), "spongent-176", little_endian),
}


def known_answers(name):
    _, file, read = PERMUTATIONS[name]
    return [(read(r["In"]), read(r["Out"])) for r in shared_records(f"primitives/{file}")]


def sources(name):
    folder = ROOT / "designs/aebench_designs/primitives" / name
    part = tomllib.loads((folder / "part.toml").read_text())
    return [folder / source for source in part["sources"]]


def literals(bits, values):
    return "{" + ", ".join(f"{bits}'h{value % 2**bits:x}" for value in values) + "}"


@pytest.mark.parametrize("name", PERMUTATIONS)
def test_model_gives_the_designers_answers(name):
    model = PERMUTATIONS[name][0]
    for state, expected in known_answers(name):
        assert model.permute(state) == expected


@pytest.mark.parametrize(
    ("name", "instances"),
    [
        ("keccak", [(200, 1), (200, 3)]),
        ("photon", [(196, 1), (196, 2)]),
        # Only a narrow rate gets the look-ahead.
        ("quark", [(176, 1), (176, 8), (18, 1)]),
        ("spongent", [(176, 1), (176, 5)]),
    ],
)
def test_rtl_gives_the_designers_answers_on_time(name, instances, tmp_path):
    checks, reports = [], []
    for rate, unroll in instances:
        fitting = [pair for pair in known_answers(name) if pair[0] < 2**rate]
        inputs, outputs = zip(*fitting, strict=True)
        checks.append(
            f"permutation_check #({rate}, {unroll}, {len(fitting)}, {literals(rate, inputs)},"
            f" {literals(rate, outputs)}) u_{rate}_{unroll} ();"
        )
        reports.append(f"rate {rate}, unroll {unroll}: {len(fitting)} right")
    bench = tmp_path / "bench.sv"
    bench.write_text("\n".join(["module bench;", *checks, "endmodule", ""]))

    checker = Path(__file__).with_name("permutation_check.sv")
    output = run_bench(tmp_path, "bench", [*sources(name), *sources("sponge"), checker, bench])

    assert set(reports) <= set(output.splitlines())
