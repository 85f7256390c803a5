# Places cells and ports from a seeded start, and writes their positions and the rows' layout.

source $::env(SCRIPTS_DIR)/openroad/common/io.tcl
read_current_odb

set core [$::block getCoreArea]
set movable [lmap cell [$::block getInsts] {
    if {[$cell isFixed]} continue
    set cell
}]

proc place_ports {} {
    place_pins -hor_layers $::env(IO_PIN_H_LAYER) -ver_layers $::env(IO_PIN_V_LAYER) \
        -min_distance $::env(AEBENCH_PIN_PITCH)
}

proc spread_cells {args} {
    set uniform [gpl::get_global_placement_uniform_density]
    global_placement -density [expr {min(1.0, $uniform + 0.02)}] -skip_initial_place {*}$args
}

proc microns {args} {
    lmap length $args {expr {1.0 * $length / $::dbu}}
}

proc centre_of {box} {
    microns [expr {([$box xMin] + [$box xMax]) / 2}] [expr {([$box yMin] + [$box yMax]) / 2}]
}

set_pin_thick_multiplier \
    -hor_multiplier $::env(IO_PIN_H_THICKNESS_MULT) -ver_multiplier $::env(IO_PIN_V_THICKNESS_MULT)

# The placer has no seed of its own; its starting point stands in for one.
expr {srand($::env(AEBENCH_SEED) + 1)}
foreach cell $movable {
    $cell setLocation [expr {int([$core xMin] + [$core dx] * (0.4 + 0.2 * rand()))}] \
        [expr {int([$core yMin] + [$core dy] * (0.4 + 0.2 * rand()))}]
    $cell setPlacementStatus PLACED
}
spread_cells -skip_io
place_ports
spread_cells
place_ports

set positions [open $::env(STEP_DIR)/positions.tsv w]
set ports [open $::env(STEP_DIR)/ports.tsv w]
foreach cell $movable {
    puts $positions [join [list [$cell getName] {*}[centre_of [$cell getBBox]]] \t]
}
foreach port [$::block getBTerms] {
    if {![$port isSpecial]} {
        set box [lindex [[lindex [$port getBPins] 0] getBoxes] 0]
        puts $positions [join [list [$port getName] {*}[centre_of $box]] \t]
        puts $ports [join [list [$port getName] [[$box getTechLayer] getName] \
            [$box xMin] [$box yMin] [$box xMax] [$box yMax]] \t]
    }
}
close $positions
close $ports

# In the format of optimiser/cpp/rows.h.
set rows [open $::env(STEP_DIR)/rows.txt w]
set site [[lindex [$::block getRows] 0] getSite]
lassign [list [$site getWidth] [$site getHeight]] width height
puts $rows [microns [$core xMin] [$core yMin] $width $height]
puts $rows [list [expr {[$core dy] / $height}] [expr {[$core dx] / $width}]]
foreach cell [$::block getInsts] {
    if {[$cell isFixed]} {
        set box [$cell getBBox]
        puts $rows [list [expr {([$box yMin] - [$core yMin]) / $height}] \
            [expr {([$box xMin] - [$core xMin]) / $width}] [expr {[$box getDX] / $width}]]
    }
}
close $rows

set length 0
foreach net [$::block getNets] {
    if {![$net isSpecial]} {
        set box [$net getTermBBox]
        incr length [expr {[$box dx] + [$box dy]}]
    }
}
write_metric_num aebench__wire_length [microns $length]

write_views
