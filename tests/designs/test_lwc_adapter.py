"""The adapter that puts a stream core behind the LWC API, in each of its forms."""

from itertools import product
from random import Random

import pytest

from aebench.catalog.code import load_object
from aebench.catalog.design import load_design
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError
from aebench.simulation.operations import Manner, Operation, Scene
from aebench.simulation.verification import Testbench as Bench
from support import FIXTURES, play

TOY = FIXTURES / "toy_adapted" / "design.toml"
FORMS = [f"{TOY}@{form}" for form in ("lockstep", "queue", "wide-queue", "uneven")]


def encryption(design, ad_cuts, text_cuts):
    """Random AD and text, in segments of these sizes."""
    model, random = load_object(design.model), Random(str((ad_cuts, text_cuts)))
    sizes = model.key_bytes, model.nonce_bytes, sum(ad_cuts), sum(text_cuts)
    key, nonce, ad, text = map(random.randbytes, sizes)
    return Operation(
        label=f"AD {ad_cuts}, text {text_cuts}",
        key=key,
        nonce=nonce,
        ad=ad,
        data=text,
        expected=model.encrypt(key, nonce, ad, text),
        cuts={"ad": ad_cuts, "text": text_cuts},
    )


@pytest.mark.parametrize("name", [*FORMS, "ascon-aead128@lwc", "gcm-aes128@lwc"])
def test_a_field_may_come_in_any_segments_that_the_docs_allow(name, steps, tools, tmp_path):
    design = load_design(name)
    beat = design.block_bits // 8
    ads = [(0,), (3,), (20,), (41,), (32, 16, 1), (4, 4, 28, 4)]
    texts = [(0,), (1,), (beat,), (beat + 5,), (beat, 12 * beat, beat, 6), (2 * beat, beat)]
    operations = []
    for ad, text in product(ads, texts):
        sealing = encryption(design, ad, text)
        opening = sealing.inverse()
        forged = opening.data[:-1] + bytes([opening.data[-1] ^ 1])
        forgery = opening.model_copy(update={"data": forged, "expected": None})
        operations += sealing, forgery, opening
    scenes = [Scene(title=m.value, manner=m, operations=tuple(operations)) for m in Manner]
    simulator = Bench.prepare(steps, design, 1).rtl_simulator()
    spans = simulator.play(Workspace(tmp_path, tools), scenes, 1)
    assert [len(played) for played in spans.values()] == [len(operations)] * len(Manner)


@pytest.mark.parametrize(
    ("form", "ad", "text"),
    [
        ("lockstep", (3, 4), (4,)),
        ("lockstep", (4, 0), (4,)),
        ("lockstep", (4,), (0, 4)),
        ("wide-queue", (4,), (4, 8)),
        ("uneven", (4,), (16, 8)),
    ],
)
def test_any_other_split_gets_the_status_failure(form, ad, text, steps, tmp_path):
    design = load_design(f"{TOY}@{form}")
    scene = Scene(title="split", manner=Manner.EAGER, operations=(encryption(design, ad, text),))
    with pytest.raises(DesignError, match=r"got (the status|f0000000)"):
        play(Bench.prepare(steps, design, 1), scene, tmp_path)
