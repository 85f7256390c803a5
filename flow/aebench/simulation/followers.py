"""For an LWC core that ends some encryptions only once the next operation is offered.

The API's testbench never waits for output, so such a core passes it. Ours waits, and would hang.
It therefore follows each such encryption with a short one, which is neither timed nor counted.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest

from aebench.errors import Message
from aebench.simulation.drivers.base import Driver
from aebench.simulation.operations import Manner, Operation, Scene, Shape


def with_followers(driver: Driver, scenes: Sequence[Scene]) -> Sequence[Scene]:
    def followed(scene: Scene) -> Iterator[Operation]:
        waits = scene.manner is Manner.SPACED or driver.reloads_key
        for operation, after in zip_longest(scene.operations, scene.operations[1:]):
            yield operation
            at_once = after and not waits and after.key == operation.key
            if _hangs(operation, driver.unfinished) and not (at_once and after.reset_after is None):
                yield _follower(operation.key, operation.nonce)

    return [
        scene.model_copy(update={"operations": tuple(followed(scene))})
        if driver.unfinished and scene.takes_followers
        else scene
        for scene in scenes
    ]


def _follower(key: bytes, nonce: bytes) -> Operation:
    label = Message("a short message that follows another")
    return Operation(
        label=label, key=key, nonce=nonce, ad=b"\0", data=b"\0", expected=None, follows=True
    )


def _hangs(operation: Operation, shapes: Collection[Shape]) -> bool:
    return not operation.decrypt and operation.reset_after is None and operation.shape in shapes
