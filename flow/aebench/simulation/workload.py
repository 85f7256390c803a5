"""The workload whose switching activity gives the power figures."""

from random import Random

from aebench.errors import Message
from aebench.simulation.operations import Manner, Scene
from aebench.simulation.reference import Reference

KEYS = 100
GROUPS = 5  # Of keys; the spread of their power gives its confidence interval.
MESSAGES_PER_KEY = 10
MESSAGE_BYTES = 64
AD_BYTES = 16


def power_scenes(reference: Reference, seed: int) -> list[Scene]:
    """One for each group of keys."""
    random = Random(f"workload {seed}")
    block = reference.cipher_block_bytes
    ad_bytes, text_bytes = (0, block) if block else (AD_BYTES, MESSAGE_BYTES)
    keys = [random.randbytes(reference.key_bytes) for _ in range(KEYS)]
    operations = [
        reference.encryption(random, key, ad_bytes, text_bytes)
        for key in keys
        for _ in range(MESSAGES_PER_KEY)
    ]
    size = len(operations) // GROUPS
    return [
        Scene(
            title=Message(f"the power workload, part {group + 1}"),
            manner=Manner.QUIET,
            operations=tuple(operations[group * size : (group + 1) * size]),
        )
        for group in range(GROUPS)
    ]
