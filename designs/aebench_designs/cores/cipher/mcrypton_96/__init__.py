"""mCrypton-96 by itself, in both directions."""

from aebench_designs.primitives.mcrypton.model import MCrypton96

MODEL = MCrypton96()
