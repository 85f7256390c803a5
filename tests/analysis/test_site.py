"""The data that the site's scripts are given. tests/browser has the site itself."""

import json
import shlex

from aebench_analysis import read_results
from aebench_analysis.families import Families
from aebench_analysis.report.contents import sections
from aebench_analysis.site import site_files
from synthetic import write


def data_of(results, downloads=()):
    files = site_files(sections(results), Families(results.entries, {}), [], downloads)
    calls = (text for name, text in files.items() if name.startswith("site/data/"))
    return dict(json.loads(b"[%s]" % text[len("aebenchData(") : -len(");\n")]) for text in calls)


def pages_of(data):
    return {design["id"]: data[f"designs/{design['stem']}"] for design in data["front"]["designs"]}


def test_routed_sky130_leads_unless_the_user_has_a_core_elsewhere(tmp_path):
    for design in "abc":
        write(tmp_path, design, tech="ecp5", stage="route", luts=100, fmax=50)
        write(tmp_path, design)
    write(tmp_path, "a", stage="route")
    write(tmp_path, "mine", interface="lwc")
    results = read_results(tmp_path)
    assert data_of(results)["front"]["lead"] == "sky130hd-route"
    front = data_of(results.marked(own="mine".__eq__))["front"]
    assert front["lead"] == "sky130hd-synth"
    assert [interface["name"] for interface in front["tables"][1]["interfaces"]] == [
        "lwc",
        "stream",
    ]


def test_namesakes_have_a_page_each(tmp_path):
    write(tmp_path / "ours", "core", built_in=True)
    write(tmp_path / "theirs", "core", built_in=False)
    pages = pages_of(data_of(read_results(tmp_path / "ours", tmp_path / "theirs")))
    subjects = {name: page["runs"][0]["commands"][0].split()[2] for name, page in pages.items()}
    assert subjects == {"core": "core", "core+outside": "PATH/TO/design.toml"}


def test_commands_repeat_the_clock_and_each_seed_and_quote_the_name(tmp_path):
    for seed in (1, 7):
        write(tmp_path, "a; b", clock=0.1, seed=seed)
    (run,) = pages_of(data_of(read_results(tmp_path)))["a; b"]["runs"]
    first = ["aebench", "bench", "a; b", "--tech", "sky130hd", "--stage", "synth", "--clock", "0.1"]
    assert list(map(shlex.split, run["commands"])) == [first, [*first, "--seed", "7"]]


def test_a_damaged_picture_is_named_and_only_files_that_exist_are_linked(tmp_path):
    write(tmp_path, "core").with_suffix(".png").write_text("no picture")
    data = data_of(read_results(tmp_path), ["sky130hd-synth/table.csv"])
    assert pages_of(data)["core"]["runs"][0]["unreadable"] == "core.png"
    downloads = data["tables/sky130hd-synth"]["downloads"]
    linked = [item["files"] for item in downloads["tables"] + downloads["plots"] if item["files"]]
    assert (linked, data["front"]["files"]) == ([{"CSV": "sky130hd-synth/table.csv"}], {})
