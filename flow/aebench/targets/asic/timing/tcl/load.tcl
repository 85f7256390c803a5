# Loads the netlist that settings.tcl describes, and runs its script, which emits results.

source settings.tcl
source [file join [file dirname [info script]] latency.tcl]

# Liberty comes first. Otherwise the Verilog reader writes beyond its memory for a flip-flop whose
# LEF has no power pins.
foreach library $libraries {
    read_liberty $library
}
foreach lef $lefs {
    read_lef $lef
}
read_verilog $netlist
link_design $top
read_sdc constraints.sdc

# OpenSTA lets a gate on an ideal clock drive all its registers alone. The slow edge would shorten
# the clock's pulses and cap its toggle rate, and the net would be charged.
proc make_clock_gates_ideal {} {
    foreach net [sta::find_all_clk_nets] {
        if {[set driver [$net getFirstOutput]] eq "NULL"} continue
        set output [sta::find_pin [$driver getName]]
        set_load -subtract_pin_load 0 [$output net]
        set_assigned_transition 0 $output
        foreach edge [get_timing_edges -to $output] {
            set_assigned_delay -cell -from [$edge from_pin] -to $output 0
        }
    }
}

if {$spef eq ""} {
    make_clock_gates_ideal
} else {
    read_spef $spef
}

# A net that the SPEF does not cover would be timed and powered without its wire.
proc refuse_bare_nets {} {
    report_parasitic_annotation -report_unannotated > bare_drivers.txt
    set report [open bare_drivers.txt]
    foreach {- name} [regexp -all -inline -line {^ +(\S+)$} [read $report]] {
        set driver [sta::find_pin $name]
        set net [expr {[$driver is_top_level_port] ? [[$driver term] net] : [$driver net]}]
        if {$net ne "NULL" && [llength [get_pins -quiet -of_objects $net]] > ![$driver is_top_level_port]} {
            error "the SPEF has no parasitics for the net that $name drives"
        }
    }
    close $report
}
if {$spef ne ""} {
    refuse_bare_nets
}

set results [open results.tsv w]
proc emit {args} {
    puts $::results [join $args \t]
}

emit io_latency_ns [expr {$spef eq "" ? 0 : [align_ports_with_clock_tree]}]
source $script
close $results
