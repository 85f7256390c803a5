# Times the design with the router's estimate of each wire, and weighs the nets by the result.

# What a fF costs, in µm of wire: on any net, on the clock, and at most.
set BASE_WEIGHT 3
set CLOCK_WEIGHT 6
set MOST_WEIGHT 200
# On top of that, for a net with the mean product of criticality and driver resistance.
set CRITICAL_WEIGHT 10
set PORT_KOHM 2

proc drive_kohm {pin} {
    set port [$pin liberty_port]
    if {$port eq "NULL"} {return $::PORT_KOHM}
    if {![info exists ::kohm_of($port)]} {
        set ::kohm_of($port) [get_property $port drive_resistance]
    }
    return $::kohm_of($port)
}

foreach net $nets {
    lappend timed_nets [sta::find_net [$net getName]]
    set pin [lindex [sta::net_driver_pins [lindex $timed_nets end]] 0]
    lappend drivers [lindex [$pin vertices] 0]
    lappend resistances [drive_kohm $pin]
    lappend delay_costs 0
}

proc set_loads {femtofarads} {
    foreach net $::timed_nets load $femtofarads {
        sta::set_net_wire_cap $net 0 [sta::cmd_corner] all [expr {$load * 1e-15}]
    }
}

# The present slacks count with `share`, and earlier ones with the rest. A net's criticality falls to
# about 0.4 where its slack is `softness` periods above the worst.
proc weights {share softness} {
    align_ports_with_clock_tree
    set worst [sta::worst_slack_cmd max]
    set scale [expr {4e-9 * $softness * $::env(AEBENCH_PERIOD)}]
    set ::delay_costs [lmap driver $::drivers kohm $::resistances before $::delay_costs {
        set slack [$driver slack max]
        set now [expr {$slack > 1 ? 0 : $kohm * (1 + max(0, $slack - $worst) / $scale) ** -4}]
        expr {(1 - $share) * $before + $share * $now}
    }]
    set mean [expr {max(1e-9, [tcl::mathop::+ {*}$::delay_costs] / [llength $::nets])}]
    lmap net $::nets cost $::delay_costs {
        set weight [expr {min($::MOST_WEIGHT, $::BASE_WEIGHT + $::CRITICAL_WEIGHT * $cost / $mean)}]
        format %.3g [expr {[$net getSigType] eq "CLOCK" ? $::CLOCK_WEIGHT : $weight}]
    }
}
