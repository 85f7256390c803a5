# The ports' times at one load and one slew of each input: OpenSTA's model, and what that lacks.

proc slew_of {port edge {check max}} {
    get_property $port slew_${check}_$edge
}

# The model gives only an output's latest change.
proc emit_earliest {cause start_ns args} {
    set outputs [all_outputs]
    foreach edge {rise fall} {
        foreach path [find_timing_paths -path_delay min {*}$args -${edge}_to $outputs \
                -group_path_count [llength $outputs]] {
            set arrival_ns [expr {[$path data_arrival_time] * 1e9}]
            emit earliest [get_full_name [$path pin]] $cause $edge [expr {$arrival_ns - $start_ns}]
        }
    }
}

# At the first pin behind a port, where it includes the driving cell's delay.
proc arrival_ns {port edge clock clock_edge} {
    set sink [lindex [get_pins -of_objects [[[sta::find_pin $port] term] net]] 0]
    set arrivals [[lindex [$sink vertices] 0] arrivals_clk $edge [get_clocks $clock] $clock_edge]
    expr {[tcl::mathfunc::max {*}$arrivals] * 1e9}
}

# A latch that the rising edge opens takes an input in the same cycle; the model gives it the next.
proc inputs_of_open_latches {} {
    set ends [all_registers -level_sensitive -data_pins]
    if {![llength $ends]} return
    set paths [find_timing_paths -from [get_clocks io_clock] -to $ends -group_path_count [llength $ends]]
    set ports {}
    foreach path $paths {
        if {[[$path target_clk_edge] time] != 0} continue
        foreach start [get_fanin -flat -startpoints_only -to [$path pin]] {
            if {[$start is_top_level_port] && [get_full_name $start] ne $::clock_port} {
                lappend ports [get_full_name $start]
            }
        }
    }
    lsort -unique $ports
}

set inputs [all_inputs -no_clocks]
set input_slews [lmap port $inputs {expr {([slew_of $port rise] + [slew_of $port fall]) / 2}}]
set clock_slews [lmap edge {rise fall} {slew_of [get_ports $clock_port] $edge}]

# The clock's driving cell makes its high half so much longer.
lassign [lmap edge {rise fall} {arrival_ns $clock_port $edge clock $edge}] rise_ns fall_ns
emit stretch_ns [expr {$fall_ns - $rise_ns - $period_ns / 2}]

set borrowers [inputs_of_open_latches]
foreach port $borrowers {
    foreach edge {rise fall} {
        set leads_ns($port,$edge) [expr {$fall_ns - [arrival_ns $port $edge io_clock rise]}]
    }
}

# The driving cells' delays are the parent's, so only their slews stay.
sta::remove_constraints
create_clock -name clock -period $period_ns [get_ports $clock_port]
set_propagated_clock [get_clocks clock]
foreach edge {rise fall} slew $clock_slews {
    set_input_transition -$edge $slew [get_ports $clock_port]
}
foreach port $inputs slew $input_slews {
    set name [get_full_name $port]
    set extra_ns [expr {$slow_slew_ns ? max($slow_slew_ns - $slew, $slew) : 0}]
    set_input_transition [expr {$slew + $extra_ns}] $port
    emit input_slew $name [expr {$slew + $extra_ns}]
    # It may come as late before the falling edge as it did in the record.
    foreach edge [expr {$name in $borrowers ? "rise fall" : ""}] {
        emit borrowing $name $edge [expr {$leads_ns($name,$edge) + $extra_ns}]
    }
}
write_timing_model $model

create_clock -name io_clock -period $period_ns
set_input_delay 0 -clock io_clock $inputs
set_output_delay 0 -clock io_clock [all_outputs]
emit_earliest rising_edge 0 -rise_from [get_clocks clock]
emit_earliest falling_edge [expr {$period_ns / 2}] -fall_from [get_clocks clock]
emit_earliest combinational 0 -from [get_clocks io_clock]
foreach port [all_outputs] {
    foreach edge {rise fall} {
        emit output_slews [get_full_name $port] $edge [slew_of $port $edge min] [slew_of $port $edge]
    }
}
