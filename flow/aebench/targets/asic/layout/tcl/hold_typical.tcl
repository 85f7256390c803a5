# Repairs hold, and estimates the parasitics.

source [file join [file dirname [info script]] hold.tcl]

repair_hold $::env(AEBENCH_HOLD_MARGIN)
estimate_parasitics -placement -spef_file $::env(STEP_DIR)/estimated.spef

# LVS misses an open output in the netlist, such as a tie cell's other one, unless it has a net.
set open_outputs 0
foreach pin [$::block getITerms] {
    if {[$pin isOutputSignal] && [$pin getNet] eq "NULL"} {
        $pin connect [odb::dbNet_create $::block open[incr open_outputs]]
    }
}

write_views
