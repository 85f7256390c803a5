# Loads the netlist that settings.tcl describes, and opens the file of results.

source settings.tcl
source [file join [file dirname [info script]] latency.tcl]

foreach lef $lefs {
    read_lef $lef
}
read_liberty $liberty
read_verilog $netlist
link_design $top
read_sdc constraints.sdc
if {$spef ne ""} {
    read_spef $spef
}

set results [open results.tsv w]
proc emit {args} {
    puts $::results [join $args \t]
}

emit io_latency_ns [expr {$spef eq "" ? 0 : [align_ports_with_clock_tree]}]
