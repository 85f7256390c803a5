"""How a design's plan cuts operations into the beats of the `stream` interface."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

from aebench.catalog.code import Code, load_object
from aebench.errors import DesignError, Message
from aebench.simulation.operations import Operation
from aebench.simulation.reference import users_code
from aebench_designs import Field, Lengths, Plan, Planner, default_plan


@dataclass(frozen=True)
class Framing:
    code: Code | None
    block_bytes: int
    tag_bytes: int

    @cached_property
    def _planner(self) -> Planner:
        return cast(Planner, load_object(self.code)) if self.code else default_plan

    def fields(self, operation: Operation) -> dict[Field, bytes]:
        cut = len(operation.data) - (self.tag_bytes if operation.decrypt else 0)
        return {
            Field.NONCE: operation.nonce,
            Field.AD: operation.ad,
            Field.TEXT: operation.data[:cut],
            Field.TAG: operation.data[cut:],
            Field.SEALED: operation.data,
            Field.LENGTHS: len(operation.ad).to_bytes(8) + cut.to_bytes(8),
        }

    def plan(self, operation: Operation) -> Plan:
        fields = self.fields(operation)
        lengths = Lengths(
            block=self.block_bytes,
            nonce=len(fields[Field.NONCE]),
            ad=len(fields[Field.AD]),
            text=len(fields[Field.TEXT]),
            tag=len(fields[Field.TAG]),
        )
        plan = users_code(Message("plan"), lambda: self._planner(operation.direction, lengths))
        if not isinstance(plan, Plan) or not plan.beats:
            raise DesignError(f"the plan of {operation.label} is not a Plan with beats")
        return plan
