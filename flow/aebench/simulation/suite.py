"""All that is played on a design, with the results that it must give."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from aebench.catalog.design import Design
from aebench.engine.fingerprint import Symbol, data_fingerprint, fingerprint
from aebench.simulation.cycles import cycle_scenes, workload_scenes
from aebench.simulation.forgeries import forgery_check
from aebench.simulation.framing import Framing
from aebench.simulation.operations import Check, Scene
from aebench.simulation.reference import Question, Reference
from aebench.simulation.scenes import (
    known_answer_check,
    long_message,
    random_checks,
    round_trip_check,
)
from aebench.simulation.workload import power_scenes


@dataclass(frozen=True)
class Suite:
    design: Design
    block_bytes: int
    seed: int
    fifo_bytes: int | None = None
    # For a design without a model, from answers.py: the results of encryptions, whether the long
    # message is among them, and the plaintexts of those changed messages that are no forgeries.
    known: Mapping[Question, bytes] | None = None
    knows_long: bool = True
    genuine: Mapping[Question, bytes] = field(default_factory=dict)

    @cached_property
    def reference(self) -> Reference:
        return Reference(self.design, self.known)

    @cached_property
    def checks(self) -> list[Check]:
        """The known answers come first."""
        reference, block, seed = self.reference, self.block_bytes, self.seed
        known_answers = known_answer_check(reference, self.design.kat)
        long = long_message(reference, block, self.fifo_bytes, seed)
        round_trip = round_trip_check(reference, self.known or {}, but=long)
        if not self.knows_long:
            long = long.model_copy(
                update={"expected": None, "result_bytes": len(long.expected or b"")}
            )
        forgeries = forgery_check(reference, block, seed, self.genuine)
        checks = [
            known_answers,
            round_trip,
            *random_checks(reference, block, seed, long, forgeries),
        ]
        return [check for check in checks if check.operations]

    @cached_property
    def timings(self) -> list[Scene]:
        workloads = workload_scenes(self.reference, self.design.workloads, self.seed)
        return [*cycle_scenes(self.reference, self.block_bytes, self.seed), *workloads]

    @cached_property
    def power(self) -> list[Scene]:
        return power_scenes(self.reference, self.seed)

    @cached_property
    def model_sha256(self) -> str:
        """A user's model or plan may read anything, so it is run, and counts by what it gives."""
        if known := built_in_model_sha256(self.design):
            return known
        scenes = [*self.checks, *self.timings, *self.power]
        operations = [operation for scene in scenes for operation in scene.operations]
        plans = []
        if self.design.interface == "stream" and self.design.plan:
            framing = Framing(self.design.plan, self.block_bytes, self.reference.tag_bytes)
            plans = [repr(framing.plan(operation)) for operation in operations]
        return data_fingerprint([(o.key, o.nonce, o.data, o.expected) for o in operations], plans)

    def essence(self) -> object:
        tests = tests_of(self.design)
        from_rtl = self.known, self.knows_long, self.genuine
        return tests, self.model_sha256, self.block_bytes, self.seed, self.fifo_bytes, from_rtl


def tests_of(design: Design) -> Design:
    """The design but for its RTL, and for its code, which has a fingerprint of its own."""
    return design.model_copy(update=dict.fromkeys(["rtl", "model", "plan"]))


def built_in_model_sha256(design: Design) -> str | None:
    """The fingerprint of the model's and the plan's code, unless one is the user's own."""
    codes = design.model, design.plan
    if not all(code.is_built_in for code in codes if code):
        return None
    return fingerprint([code and Symbol(code.module, code.attribute) for code in codes])
