"""The schedule of detailed routing, against a router that reports the counts it is given."""

from aebench.locations import PACKAGE
from aebench.toolchain.tcl import assignments
from support import run_tool

# In an interpreter of its own, which has none of OpenROAD's commands. The last count repeats.
ROUTER = """
set router [interp create]
$router eval [list set reported $counts]
$router eval {
    array set env {SCRIPTS_DIR . STEP_DIR . DRT_THREADS 1 DRT_OPT_ITERS 24 DIODE_CELL diode/A}
    set env(DRT_ANTENNA_REPAIR_ITERS) 0
    namespace eval drt {}
    foreach name {read_current_odb set_thread_count detailed_route drt::step_end write_views} {
        proc $name args {}
    }
    proc drt::step_dr {size offset tries cost marker_cost fixed_cost decay rip_up guides} {
        lappend ::lines "$rip_up $cost $fixed_cost"
    }
    proc drt::detailed_route_num_drvs {} {
        lindex $::reported [expr {min([llength $::lines], [llength $::reported]) - 1}]
    }
    proc write_metric_int {name value} {lappend ::lines $value}
}
$router eval [list source [lindex $script 0]]
puts [join [$router eval {set lines}] \\n]
"""
VIOLATING, ALL = 0, 1


def route(folder, *counts):
    """Each sweep's rip-up, cost and cost of fixed shapes; and the violations that are reported."""
    (folder / "openroad/common").mkdir(parents=True)
    (folder / "openroad/common/io.tcl").touch()
    script = PACKAGE / "targets/asic/layout/tcl/route.tcl"
    values = {"counts": [str(count) for count in counts], "script": [str(script)]}
    (folder / "test.tcl").write_text(assignments(values) + ROUTER)
    *sweeps, left = run_tool(["openroad", "test.tcl"], folder).splitlines()
    return [tuple(map(int, sweep.split())) for sweep in sweeps], int(left)


def test_routing_ends_when_it_is_clean(tmp_path):
    sweeps, left = route(tmp_path, 900, 200, 30, 0)
    assert ([rip_up for rip_up, *_ in sweeps], left) == ([ALL, *[VIOLATING] * 3], 0)
    assert all(fixed_cost >= 10 * cost for _, cost, fixed_cost in sweeps[2:])


def test_two_searches_in_vain_end_it_with_the_violations(tmp_path):
    sweeps, left = route(tmp_path, 900, 200, 5)
    assert ([rip_up for rip_up, *_ in sweeps[3:]], left) == ([ALL, ALL, VIOLATING] * 2, 5)


def test_a_search_that_helps_is_not_in_vain(tmp_path):
    sweeps, left = route(tmp_path, 900, 200, 5, 5, 5, 4, 4, 4, 3, 3, 3, 0)
    assert ([rip_up for rip_up, *_ in sweeps[3:]], left) == ([ALL, ALL, VIOLATING] * 3, 0)


def test_many_violations_end_it_after_the_last_sweep(tmp_path):
    sweeps, left = route(tmp_path, 900, 200)
    assert (len(sweeps), left) == (25, 200)
