# Routes with our router, a program of its own, while OpenSTA tells it which nets are critical.

source $::env(SCRIPTS_DIR)/openroad/common/io.tcl
source $::env(AEBENCH_LATENCY_SCRIPT)
read_current_odb
foreach name {wires router_problem router_timing router_wires} {
    source [file join [file dirname [info script]] $name.tcl]
}

# Sends a command, and returns the lines of its answer.
proc ask {args} {
    puts $::router [join $args]
    flush $::router
    set lines {}
    while {[gets $::router line] >= 0} {
        if {$line eq "end"} {return $lines}
        if {[string match shut_in* $line]} {throw SHUT_IN [lrange $line 1 end]}
        if {[string match "error *" $line]} {utl::error FLW 2 [string range $line 6 end]}
        lappend lines $line
    }
    close $::router
    error "the router has ended early"
}

# Returns the number of nets that are left in conflict.
proc route {} {
    # While overlaps are cheap, each net finds its best way, and the slacks settle. More rounds of
    # timing after the routing is legal gain next to nothing.
    ask weigh [weights 1 0.06]
    foreach {claim share softness} {0.3 0.5 0.05 1 0.4 0.04} {
        ask sweep $claim
        set_loads [ask loads]
        ask weigh [weights $share $softness]
    }
    set conflicts [ask negotiate 1]
    foreach net $::nets drawing [ask draw] {
        draw_net $net {*}$drawing
    }
    return $conflicts
}

set router [open [list |$::env(AEBENCH_ROUTER) 2>@stderr] r+]
puts $router $::env(AEBENCH_SEED)
describe_problem $router
write_metric_int aebench__nets [llength $nets]
try {
    write_metric_int aebench__routing_errors [route]
} trap SHUT_IN place {
    puts "Fixed shapes shut in a pin near ([join [lmap at $place {expr {1.0 * $at / $::dbu}}] {, }]) um"
    write_metric_int aebench__routing_errors 1
}
close $router

write_views
