"""The built-in studies on an FPGA, beside the same studies on an ASIC."""

from aebench.cli.studies import study_to_report
from aebench_analysis import read_results
from aebench_analysis.report.contents import sections
from synthetic import write


def sheets(folder, study, section):
    found = {s.folder: s for s in sections(read_results(folder), [study_to_report(study)])}
    return {sheet.name: sheet for sheet in found[section].sheets}


def verdicts(sheet):
    return {row.cells[0].text: row.cells[-1].text for row in sheet.rows}


def test_pipelining_is_judged_in_luts_and_set_beside_the_asic(tmp_path):
    for design in study_to_report("pipelining").designs:
        piped = "@" in design
        write(
            tmp_path,
            design,
            tech="ecp5",
            stage="route",
            luts=1000 + 100 * piped,
            fmax=100 + 90 * piped,
        )
        write(tmp_path, design, tech="xc6v", luts=800 + 200 * piped)
        write(tmp_path, design, area=10 + 3 * piped, fmax=200 + 100 * piped)
    routed = sheets(tmp_path, "pipelining", "ecp5-route-pipelining")
    assert verdicts(routed["claims"]) == {
        "A register inside the round raises the clock": "holds",
        "It raises throughput as much": "holds",
        "It takes more LUTs": "holds",
        "Throughput per area rises": "holds",
        "Throughput per area falls for Minalpher": "does not hold",
    }
    across = routed["two-stages-against-one-across-targets"]
    headings = [column.heading for column in across.columns[1:]]
    assert headings == ["Published", "ecp5, route", "sky130hd, synth", "xc6v, synth"]
    scream = {row.group: row.cells[1:] for row in across.rows if "scream" in row.cells[0].text}
    assert [cell.text for cell in scream["Area"]] == ["1.089×", "1.100×", "1.300×", "1.250×"]
    assert [cell.text for cell in scream["Fmax"]] == ["1.848×", "1.900×", "1.500×", "–"]

    assert list(verdicts(sheets(tmp_path, "pipelining", "xc6v-synth-pipelining")["claims"])) == [
        "It takes more LUTs"
    ]
    on_asic = sheets(tmp_path, "pipelining", "sky130hd-synth-pipelining")
    assert "It takes more LUTs" not in verdicts(on_asic["claims"])


def test_a_co_design_is_judged_by_its_accelerator(tmp_path):
    study = study_to_report("nonce-misuse")
    for design in (*study.designs, *study.fpga_designs):
        path = write(tmp_path, design, tech="cyclonev", luts=5000 if "@code" in design else 4000)
        if "@code" in design:
            part = '"accelerator": {"luts": 3000, "flip_flops": 1, "latches": 0, "block_rams": 0}'
            path.write_text(path.read_text().replace('"accelerator": null', part))
    found = verdicts(sheets(tmp_path, "nonce-misuse", "cyclonev-synth-nonce-misuse")["claims"])
    assert found["A co-design's accelerator is smaller than the whole core in hardware"] == "holds"
    assert not [claim for claim in found if "power" in claim or "throughput" in claim]
