# The worst set-up and hold slacks, the library's limits, and the critical path.

source [file join [file dirname [info script]] limits.tcl]

proc emit_slack {name args} {
    set slacks [lmap path [find_timing_paths {*}$args] {expr {[$path slack] * 1e9}}]
    if {[llength $slacks]} {
        emit $name [tcl::mathfunc::min {*}$slacks]
    }
}

emit_slack setup_slack_ns -path_delay max
emit_slack hold_slack_ns -path_delay min
emit_slack register_slack_ns -path_delay max -from [get_clocks clock] -to [get_clocks clock]
emit unconstrained [expr {![check_setup -verbose -no_clock -loops -no_input_delay -no_output_delay]}]

set worst [lindex [find_timing_paths -path_delay max -sort_by_slack] 0]
foreach point [get_property $worst points] {
    set pin [$point pin]
    set is_port [$pin is_top_level_port]
    if {$is_port || [get_property $pin direction] eq "output" || $pin eq [$worst pin]} {
        set cell [expr {$is_port ? "port" : [get_property [$pin instance] ref_name]}]
        emit point [get_full_name $pin] $cell [expr {[$point arrival] * 1e9}]
    }
}
report_checks -path_delay max -fields {fanout cap slew} -digits 3 > paths.txt
