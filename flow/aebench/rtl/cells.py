"""What the front end knows of the library cells that RTL instantiates."""

import re

from aebench.errors import DesignError

# The model of a library's gate holds one of these. It becomes a `$lut`, which synthesis keeps.
LUT = "aebench_lut"
LUT_MODULE = f"""module {LUT} #(parameter WIDTH = 1, parameter [2**WIDTH-1:0] LUT = 0) (
  input [WIDTH-1:0] A, output Y);
  assign Y = LUT[A];
endmodule
"""


class MissingModulesError(DesignError):
    """The RTL instantiates modules without a source, which may be a library's cells."""

    def __init__(self, error: DesignError, names: list[str]) -> None:
        super().__init__(error.message, error.files)
        self.names = names


def missing_modules(log: str) -> list[str]:
    return sorted(set(re.findall(r"(?i)error: unknown module '(.+)'", log)))
