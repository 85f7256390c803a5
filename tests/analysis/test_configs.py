"""The built-in studies, against the built-in designs."""

import pytest

from aebench.catalog.design import built_in
from aebench.catalog.named import configs_in
from aebench.cli.studies import study_to_report
from aebench.files import read_toml
from aebench.locations import CONFIGS


@pytest.mark.parametrize("name", configs_in("studies"))
def test_a_built_in_study_has_its_designs_and_their_workloads(name):
    study, manifests = study_to_report(name), built_in()
    assert {*study.designs, *study.fpga_designs} <= set(manifests)
    assert set(study.plan.outside).isdisjoint(manifests)
    for paper in study.ranked_papers.values():
        assert {design for table in paper.tables for design in table.rows} <= set(study.designs)
    for table in study.plan.tables:
        for design in (*study.designs, *study.fpga_designs) if table.workload else ():
            assert table.workload in manifests[design].workloads, design


def test_the_nightly_study_has_every_family():
    manifests = built_in()
    covered = {manifests[design].group for design in study_to_report("nightly").designs}
    assert covered == {manifest.group for manifest in manifests.values()}
    assert covered == set(read_toml(CONFIGS / "families.toml"))
