# Liberty's limits: the pins that pass those on slew and capacitance, and the clock's pulse width.

# The rows of a check's report: a pin, its limit, its value and its slack, in the library's units.
proc check_rows {args} {
    report_check_types {*}$args -digits 6 -no_line_splits > check.txt
    set file [open check.txt]
    set report [read $file]
    close $file
    file delete check.txt
    set row {^(\S+)(?: \((?:high|low)\))? +(\S+) +(\S+) +(\S+) \((?:MET|VIOLATED)\)}
    lmap {- pin limit value slack} [regexp -all -inline -line $row $report] {
        list $pin $limit $value $slack
    }
}

proc emit_violations {kind scale} {
    set rows [check_rows -max_$kind -violators]
    if {[llength $rows] != [sta::max_${kind}_violation_count]} {
        error "the report of $kind violations does not agree with their count"
    }
    foreach row $rows {
        lassign $row pin limit value
        emit violation $kind $pin [expr {$value * $scale}] [expr {$limit * $scale}]
    }
}

emit_violations slew [expr {[sta::time_ui_sta 1] * 1e9}]
emit_violations capacitance [expr {[sta::capacitance_ui_sta 1] * 1e12}]

if {[sta::min_pulse_width_check_slack NULL] ne "NULL"} {
    emit pulse_slack_ns [expr {[lindex [check_rows -min_pulse_width] 0 3] * 1.0}]
}
