"""Decides claims with ABC. Its effort is bounded in conflicts, so every machine gets one answer."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass

from aebench.engine.workspace import Workspace
from aebench.errors import DesignError, RequestError
from aebench.probes.equivalence.aig import FALSE, TRUE, Aig, aiger_outputs
from aebench.probes.equivalence.miter import Claim

_ABC = "yosys-abc"
_MITER, _SWEPT = "miter.aig", "swept.aig"


@dataclass(frozen=True)
class Conflicts:
    per_node: tuple[int, ...] = (100, 5_000)  # In each sweep, which merges equal inner nodes.
    per_claim: int = 300_000  # For a claim that the sweeps leave open.


def decide(work: Workspace, aig: Aig, claims: Sequence[Claim], bound: Conflicts) -> None:
    """Raises unless every claim is proved."""
    if not shutil.which(_ABC, path=work.tools.environment["PATH"]):
        raise RequestError(f"{_ABC} is not on PATH. It comes with Yosys, and proves the netlist.")
    (work.folder / _MITER).write_bytes(aig.aiger([claim.violated for claim in claims]))
    sweeps = [f"&fraig -x -C {conflicts}" for conflicts in bound.per_node]
    _abc(work, "sweep.log", f"&r {_MITER}", *sweeps, f"&w {_SWEPT}")
    if not (work.folder / _SWEPT).exists():
        raise work.failure("ABC gave no result", "sweep.log")
    left = aiger_outputs((work.folder / _SWEPT).read_bytes())
    for index, (claim, literal) in enumerate(zip(claims, left, strict=True)):
        holds = literal == FALSE or (literal != TRUE and _holds(work, index, bound.per_claim))
        if holds is None:
            raise DesignError(
                f"the netlist could not be proved equivalent to the RTL: {claim.subject} is "
                f"undecided after {bound.per_claim:,} conflicts"
            )
        if not holds:
            raise DesignError(f"the netlist differs from the RTL in {claim.subject}")
    for name in (_MITER, _SWEPT):
        (work.folder / name).unlink()


def _holds(work: Workspace, index: int, conflicts: int) -> bool | None:
    log = f"claim-{index}.log"
    _abc(work, log, f"&r {_SWEPT}", f"&cone -O {index}", f"&glucose -C {conflicts}")
    answer = re.search(r"(?m)^(UNSATISFIABLE|SATISFIABLE|INDETERMINATE)\b", work.read(log))
    if not answer:
        raise work.failure("ABC gave no answer", log)
    return None if answer[1] == "INDETERMINATE" else answer[1] == "UNSATISFIABLE"


def _abc(work: Workspace, log: str, *commands: str) -> None:
    work.run([_ABC, "-s", "-c", "; ".join(commands)], log)  # -s: without the user's abc.rc.
