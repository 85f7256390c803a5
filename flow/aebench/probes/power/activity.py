"""Counts the toggles of every net while scenes are played on a netlist."""

from collections.abc import Sequence

from aebench.engine.workspace import Workspace
from aebench.errors import DesignError
from aebench.probes.power.saif import Activity, Counts
from aebench.simulation.operations import Scene
from aebench.simulation.script import Counting, activity_file
from aebench.simulation.simulator import Simulator
from aebench.targets.asic.netlist.gates import GateModel
from aebench.targets.asic.netlist.netlist import Netlist


def count_activity(
    work: Workspace,
    simulator: Simulator,
    netlist: Netlist,
    model: GateModel,
    scenes: Sequence[Scene],
    seed: int,
    sampled_cycles: int,
) -> Activity:
    """With several scenes, each is a group. Also leaves the file SAMPLE."""
    played = simulator.play(work, scenes, seed, Counting(model.clock_nets, sampled_cycles))
    spans = [span for scene in scenes for span in played[scene.title]]
    totals = [list(map(int, work.read(activity_file(i)).split())) for i in range(len(scenes))]

    def counts(now: list[int], before: list[int]) -> Counts:
        cycles, *rest = (a - b for a, b in zip(now, before, strict=True))
        return Counts(
            cycles=cycles,
            nets={net: (rest[2 * i], rest[2 * i + 1]) for i, net in enumerate(model.nets)},
        )

    nothing = [0] * len(totals[0])
    whole = counts(totals[-1], nothing)
    if whole.cycles != spans[-1].last - spans[0].first + 1:
        raise DesignError(
            f"activity was counted for {whole.cycles} cycles, not for the whole workload"
        )
    return Activity(
        cycles=whole.cycles,
        nets=whole.nets,
        terminals={terminal.name: terminal.net for terminal in netlist.terminals},
        instances=model.instances,
        groups=tuple(map(counts, totals, [nothing, *totals])) if len(scenes) > 1 else (),
    )
