# Places cells and ports, from a seeded scatter or from an earlier placement.

source $::env(SCRIPTS_DIR)/openroad/common/io.tcl
read_current_odb

set movable [lmap cell [$::block getInsts] {
    if {[$cell isFixed]} continue
    set cell
}]
set core [$::block getCoreArea]

proc centre_on {cell x y} {
    set box [$cell getBBox]
    set left [expr {max([$::core xMin], min($x - [$box getDX] / 2, [$::core xMax] - [$box getDX]))}]
    set bottom [expr {max([$::core yMin], min($y - [$box getDY] / 2, [$::core yMax] - [$box getDY]))}]
    $cell setLocation [expr {int($left)}] [expr {int($bottom)}]
    $cell setPlacementStatus PLACED
}

proc place_ports {} {
    place_pins -hor_layers $::env(IO_PIN_H_LAYER) -ver_layers $::env(IO_PIN_V_LAYER) \
        -min_distance $::env(AEBENCH_PIN_PITCH)
}

proc spread_cells {args} {
    set uniform [gpl::get_global_placement_uniform_density]
    global_placement -density [expr {min(1.0, $uniform + 0.02)}] {*}$args
}

set_pin_thick_multiplier \
    -hor_multiplier $::env(IO_PIN_H_THICKNESS_MULT) -ver_multiplier $::env(IO_PIN_V_THICKNESS_MULT)

if {[info exists ::env(AEBENCH_POSITIONS)]} {
    set file [open $::env(AEBENCH_POSITIONS)]
    foreach line [split [string trim [read $file]] \n] {
        lassign [split $line \t] name x y
        set cell [$::block findInst $name]
        if {$cell ne "NULL"} {
            centre_on $cell [expr {$x * $::dbu}] [expr {$y * $::dbu}]
        }
    }
    close $file
    place_ports
    if {$::env(AEBENCH_SPREAD)} {
        spread_cells -skip_initial_place
        place_ports
    }
} else {
    # The placer has no seed of its own; its starting point stands in for one.
    expr {srand($::env(AEBENCH_SEED) + 1)}
    foreach cell $movable {
        centre_on $cell [expr {[$core xMin] + [$core dx] * (0.4 + 0.2 * rand())}] \
            [expr {[$core yMin] + [$core dy] * (0.4 + 0.2 * rand())}]
    }
    spread_cells -skip_initial_place -skip_io
    place_ports
    spread_cells -skip_initial_place
    place_ports
}

source $::env(SCRIPTS_DIR)/openroad/common/dpl.tcl
improve_placement
check_placement

set file [open $::env(STEP_DIR)/positions.tsv w]
foreach cell $movable {
    set box [$cell getBBox]
    puts $file [join [list [$cell getName] [expr {([$box xMin] + [$box xMax]) / 2.0 / $::dbu}] \
        [expr {([$box yMin] + [$box yMax]) / 2.0 / $::dbu}]] \t]
}
foreach port [$::block getBTerms] {
    lassign [$port getFirstPinLocation] - x y
    puts $file [join [list [$port getName] [expr {1.0 * $x / $::dbu}] [expr {1.0 * $y / $::dbu}]] \t]
}
close $file

set length 0
foreach net [$::block getNets] {
    if {![$net isSpecial]} {
        set box [$net getTermBBox]
        incr length [expr {[$box dx] + [$box dy]}]
    }
}
write_metric_num aebench__wire_length [expr {1.0 * $length / $::dbu}]

write_views
