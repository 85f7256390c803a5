"""The limits on the size of RTL as it is elaborated."""

from typing import NamedTuple

from aebench.catalog.reading.draft import MAX_CONSTANT_STEPS, MAX_GENERATE_STEPS
from aebench.errors import DesignError, Message


class SizeLimit(NamedTuple):
    most: int
    what: Message

    def refusal(self, place: str | None = None) -> DesignError:
        where = f" ({place})" if place else ""
        return DesignError(
            f"the RTL is too large: it has more than {self.most:,} {self.what}{where}"
        )


OPERATORS = SizeLimit(1_000_000, Message("operators"))
SIGNAL_BITS = SizeLimit(2**20, Message("bits in one signal"))
ITERATIONS = SizeLimit(1_000_000, Message("iterations in one nest of loops"))
BLOCKS = SizeLimit(1_000_000, Message("instances and generate blocks"))
GENERATE_STEPS = SizeLimit(MAX_GENERATE_STEPS, Message("iterations in one nest of generate loops"))
CONSTANT_STEPS = SizeLimit(MAX_CONSTANT_STEPS, Message("steps in one call of a constant function"))
