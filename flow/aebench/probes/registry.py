"""The probes, in the order in which they run."""

from collections.abc import Sequence
from typing import Any

from aebench.job import Job
from aebench.probes.base import Probe
from aebench.probes.codesign import Accelerator, SoftwareBaseline
from aebench.probes.equivalence.fpga import FpgaEquivalence
from aebench.probes.equivalence.proof import Equivalence
from aebench.probes.modules.breakdown import Modules, ModulesWithGlitches
from aebench.probes.netlist_check import NetlistCheck
from aebench.probes.power.glitches import GlitchPower
from aebench.probes.power.zero_delay import ZeroDelayPower
from aebench.schema import Inert
from aebench.targets.registry import TARGETS

# Where two give the same key, the later one's value is recorded.
PROBES: Inert[Sequence[Probe[Any]]] = [
    NetlistCheck(),
    Equivalence(),
    FpgaEquivalence(),
    ZeroDelayPower(),
    GlitchPower(),
    Modules(),
    ModulesWithGlitches(),
    Accelerator(),
    SoftwareBaseline(),
]


def probes_for(job: Job) -> list[Probe[Any]]:
    implementation = TARGETS[job.technology.kind].implementation_type
    return [probe for probe in PROBES if probe.applies(job, implementation)]
