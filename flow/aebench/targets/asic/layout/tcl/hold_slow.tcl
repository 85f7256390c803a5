# Delays a reset that is released too early, and repairs hold, slew and capacitance.

source [file join [file dirname [info script]] hold.tcl]

# On a net with hundreds of loads, routed wires can bring an edge forward by this share of its slew.
set EARLY_SHARE 0.35
set MOST_BUFFERS 24

proc early_reset_port {} {
    set ends [all_registers -async_pins]
    if {![llength $ends]} return
    foreach path [find_timing_paths -path_delay min -to $ends -group_path_count [llength $ends]] {
        set slew_ns [get_property [$path pin] slew_max_rise]
        set wanted_ns [expr {$::env(AEBENCH_SLOW_HOLD_MARGIN) + $::EARLY_SHARE * $slew_ns}]
        set start [get_property $path startpoint]
        if {[$path slack] * 1e9 < $wanted_ns && [$start is_top_level_port]} {
            return [$::block findBTerm [get_full_name $start]]
        }
    }
}

# The buffer is the cell that drives the ports, so the loads see the same driver as before.
proc delay_port {port name} {
    set before [$port getNet]
    set after [odb::dbNet_create $::block ${name}_out]
    foreach load [$before getITerms] {
        $load connect $after
    }
    set buffer [odb::dbInst_create $::block [$::db findMaster $::env(AEBENCH_PORT_DRIVER)] $name]
    foreach pin [$buffer getITerms] {
        if {[$pin isInputSignal]} {
            $pin connect $before
        } elseif {[$pin isOutputSignal]} {
            $pin connect $after
        }
    }
    $buffer setLocation {*}[lrange [$port getFirstPinLocation] 1 2]
    $buffer setPlacementStatus PLACED
}

# The optimiser leaves little to repair, but a hold buffer is chosen for its delay, not its drive.
proc repair_limits {} {
    repair_design -slew_margin $::env(AEBENCH_LIMIT_MARGIN) -cap_margin $::env(AEBENCH_LIMIT_MARGIN)
    uplevel #0 {source $::env(SCRIPTS_DIR)/openroad/common/dpl.tcl}
    estimate_parasitics -placement
}

repair_limits
for {set count 0} {$count < $MOST_BUFFERS && [set port [early_reset_port]] ne ""} {incr count} {
    delay_port $port reset_delay$count
    estimate_parasitics -placement
}
puts "Buffers that delay the reset: $count"
# A stronger buffer is faster, so the two repairs take turns.
foreach round {1 2} {
    repair_hold $::env(AEBENCH_SLOW_HOLD_MARGIN)
    estimate_parasitics -placement
    repair_limits
}

write_views
