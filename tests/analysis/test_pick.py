"""The best design under constraints."""

import json

import pytest

from aebench import AebenchError
from aebench_analysis import Needs, Setting, pick, read_results
from support import aebench
from synthetic import write


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("records")
    # On 64 bytes: 102, 1463 and 2926 Mbps. On long messages: 2560, 2560 and 5120.
    write(folder, "slow-start", stage="route", area=4, overhead=960, power=1)
    write(folder, "middle", stage="route", area=7, power=3)
    write(folder, "large", stage="route", area=20, fmax=400, power=4)
    write(folder, "bare", stage="route", area=1, interface="cipher")
    write(folder, "broken", stage="route", error="DRC")
    write(folder, "unrouted", area=0.5)
    return folder


def ask(folder, **needs):
    return pick(read_results(folder), Setting("sky130hd", "route"), Needs(**needs))


@pytest.mark.parametrize(
    ("needs", "expected"),
    [
        ({"min_mbps": 500}, ["slow-start", "middle", "large"]),
        ({"min_mbps": 500, "message_bytes": 64}, ["middle", "large"]),
        ({"goal": "energy"}, ["large", "middle", "slow-start"]),
        ({"goal": "energy", "max_kge": 8}, ["middle", "slow-start"]),
        ({"goal": "throughput", "max_mw": 3, "message_bytes": 16}, ["middle", "slow-start"]),
        ({"goal": "throughput-per-area", "message_bytes": 64}, ["middle", "large", "slow-start"]),
        ({"goal": "power", "min_mhz": 201}, ["large"]),
        ({"max_pj_per_bit": 2}, ["large"]),
    ],
)
def test_goals_and_bounds(folder, needs, expected):
    assert [entry.design for entry in ask(folder, **needs).candidates["stream"]] == expected


@pytest.mark.parametrize(
    ("needs", "message"),
    [
        ({"message_bytes": 100}, "choose 16, 64, 1536"),
        ({"interface": "lwc"}, "choose stream, cipher"),
        ({"max_kge": float("nan")}, "above zero"),
        ({"goal": "beauty"}, "choose area"),
    ],
)
def test_questions_without_an_answer(folder, needs, message):
    with pytest.raises(AebenchError, match=message):
        ask(folder, **needs)


@pytest.mark.parametrize("options", [(), ("--glitch",)])
def test_power_is_with_glitches_at_the_furthest_stage_that_has_them(tmp_path, options):
    write(tmp_path, "deep", power=2, glitch=3)
    write(tmp_path, "shallow", power=4, glitch=1.1)
    write(tmp_path, "unknown", power=1, activity="zero-delay")
    write(tmp_path, "routed", stage="route", power=1, activity="zero-delay")
    result = aebench("pick", tmp_path, "--goal", "power", *options, "--json", cwd=tmp_path)
    answers = {answer["design"]: answer["power_mw"] for answer in json.loads(result.stdout)}
    assert list(answers.items()) == [("shallow", pytest.approx(4.4)), ("deep", 6)]
    assert "no figure with glitches: unknown." in result.stderr


def test_without_glitches_the_answer_is_labelled(tmp_path):
    write(tmp_path, "deep", power=2, delays=3)
    write(tmp_path, "shallow", power=4, delays=1.1)
    result = aebench("pick", tmp_path, "--goal", "power", "--no-glitch", "--json", cwd=tmp_path)
    answers = [(a["design"], a["power_mw"], a["activity"]) for a in json.loads(result.stdout)]
    assert answers == [("deep", 2, "zero-delay"), ("shallow", 4, "zero-delay")]


def test_the_command(folder):
    options = ("--min-mbps", 500, "--message-bytes", 64, "--top", 1, "--json")
    result = aebench("pick", folder, *options, cwd=folder)
    answers = json.loads(result.stdout)
    assert [(a["design"], a["stage"]) for a in answers] == [("middle", "route"), ("bare", "route")]
    assert answers[0]["throughput_at_clock_mbps"] == pytest.approx(512 * 200 / 70)
    assert "Left out because they failed: broken." in result.stderr

    result = aebench("pick", folder, "--min-mbps", 9000, cwd=folder)
    assert result.returncode == 1
    assert "the best is large, 5120 Mbps" in result.stdout
