# Power from a SAIF file, and the evidence that all of the file's activity was used.

read_saif -scope $scope $saif

report_activity_annotation > annotation.txt

set total 0
set toggles_per_s 0.0
foreach pin [get_pins *] {
    if {[get_property $pin direction] in {input output}} {
        incr total
        set toggles_per_s [expr {$toggles_per_s + [lindex [get_property $pin activity] 0]}]
    }
}
emit total_pins $total
emit toggles_per_s $toggles_per_s
emit setup_slack_ns [worst_slack -max]

report_power -digits 6 > power.txt

proc write_instances {file} {
    set instances [open $file w]
    foreach instance [get_cells *] {
        lassign [sta::instance_power $instance [sta::cmd_corner]] internal switching leakage
        puts $instances "[get_full_name $instance] $internal $switching $leakage"
    }
    close $instances
}
write_instances instances.txt

foreach group $groups {
    read_saif -scope $scope $group
    report_power -digits 6 > $group.txt
}
if {[llength $groups] == 1} {
    write_instances group_instances.txt
}
