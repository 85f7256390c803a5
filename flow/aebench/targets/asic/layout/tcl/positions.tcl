# Puts cells where the optimiser placed them, and ports where they were.

source $::env(SCRIPTS_DIR)/openroad/common/io.tcl
read_current_odb

proc rows_of {path} {
    set file [open $path]
    set rows [lmap line [split [string trim [read $file]] \n] {split $line \t}]
    close $file
    return $rows
}

foreach row [rows_of $::env(AEBENCH_POSITIONS)] {
    lassign $row name x y
    set cell [$::block findInst $name]
    if {$cell ne "NULL"} {
        set master [$cell getMaster]
        $cell setLocation [expr {round($x * $::dbu - [$master getWidth] / 2.0)}] \
            [expr {round($y * $::dbu - [$master getHeight] / 2.0)}]
        $cell setPlacementStatus PLACED
    }
}
foreach row [rows_of $::env(AEBENCH_PORTS)] {
    set corners [lassign $row name layer]
    set pin [odb::dbBPin_create [$::block findBTerm $name]]
    odb::dbBox_create $pin [$::tech findLayer $layer] {*}$corners
    $pin setPlacementStatus PLACED
}

# The positions are legal; this turns each cell to suit its row.
source $::env(SCRIPTS_DIR)/openroad/common/dpl.tcl

write_views
