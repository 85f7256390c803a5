# Times the ports from the clock tree's mean latency, and returns that in ns.
proc align_ports_with_clock_tree {} {
    set pins [all_registers -data_pins]
    set paths [expr {[llength $pins] ? [find_timing_paths -to $pins -group_path_count [llength $pins]] : {}}]
    set latencies [lmap path $paths {expr {[$path target_clk_delay] * 1e9}}]
    set mean_ns [expr {[tcl::mathop::+ {*}$latencies] / max(1, [llength $latencies])}]
    set mean_ns [format %.4f $mean_ns]
    set_clock_latency $mean_ns [get_clocks io_clock]
    return $mean_ns
}
