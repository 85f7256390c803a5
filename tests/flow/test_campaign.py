"""Campaigns on this machine and on a cluster, and the faults that they must survive."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from aebench import read_record
from aebench.campaign.dispatch import Entry, Machine, dispatch
from aebench.campaign.forecast import Need
from aebench.campaign.outcome import Outcome
from aebench.engine.cache import in_use
from aebench.locations import cache_root
from support import FIXTURES, TINY_PDK, TINY_SYNTH, aebench, bench_tiny, environment, wait_for

TOY = FIXTURES / "toy_cipher"
SEEDS = ("--seeds", 2)
FOLDER = "runs/tiny/synth"
NAMES = ["toy-cipher+seed2.json", "toy-cipher.json"]


def figures(folder):
    records = {path.name: read_record(path) for path in sorted((folder / FOLDER).glob("*.json"))}
    return {name: (r.status, r.metrics, r.checks) for name, r in records.items()}


@pytest.fixture(scope="module")
def serial(tmp_path_factory):
    """The figures of a run of one job at a time."""
    folder = tmp_path_factory.mktemp("serial")
    assert bench_tiny(TOY, *SEEDS, cwd=folder).returncode == 0
    assert list(figures(folder)) == NAMES
    return figures(folder)


def own_cache(folder):
    """With the tools, and with the two compiled programs that every design shares."""
    (folder / "steps").mkdir(parents=True)
    (folder / "tools").symlink_to(cache_root() / "tools")
    for receipt in (cache_root() / "steps").glob("*/receipt.json"):
        if any(receipt.with_name(name).exists() for name in ("host.o", "optimiser")):
            shutil.copytree(receipt.parent, folder / "steps" / receipt.parent.name)
    return folder


@contextmanager
def running(*arguments, cwd, **env):
    """A Python module in the background, with its output in a file."""
    command = [sys.executable, "-m", *map(str, arguments)]
    with (cwd / f"output-{len(list(cwd.glob('output-*')))}").open("w+") as output:
        process = subprocess.Popen(
            command, cwd=cwd, env=environment(**env), stdout=output, stderr=subprocess.STDOUT
        )
        process.output = (cwd / output.name).read_text
        try:
            yield process
        finally:
            process.kill()
            process.wait()


def campaign(*arguments, cwd, **env):
    return running(
        "aebench", "bench", TOY, *TINY_SYNTH, *arguments, cwd=cwd, PDK_ROOT=TINY_PDK, **env
    )


def descendants(process):
    return psutil.Process(process.pid).children(recursive=True)


def are_gone(processes):
    try:
        return all(not p.is_running() or p.status() == psutil.STATUS_ZOMBIE for p in processes)
    except psutil.NoSuchProcess:
        return False


def test_seeds_change_the_netlist_and_the_workload(serial):
    (_, second, _), (_, first, _) = serial.values()
    assert first.critical_path != second.critical_path
    assert first.power_mw != second.power_mw
    for metrics in (first, second):
        low, high = metrics.power_interval_mw
        assert 0.9 * metrics.power_mw < low < metrics.power_mw < high < 1.1 * metrics.power_mw
    # Like workloads differ by about as much as the intervals say.
    assert abs(first.power_mw - second.power_mw) < 3 * (high - low)


def test_a_study_runs_at_each_of_its_clocks(tmp_path):
    (tmp_path / "study.toml").write_text(f"designs = ['{TOY}']\nclocks_mhz = [10]\n")
    result = aebench("bench", "--study", "study.toml", *TINY_SYNTH, cwd=tmp_path, PDK_ROOT=TINY_PDK)
    assert result.returncode == 0, result.stderr
    assert list(figures(tmp_path)) == ["toy-cipher+10mhz.json", "toy-cipher.json"]


def test_two_campaigns_share_an_output_folder(serial, tmp_path):
    with campaign(*SEEDS, "--jobs", 2, cwd=tmp_path) as one, campaign(*SEEDS, cwd=tmp_path) as two:
        assert (one.wait(), two.wait()) == (0, 0), one.output() + two.output()
    assert figures(tmp_path) == serial
    assert all((tmp_path / FOLDER / name[:-5]).with_suffix(".files").is_dir() for name in NAMES)
    assert not (tmp_path / FOLDER / ".incoming").exists()


@pytest.mark.parametrize("jobs", [1, 2])
def test_failing_designs_do_not_stop_the_others(jobs, serial, toy, tmp_path):
    broken = toy("toy_cipher", ("logic done_q;", "logic done_q"), folder="broken")
    raising = toy("toy_cipher", folder="raising")
    with raising.with_name("model.py").open("a") as model:
        model.write(
            "\nplain = MODEL.encrypt\ncalls = iter(range(20))\n"
            "type(MODEL).encrypt = lambda _, *given: (next(calls), plain(*given))[1]\n"
        )
    for manifest in (broken, raising):
        manifest.write_text(manifest.read_text().replace("toy-cipher", manifest.parent.name))
    result = bench_tiny(broken, raising, TOY, "--jobs", jobs, cwd=tmp_path)
    assert result.returncode == 1
    assert "the model raised" in result.stderr
    assert figures(tmp_path) == {
        "broken.json": ("failed", None, None),
        "raising.json": ("failed", None, None),
        "toy-cipher.json": serial["toy-cipher.json"],
    }


def test_a_job_whose_process_dies_does_not_stop_the_others(serial, toy, tmp_path):
    dying = toy("toy_cipher")
    dying.write_text(dying.read_text().replace("toy-cipher", "dying"))
    with dying.with_name("model.py").open("a") as model:
        model.write("\nimport os, sys\nif sys.argv[-1] == 'cached':\n    os.abort()\n")
    result = bench_tiny(dying, TOY, "--jobs", 2, cwd=tmp_path)
    assert result.returncode == 2
    assert "dying: the job's process crashed (Aborted)" in result.stderr
    assert figures(tmp_path) == {"toy-cipher.json": serial["toy-cipher.json"]}


def test_after_kill_9_a_rerun_does_only_what_is_left(serial, tmp_path):
    cache = own_cache(tmp_path / "cache")
    before = set(cache.glob("steps/*/receipt.json"))
    with campaign(*SEEDS, "--jobs", 2, cwd=tmp_path, AEBENCH_CACHE=cache) as command:
        wait_for(lambda: list(cache.glob("steps/*/netlist.v")))
        children = descendants(command)
    wait_for(lambda: are_gone(children))
    assert not figures(tmp_path)

    # The kill may fall between creating a receipt and writing it. That step has not finished.
    receipts = {path: path.stat() for path in cache.glob("steps/*/receipt.json")}
    finished = {path: stat.st_mtime_ns for path, stat in receipts.items() if stat.st_size}
    assert len(finished) > len(before) + 3
    result = bench_tiny(TOY, *SEEDS, "--jobs", 2, cwd=tmp_path, AEBENCH_CACHE=cache)
    assert result.returncode == 0, result.stderr
    assert figures(tmp_path) == serial
    assert {path: path.stat().st_mtime_ns for path in finished} == finished

    # A damaged entry is made again, and a killed tool costs only its own step.
    (saif,) = (p for p in cache.glob("steps/*/activity.saif") if p.read_text() == own(tmp_path))
    saif.write_text("damaged")
    with campaign(cwd=tmp_path, AEBENCH_CACHE=cache) as command:
        wait_for(lambda: kill_tool(command, "power.tcl"))
        assert command.wait() == 1
        assert "crashed (Killed)" in command.output()
    result = bench_tiny(TOY, cwd=tmp_path, AEBENCH_CACHE=cache)
    redone = [
        line for line in result.stderr.splitlines() if " ok " in line and "cached" not in line
    ]
    assert [line.split()[1:3] for line in redone] == [["Compute", "power"]]
    assert figures(tmp_path) == serial


def own(folder):
    return (folder / FOLDER / "toy-cipher.files/activity.saif").read_text()


def kill_tool(command, script):
    """The OpenSTA that runs `script`."""
    try:
        tools = [p for p in psutil.Process(command.pid).children() if "load.tcl" in p.cmdline()[-1]]
        return [p.kill() for p in tools if script in Path(p.cwd(), "settings.tcl").read_text()]
    except (psutil.NoSuchProcess, IndexError):
        return []


def on_small_disk(folder, kilobytes, script, cwd):
    """Runs a shell script that sees a file system of that size at `folder`."""
    mount = ["unshare", "--map-root-user", "--mount", "sh", "-ec"]
    if not shutil.which("unshare") or subprocess.run([*mount, "true"], check=False).returncode:
        pytest.skip("cannot mount a small file system")
    folder.mkdir(exist_ok=True)
    bench = f"bench() {{ '{sys.executable}' -m aebench bench '{TOY}' \"$@\"; }}"
    script = f"{bench}; mount -t tmpfs -o size={kilobytes}k none '{folder}'; {script}"
    arguments = [*mount, script, "sh", *TINY_SYNTH]
    env = environment(PDK_ROOT=TINY_PDK)
    return subprocess.run(arguments, cwd=cwd, env=env, capture_output=True, text=True, check=False)


def test_a_full_output_disk_leaves_the_earlier_record_whole(serial, tmp_path):
    script = """bench "$@"; cp -r runs before; cat /dev/zero > runs/filler || true
    bench "$@" || echo "status $?"; rm runs/filler; diff -r runs before && echo unchanged"""
    result = on_small_disk(tmp_path / "runs", 1024, script, tmp_path)
    assert result.stdout.split()[-3:] == ["status", "2", "unchanged"], result.stderr
    assert "No space left on device" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("kilobytes", [16, 4096])
def test_a_full_cache_is_not_blamed_on_the_design(kilobytes, serial, tmp_path):
    bench_tiny(TOY, cwd=tmp_path)
    script = f"""ln -s '{cache_root() / "tools"}' cache/tools
    AEBENCH_CACHE=cache bench "$@" || echo "status $?"; find cache -name receipt.json"""
    result = on_small_disk(tmp_path / "cache", kilobytes, script, tmp_path)
    assert result.stdout == "status 2\n", result.stderr
    assert "No space left on device" in result.stderr
    assert figures(tmp_path) == {"toy-cipher.json": serial["toy-cipher.json"]}


class Cluster:
    def __init__(self, stack, folder):
        self.stack, self.folder = stack, folder
        options = ["--host", "127.0.0.1", "--port", 0, "--no-dashboard"]
        options += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", "scheduler.json"]
        self.start("distributed.cli.dask_scheduler", *options, cwd=folder)
        file = folder / "scheduler.json"
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def start(self, *arguments, **options):
        return self.stack.enter_context(running(*arguments, **options))

    def add_worker(self, name, pdk=TINY_PDK):
        options = ["--host", "127.0.0.1", "--nthreads", 1, "--no-nanny", "--no-dashboard"]
        options += ["--dashboard-address", "127.0.0.1:0"]
        home = own_cache(self.folder / name)
        worker = self.start(
            "distributed.cli.dask_worker",
            self.address,
            *options,
            cwd=home,
            AEBENCH_CACHE=home,
            PDK_ROOT=pdk,
        )
        wait_for(lambda: "Registered to" in worker.output())
        return worker


@pytest.fixture
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(stack, tmp_path_factory.mktemp("cluster"))


def test_a_cluster_gives_the_local_figures_though_a_worker_dies(serial, cluster, toy, tmp_path):
    victim, _ = cluster.add_worker("one"), cluster.add_worker("two")
    with campaign(*SEEDS, "--scheduler", cluster.address, cwd=tmp_path) as command:
        wait_for(lambda: list(cluster.folder.glob("one/steps/*/elaborated.il")))
        children = descendants(victim)
        victim.kill()
        wait_for(lambda: are_gone(children))
        assert command.wait() == 0, command.output()
        assert "lost its worker" in command.output()
    assert figures(tmp_path) == serial
    assert list((tmp_path / FOLDER).glob("toy-cipher.files/logs/*/*.log"))

    (tmp_path / FOLDER / NAMES[0]).write_text("{")
    result = bench_tiny(TOY, *SEEDS, "--scheduler", cluster.address, cwd=tmp_path)
    assert "toy-cipher is up to date" in result.stderr
    assert result.stderr.count("starts on") == 1
    assert figures(tmp_path) == serial


def test_a_worker_with_another_pdk_is_refused(cluster, tmp_path):
    pdk = shutil.copytree(TINY_PDK, tmp_path / "pdk")
    liberty = pdk / "tiny/tiny.lib"
    liberty.write_text(liberty.read_text().replace("area : 24", "area : 23"))
    cluster.add_worker("other", pdk)
    result = bench_tiny(TOY, "--scheduler", cluster.address, cwd=tmp_path)
    assert result.returncode == 2
    assert re.search(r"is refused: the PDK is \w+ there, \w+ here", result.stderr)
    assert not figures(tmp_path)


def test_the_longest_jobs_go_first_as_far_as_memory_allows():
    needs = {"short": (1, 100), "long": (9, 700), "big": (5, 700), "huge": (2, 5000)}
    entries = [Entry(name, Need(*need)) for name, need in needs.items()]
    started = SimpleNamespace(done=lambda: True, outcome=lambda: Outcome(None))
    pool = SimpleNamespace(machines=lambda: {"one": Machine(2, 1000)}, start=lambda *_: started)
    together = []
    list(dispatch(entries, pool, lambda left: together.append([e.job for e in left if e.started])))
    assert together == [["long", "short"], ["big"], ["huge"]]


def test_a_job_that_keeps_losing_its_worker_is_given_up():
    entry = Entry("job", Need(1, 1))
    lost = SimpleNamespace(done=lambda: True, outcome=lambda: None)
    pool = SimpleNamespace(machines=lambda: {"one": Machine(1, 1)}, start=lambda *_: lost)
    ((_, outcome),) = dispatch([entry], pool, lambda left: None)
    assert (entry.starts, outcome.record, outcome.error.exit_status) == (3, None, 2)


def test_clean_frees_only_its_own_files_and_not_during_a_run(tmp_path, monkeypatch):
    names = [
        f"steps/{'a' * 24}/netlist.v",
        f"tools/{'b' * 12}/bin",
        "steps/thesis.tex",
        "tools/saw",
    ]
    step, tool, *foreign = files = [tmp_path / name for name in names]
    for file in files:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(os.urandom(1_000_000))
    monkeypatch.setenv("AEBENCH_CACHE", str(tmp_path))

    with in_use():
        assert "another run is using" in aebench("clean", cwd=tmp_path).stderr
        assert re.search(r"steps +1\.0 MB", aebench("clean", "--dry-run", cwd=tmp_path).stdout)
    assert step.exists()
    assert aebench("clean", cwd=tmp_path).returncode == 0
    assert (step.exists(), tool.exists()) == (False, True)
    aebench("clean", "--all", cwd=tmp_path)
    assert [file for file in files if file.exists()] == foreign
