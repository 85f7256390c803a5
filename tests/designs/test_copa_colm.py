"""COPA and COLM: their rates, their pairs of blocks, and what only a key's holder could forge."""

from itertools import count, pairwise, product
from random import Random
from unittest.mock import patch

import pytest

from aebench.catalog.design import load_design
from aebench.simulation import verification
from aebench.simulation.operations import Manner, Operation, Scene
from aebench_designs.cores.colm.colm0 import MODEL as COLM
from aebench_designs.cores.copa.copa_aes128 import MODEL as COPA
from aebench_designs.modes.colm.model import Colm
from aebench_designs.modes.copa.model import Copa
from aebench_designs.primitives.present.model import Present80
from support import play

MODELS = {"copa-aes128": COPA, "colm0": COLM}
PIPELINED = [f"{name}@pipe2" for name in MODELS]
KEY = bytes(range(16))


@pytest.fixture
def bench(name, steps):
    return verification.Testbench.prepare(steps, load_design(name), 1)


@pytest.mark.parametrize("name", [*MODELS, *PIPELINED])
def test_a_block_takes_ten_cycles(bench):
    """The pipelining paper's cores take eleven."""
    cycles = bench.check_rtl().cycles
    assert (cycles.encrypt_per_block, cycles.decrypt_per_block, cycles.ad_per_block) == (10, 10, 10)


def both_directions(bench, shapes):
    random = Random(1)
    messages = [bench.reference.encryption(random, KEY, *shape) for shape in shapes]
    return (*messages, *(message.inverse() for message in messages))


@pytest.mark.parametrize("name", PIPELINED)
def test_blocks_go_in_pairs(bench, tmp_path):
    """Every other block finds a place beside its neighbour, and adds next to nothing."""
    operations = both_directions(bench, [(0, 16 * blocks) for blocks in range(2, 9)])
    spans = play(bench, Scene(title="pairs", manner=Manner.SPACED, operations=operations), tmp_path)
    for direction in (spans[1:7], spans[8:]):
        costs = [longer.cycles - shorter.cycles for shorter, longer in pairwise(direction)]
        assert all(min(pair) <= 2 and sum(pair) == 20 for pair in pairwise(costs)), costs


@pytest.mark.parametrize("manner", [Manner.STALLING, Manner.RELUCTANT])
@pytest.mark.parametrize("name", PIPELINED)
def test_last_block_may_have_either_place_in_a_pair(bench, manner, tmp_path):
    """Up to seven blocks, so that both layers are full when the host stalls."""
    sizes = [16 * blocks + rest for blocks, rest in product(range(7), (1, 16))]
    operations = both_directions(bench, product((0, 21, 32, 37), sizes))
    scene = Scene(title="places", manner=manner, operations=operations)
    assert len(play(bench, scene, tmp_path)) == len(operations)


def decryption(model, label, sealed, expected, nonce=None):
    nonce = nonce or bytes(model.nonce_bytes)
    return Operation(
        label=label, key=KEY, nonce=nonce, decrypt=True, data=sealed, expected=expected
    )


def seal_as_padded(model, whole_blocks):
    """Encrypts with the masks of a padded text, but leaves the padding to the caller."""
    with patch(f"{type(model).__module__}.ends_short", return_value=True):
        return model.encrypt(KEY, bytes(model.nonce_bytes), b"", whole_blocks)


def paddings(model):
    """Right tags over right and wrong padding."""
    for size in (*range(16), 17, 47):
        text, room = b"\x80\0".ljust(size, b"\x80")[:size], 15 - size % 16
        good = b"\x80" + bytes(room)
        endings = [good, b"\x81" + bytes(room), b"\x40" + bytes(room)]
        endings += [good[:-1] + b"\x01", b"\x80\x01" + bytes(room - 1)] if room else []
        for ending in endings:
            sealed = seal_as_padded(model, text + ending)
            sealed = sealed[: size + 16] if model is COLM else sealed
            label = f"{size} bytes and the padding {ending.hex()}"
            yield decryption(model, label, sealed, text if ending == good else None)
    sealed = seal_as_padded(model, bytes(16))
    yield decryption(model, "no padding", sealed[:16] if model is COLM else sealed, None)


def copa_shapes():
    """Right tags over texts that no encryption gives."""
    sealed = seal_as_padded(COPA, bytes(16) + b"\x80" + bytes(15))
    yield decryption(COPA, "a second block of padding alone", sealed, None)
    # The core pads a short beat, which would put back a last byte of 0x80.
    nonces = (number.to_bytes(16) for number in count())
    nonce = next(n for n in nonces if COPA.encrypt(KEY, n, b"", b"text")[15] == 0x80)
    sealed = COPA.encrypt(KEY, nonce, b"", b"text")
    yield decryption(COPA, "a whole ciphertext", sealed, b"text", nonce)
    yield decryption(COPA, "a short ciphertext", sealed[:15] + sealed[16:], None, nonce)
    yield decryption(COPA, "no ciphertext", sealed[16:], None, nonce)


@pytest.mark.parametrize("name", PIPELINED)
def test_model_and_core_check_padding_and_length(name, bench, tmp_path):
    model = MODELS[name.partition("@")[0]]
    operations = (*paddings(model), *(copa_shapes() if model is COPA else ()))
    for operation in operations:
        assert bench.reference.answer(operation) == operation.expected, operation.label
    scene = Scene(title="padding", manner=Manner.STALLING, operations=operations)
    assert len(play(bench, scene, tmp_path)) == len(operations)


@pytest.mark.parametrize(("mode", "model"), [(Copa, COPA), (Colm, COLM)])
def test_models_refuse_other_sizes(mode, model):
    with pytest.raises(ValueError, match=f"nonce must have {model.nonce_bytes} bytes, not 12"):
        model.encrypt(KEY, bytes(12), b"", b"")
    with pytest.raises(ValueError, match=r"CO(PA|LM) needs blocks of 16 bytes, not 8"):
        mode(Present80())
    assert model.decrypt(KEY, bytes(model.nonce_bytes), b"", bytes(15)) is None
