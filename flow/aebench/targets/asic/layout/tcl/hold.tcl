# The start of both hold repairs: loads the design, and times the ports from the clock tree.

source $::env(SCRIPTS_DIR)/openroad/common/io.tcl
source $::env(AEBENCH_LATENCY_SCRIPT)
read_current_odb
source [file join [file dirname [info script]] wires.tcl]

proc repair_hold {margin_ns} {
    repair_timing -hold -hold_margin $margin_ns -allow_setup_violations -max_buffer_percent 50
    uplevel #0 {source $::env(SCRIPTS_DIR)/openroad/common/dpl.tcl}
}

puts "Mean clock latency: [align_ports_with_clock_tree] ns"
