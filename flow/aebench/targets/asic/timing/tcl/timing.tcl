# The shortest period, the worst hold slack, the library's limits, and the critical path.

source [file join [file dirname [info script]] limits.tcl]

# In ns, or nothing if there is no such path.
proc least_slack {args} {
    set slacks [lmap path [find_timing_paths {*}$args] {expr {[$path slack] * 1e9}}]
    if {[llength $slacks]} {
        tcl::mathfunc::min {*}$slacks
    }
}

proc set_period {period_ps} {
    create_clock -name clock -period [expr {$period_ps / 1000.0}] [get_ports $::clock_port]
    create_clock -name io_clock -period [expr {$period_ps / 1000.0}]
}

# Time that a latch lends shows as a slack of zero, but for rounding.
proc is_met {period_ps filter} {
    set_period $period_ps
    expr {[least_slack {*}$filter] >= -5e-10 * $period_ps}
}

# With both edges in use, slack is not linear in the period, so that is found by bisection.
proc emit_period {name args} {
    if {[set slack_ns [least_slack {*}$args]] eq ""} return
    set met [expr {1000 * ($::period_ns - $slack_ns)}]
    if {$::both_edges} {
        set missed 0
        for {set met 1024} {![is_met $met $args]} {set met [expr {2 * $met}]} {
            if {[set missed $met] > 2**30} {
                error "no period meets set-up"
            }
        }
        while {$met - $missed > 1} {
            set middle [expr {($met + $missed) / 2}]
            set [expr {[is_met $middle $args] ? "met" : "missed"}] $middle
        }
    }
    emit $name $met
    return $met
}

emit_period register_period_ps -from [get_clocks clock] -to [get_clocks clock]
set period_ps [emit_period period_ps]
emit unconstrained [expr {![check_setup -verbose -no_clock -loops -no_input_delay -no_output_delay]}]

# Just below the shortest period the critical path is the one that fails.
if {$both_edges} {
    set_period [expr {max(1, $period_ps - 1)}]
}
set worst [lindex [find_timing_paths -path_delay max -sort_by_slack] 0]
foreach point [get_property $worst points] {
    set pin [$point pin]
    set is_port [$pin is_top_level_port]
    if {$is_port || [get_property $pin direction] eq "output" || $pin eq [$worst pin]} {
        set cell [expr {$is_port ? "port" : [get_property [$pin instance] ref_name]}]
        emit point [get_full_name $pin] $cell [expr {[$point arrival] * 1e9}]
    }
}
if {$both_edges} {
    set_period $period_ps
}
report_checks -path_delay max -fields {fanout cap slew} -digits 3 > paths.txt
emit hold_slack_ns [least_slack -path_delay min]
