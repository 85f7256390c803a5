"""`aebench bench --sweep`: its search on made-up flows, its bookkeeping, and one real run."""

import math
import random
from itertools import pairwise
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from aebench import AebenchError, read_record
from aebench.campaign.dispatch import Entry, Machine, dispatch
from aebench.campaign.forecast import Need
from aebench.campaign.outcome import Outcome
from aebench.campaign.request import requested_jobs
from aebench.campaign.sweep import Sweeps
from aebench.campaign.sweep_search import Reach, Search
from aebench.cli import app
from aebench.engine.limits import StepLimits
from aebench.errors import DesignError, RequestError
from support import FIXTURES, bench_tiny
from synthetic import write

TOY = FIXTURES / "toy_cipher"


def smooth(clock, least=200, top=500):
    """The area is 1 up to `least` MHz. A far miss reaches less than the `top` that can be met."""
    clock = clock or 0.8 * top
    if clock > top:
        return Reach(fmax_mhz=top * (0.99 if clock < 1.1 * top else 0.85))
    fmax = max(clock, least)
    return Reach(fmax_mhz=fmax, cost=1 + (fmax / least - 1) ** 2)


def searched(flow, count):
    search = Search(count, {None: flow(None)})
    for clocks in search.rounds():
        search.known |= {clock: flow(clock) for clock in clocks}
    return search.chosen(), search.known


@pytest.mark.parametrize("count", [2, 3, 5, 12, 32])
def test_the_points_span_the_flows_range_evenly(count):
    clocks, known = searched(smooth, count)
    assert len(clocks) == count
    assert (clocks[0], known[clocks[0]].cost) == (190, 1)
    assert 490 < clocks[-1] <= 500
    gaps = [high - low for low, high in pairwise([200, *clocks[1:]])]
    assert max(gaps) < 2 * min(gaps)
    assert len(known) <= count + 12


def test_the_least_area_is_sought_far_below_its_fmax():
    def flow(clock):
        return Reach(fmax_mhz=201, cost=1.00001) if clock and 120 < clock < 200 else smooth(clock)

    clocks, known = searched(flow, 3)
    assert (clocks[0], known[clocks[0]].cost) == (110, 1)


@pytest.mark.parametrize("seed", range(20))
def test_no_point_of_a_noisy_flow_fails_or_is_beaten_by_a_smaller_one(seed):
    def flow(clock):
        noise, plain = random.Random(f"{seed} {clock}"), smooth(clock)
        if plain.cost is None or not clock or clock < 200:
            return plain
        if noise.random() < 0.2:
            return Reach(reason="congested")
        return Reach(
            fmax_mhz=clock * noise.uniform(1, 1.03), cost=plain.cost * noise.uniform(1, 1.05)
        )

    clocks, known = searched(flow, 5)
    points = [known[clock] for clock in clocks]
    assert len(points) == 5
    assert points[0].cost == 1
    assert all(a.cost < b.cost and a.fmax_mhz < b.fmax_mhz for a, b in pairwise(points))
    assert points[-1].fmax_mhz >= max(c for c, r in known.items() if c and r.cost)


def test_the_default_point_ends_the_sweep_if_no_requested_clock_is_as_fast():
    clocks, _ = searched(lambda c: smooth(c) if c else Reach(fmax_mhz=530, cost=9), 4)
    assert (len(clocks), clocks[-1]) == (4, None)


def test_a_design_with_one_netlist_has_one_point():
    clocks, _ = searched(lambda c: Reach(fmax_mhz=300.07, cost=None if c and c > 300.07 else 2), 5)
    assert len(clocks) == 1


def jobs(seeds=(1,), **changes):
    request = {"study_name": None, "tech": "generic", "stage": None, "clocks_mhz": []}
    request |= {"sweep": 3, "seeds": seeds, "glitch": True, "limits": StepLimits()}
    return requested_jobs([str(TOY)], **request | changes)


def run(out, answer, seeds=(1,), rtl="0" * 64):
    """The jobs that are no trials, and the labels of the failures that the user sees."""
    origin = read_record(write(out / "origin", "x", provenance={"rtl_sha256": rtl})).provenance
    agenda = Sweeps(jobs(seeds), 3, out, lambda job: origin, print)
    points, shown = [], []
    while due := agenda.take():
        for job in due:
            if job.is_trial:
                shown += [seen.label for seen, _ in agenda.hear(job, answer(job))]
            else:
                points.append(job)
    return points, shown


def reached(job):
    return Outcome(None, reach=smooth(job.clock_mhz, top=600 - 100 * job.seed))


def test_seeds_share_clocks_that_all_of_them_meet(tmp_path):
    points, shown = run(tmp_path, reached, seeds=(1, 2))
    assert not shown
    assert [(job.sweep.point, job.seed) for job in points] == [
        (p, s) for p in (1, 2, 3) for s in (1, 2)
    ]
    assert len({job.clock_mhz for job in points}) == 3
    assert 392 < points[-1].clock_mhz <= 400


def test_a_new_sweep_sets_aside_only_its_own_earlier_points(tmp_path):
    mark = {"sweep": {"point": 1, "points": 2}, "tech": "generic"}
    old = write(tmp_path, "toy-cipher", clock=77, **mark)
    others = [
        write(tmp_path, "toy-cipher", clock=190, **mark),
        write(tmp_path, "toy-cipher", clock=77, seed=2, **mark),
        write(tmp_path, "toy-cipher2", clock=77, **mark),
        write(tmp_path, "toy-cipher", clock=50, tech="generic"),
        write(tmp_path, "toy-cipher", tech="generic"),
    ]
    points, _ = run(tmp_path, reached)
    assert all(job.clock_mhz for job in points)
    assert sorted(old.parent.glob("*.json")) == sorted(others)
    assert read_record(old.parent / "last-good" / old.name).requested_clock_mhz == 77

    points, _ = run(tmp_path, reached, rtl="1" * 64)
    assert (points[-1].clock_mhz, points[-1].sweep) == (None, None)


def test_a_failure_is_shown_and_a_fault_of_the_set_up_decides_no_point(tmp_path):
    failed = Outcome(read_record(write(tmp_path / "x", "x", error="no")), DesignError("no"))
    assert run(tmp_path, lambda job: failed) == ([], ["toy-cipher"])

    points, shown = run(tmp_path, lambda job: failed if job.clock_mhz == 190 else reached(job))
    assert (points[0].clock_mhz, len(points), shown) == (160, 3, ["toy-cipher+190mhz"])

    lost = Outcome(None, RequestError("lost"))
    answer = lambda job: lost if job.clock_mhz == 190 else reached(job)  # noqa: E731
    assert run(tmp_path, answer) == ([], ["toy-cipher+190mhz"])


def test_a_point_goes_to_the_machine_that_ran_its_trial():
    started = SimpleNamespace(done=lambda: True, outcome=lambda: Outcome(None))
    machines = dict.fromkeys(("one", "two"), Machine(2, math.inf))
    pool = SimpleNamespace(machines=lambda: machines, start=lambda *_: started)
    entries = [Entry(name, Need(1, 1), warm=name) for name in ("two", "gone", "one")]
    places = {entry.job: entry.machine for entry, _ in dispatch(entries, pool, lambda left: None)}
    assert places == {"one": "one", "two": "two", "gone": "one"}


def test_a_sweep_takes_the_place_of_a_studys_clocks():
    assert {job.clock_mhz for job in jobs(study_name="cloc", stage="synth")} == {None}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        *((["--sweep", n], f"--sweep takes from 2 .* not {n}") for n in ("1", "0", "-3", "33")),
        (["--sweep", "3", "--clock", "50"], "either it or --clock"),
    ],
)
def test_a_wrong_sweep_is_refused(arguments, message):
    with pytest.raises(AebenchError, match=message) as refusal:
        CliRunner().invoke(app, ["bench", str(TOY), *arguments], catch_exceptions=False)
    assert refusal.value.exit_status == 2


def test_a_real_sweep_resumes_and_each_point_is_a_plain_run(tmp_path):
    def bench(*arguments, status=0):
        result = bench_tiny(TOY, "--no-glitch", *arguments, cwd=tmp_path)
        assert result.returncode == status, result.stderr
        return result.stderr

    def records(out="runs"):
        found = map(read_record, (tmp_path / out).glob("tiny/synth/*.json"))
        return sorted(found, key=lambda record: record.requested_clock_mhz)

    bench("--sweep", 3)
    low, middle, high = points = records()
    assert [(r.status, r.sweep.point) for r in points] == [("ok", 1), ("ok", 2), ("ok", 3)]
    assert low.cost.value < middle.cost.value < high.cost.value

    clocks = 1, middle.requested_clock_mhz, 1.03 * high.metrics.fmax_mhz
    bench(*(f"--clock={clock}" for clock in clocks), "--out", "plain", status=1)
    slow, same, beyond = records("plain")
    assert low.cost.value <= slow.cost.value
    assert (same.metrics, same.checks, same.sweep) == (middle.metrics, middle.checks, None)
    assert "cannot meet" in beyond.error

    log = bench("--sweep", 2, "--jobs", 2)
    assert (log.count("is up to date"), log.count("starts on")) == (2, 0)
    bench("--clock", high.requested_clock_mhz)
    assert [(r.metrics, r.sweep.point, r.sweep.points) for r in records()] == [
        (low.metrics, 1, 2),
        (high.metrics, 2, 2),
    ]
