"""ChaCha20-Poly1305 against OpenSSL, where random messages do not reach."""

from random import Random

import pytest
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from aebench.simulation.operations import Operation
from aebench_designs.cores.chacha.chacha20_poly1305 import MODEL
from aebench_designs.modes.poly1305.model import CLAMP, PRIME
from aebench_designs.primitives.chacha20.model import chacha20_block
from support import bench_with, play_both_ways


def sealing(label, key, nonce, ad, text):
    expected = ChaCha20Poly1305(key).encrypt(nonce, text, ad)
    assert MODEL.encrypt(key, nonce, ad, text) == expected
    return Operation(label=label, key=key, nonce=nonce, ad=ad, data=text, expected=expected)


def with_hash(h, random):
    """A block of AD that leaves Poly1305 at `h`. One fits under every fourth key."""
    while True:
        key, nonce = random.randbytes(32), random.randbytes(12)
        one_time_key = chacha20_block(key, bytes(4) + nonce)
        r, s = (int.from_bytes(one_time_key[i : i + 16], "little") for i in (0, 16))
        inverse = pow(r & CLAMP, -1, PRIME)
        block = (h * inverse - 2**128 - 16) * inverse % PRIME - 2**128
        if 0 <= block < 2**128:
            operation = sealing(f"h = {h:#x}", key, nonce, block.to_bytes(16, "little"), b"")
            assert int.from_bytes(operation.expected, "little") == (h + s) % 2**128
            return operation


@pytest.mark.parametrize("parameters", [{}, {"DigitBits": 8}, {"DigitBits": 66}], ids=str)
def test_the_hash_is_fully_reduced(parameters, steps, tmp_path):
    """The core holds a small h as h + p, which lies just below or just above 2^130."""
    random = Random(1)
    hashes = [*range(7), 2**20, 2**128 - 1, 2**128, *range(PRIME - 6, PRIME)]
    operations = [with_hash(h, random) for h in hashes for _ in range(3)]
    operations.append(sealing("ones", bytes(32), bytes(12), b"\xff" * 160, bytes(150)))
    bench = bench_with(steps, "chacha20-poly1305", parameters)
    assert len(play_both_ways(bench, operations, tmp_path)) == 98


def test_the_counter_carries_out_of_its_low_byte(steps, tmp_path):
    operation = sealing("258 blocks", *map(Random(2).randbytes, (32, 12, 5, 257 * 64 + 1)))
    bench = bench_with(steps, "chacha20-poly1305", {})
    assert len(play_both_ways(bench, [operation], tmp_path)) == 2
