# Repairs hold against ports that are timed from the clock tree, and estimates the parasitics.

source $::env(SCRIPTS_DIR)/openroad/common/io.tcl
source $::env(AEBENCH_LATENCY_SCRIPT)
read_current_odb
set_wire_rc -resistance $::env(AEBENCH_WIRE_RESISTANCE) -capacitance $::env(AEBENCH_WIRE_CAPACITANCE)
estimate_parasitics -placement

puts "Mean clock latency: [align_ports_with_clock_tree] ns"
repair_timing -hold -hold_margin $::env(AEBENCH_HOLD_MARGIN) -allow_setup_violations \
    -max_buffer_percent 50
source $::env(SCRIPTS_DIR)/openroad/common/dpl.tcl
estimate_parasitics -placement -spef_file $::env(STEP_DIR)/estimated.spef

# LVS misses an open output in the netlist, such as a tie cell's other one, unless it has a net.
set open_outputs 0
foreach pin [$::block getITerms] {
    if {[$pin isOutputSignal] && [$pin getNet] eq "NULL"} {
        $pin connect [odb::dbNet_create $::block open[incr open_outputs]]
    }
}

write_views
