"""One driver for each interface: operations to input beats, and output beats to a judgement."""

from collections.abc import Mapping

from aebench.catalog.design import Design
from aebench.rtl.elaboration import Port
from aebench.simulation.drivers.base import Driver
from aebench.simulation.drivers.cipher import CipherDriver
from aebench.simulation.drivers.lwc import LwcDriver
from aebench.simulation.drivers.stream import StreamDriver
from aebench.simulation.reference import Reference


def driver_for(design: Design, ports: Mapping[str, Port], reference: Reference) -> Driver:
    if design.interface == "lwc":
        return LwcDriver(design, ports, reference)
    kind = CipherDriver if design.interface == "cipher" else StreamDriver
    return kind(design, ports, reference)
