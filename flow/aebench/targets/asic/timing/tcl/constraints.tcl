# The same constraints for every design: docs/method.md. The lines above set the variables.

create_clock -name clock -period $period_ns [get_ports $clock_port]
# Ports are timed against a copy of the clock whose latency is the clock tree's mean.
create_clock -name io_clock -period $period_ns
set_clock_latency $io_latency_ns [get_clocks io_clock]

set data_inputs [all_inputs -no_clocks]
set_input_delay 0 -clock io_clock $data_inputs
set_output_delay 0 -clock io_clock [all_outputs]
set_driving_cell -lib_cell $driver $data_inputs
set_load $output_load [all_outputs]

# An ideal clock must have no driver, or its edge would be that of one cell under every flip-flop.
if {$has_clock_tree} {
    set_driving_cell -lib_cell $driver [get_ports $clock_port]
    set_propagated_clock [get_clocks clock]
} else {
    unset_propagated_clock [get_clocks clock]
    # OpenSTA does not apply the library's default model by itself.
    if {$wire_load ne ""} {
        set_wire_load_mode top
        set_wire_load_model -name $wire_load
    }
}
