"""Finds the encryptions that a core ends only once the next operation comes: see followers.py."""

from copy import copy
from dataclasses import replace

from aebench.engine.steps import Steps, step
from aebench.engine.workspace import Workspace
from aebench.errors import Message
from aebench.simulation.drivers.base import Driver
from aebench.simulation.operations import Manner, Operation, Scene, Shape
from aebench.simulation.reference import Reference
from aebench.simulation.simulator import Simulator
from aebench.simulation.verilator import TOOLS

_SHAPES = ((False, False), (False, True), (True, False))


def adapted_driver(steps: Steps, simulator: Simulator, reference: Reference) -> Driver:
    shapes = _unfinished(steps, simulator, reference.key_bytes, reference.nonce_bytes).value
    return _following(simulator.driver, shapes)


def _following(driver: Driver, shapes: tuple[Shape, ...]) -> Driver:
    driver = copy(driver)
    driver.unfinished = shapes
    return driver


@step("See whether operations end by themselves", tools=TOOLS)
def _unfinished(
    work: Workspace, simulator: Simulator, key_bytes: int, nonce_bytes: int
) -> tuple[Shape, ...]:
    def ends(driver: Driver, *shapes: Shape) -> bool:
        operations = tuple(
            Operation(
                label=Message("a short message"),
                key=bytes(key_bytes),
                nonce=bytes(nonce_bytes),
                ad=bytes(int(has_ad)),
                data=bytes(int(has_text)),
                expected=None,
            )
            for has_ad, has_text in shapes
        )
        scene = Scene(title=Message("short messages"), manner=Manner.SPACED, operations=operations)
        return not replace(simulator, driver=driver).attempt(work, [scene], 1).failure

    driver = simulator.driver
    if ends(driver, *_SHAPES):
        return ()
    return tuple(s for s in _SHAPES if not ends(driver, s) and ends(_following(driver, (s,)), s))
