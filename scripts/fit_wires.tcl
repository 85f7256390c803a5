# For fit_wires.py: each net's wire capacitance as the timer sees it, and the clock's slews.

foreach net [get_nets *] {
    set sinks [llength [get_pins -quiet -of_objects $net -filter "direction == input"]]
    emit net [get_full_name $net] $sinks [expr {[$net wire_capacitance [sta::cmd_corner] max] * 1e12}]
}
foreach pin [all_registers -clock_pins] {
    emit clock_slew_ns [get_property $pin slew_max_rise]
}
