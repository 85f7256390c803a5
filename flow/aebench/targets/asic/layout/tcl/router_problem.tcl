# Describes the technology and the placed design to the router, for router/cpp/problem.h.
# The router knows layers, vias, nets and pins by their places in the lists of these names.

set layers {}
foreach layer [$::tech getLayers] {
    if {[$layer getType] eq "ROUTING" || ([llength $layers] && [$layer getType] eq "CUT")} {
        set number_of($layer) [llength $layers]
        lappend layers $layer
    }
}
set vias [lmap via [$::tech getVias] {
    if {![$via isDefault] || [llength [$via getBoxes]] != 3} continue
    if {![info exists number_of([$via getBottomLayer])]} continue
    set via
}]
set nets [lmap net [$::block getNets] {
    if {[$net isSpecial] || [llength [$net getITerms]] + [llength [$net getBTerms]] < 2} continue
    set net
}]
for {set n 0} {$n < [llength $nets]} {incr n} {
    set number_of([lindex $nets $n]) $n
}
set pins {}

proc corners {box} {
    list [$box xMin] [$box yMin] [$box xMax] [$box yMax]
}

# The count, and then each box with its layer. A cell's boxes are mirrored as it is.
proc shapes {boxes {sign_x 1} {sign_y 1} {x 0} {y 0}} {
    set shapes [lmap box $boxes {
        if {![info exists ::number_of([$box getTechLayer])]} continue
        lassign [corners $box] left bottom right top
        lassign [lsort -integer [list [expr {$x + $sign_x * $left}] [expr {$x + $sign_x * $right}]]] left right
        lassign [lsort -integer [list [expr {$y + $sign_y * $bottom}] [expr {$y + $sign_y * $top}]]] bottom top
        list $::number_of([$box getTechLayer]) $left $bottom $right $top
    }]
    return "[llength $shapes] [join $shapes]"
}

# OpenDB holds these too, but does not give them to Tcl.
proc read_antenna_areas {} {
    foreach path $::env(CELL_LEFS) {
        set file [open $path]
        foreach {- keyword value} [regexp -all -inline -line \
            {^\s*(MACRO|PIN|ANTENNAGATEAREA|ANTENNADIFFAREA)\s+([^\s;]+)} [read $file]] {
            switch $keyword {
                MACRO {set macro $value}
                PIN {set pin $value}
                default {set ::antenna_area($macro,$pin,$keyword) $value}
            }
        }
        close $file
    }
}

proc antenna_area {terminal keyword} {
    set key [[$terminal getMaster] getName],[$terminal getName],$keyword
    expr {[info exists ::antenna_area($key)] ? $::antenna_area($key) : 0}
}

proc describe_technology {out} {
    foreach layer $::layers {
        puts $out "layer [$layer getWidth] [$layer getSpacing]"
    }
    foreach {name thickness_um capacitances} $::env(AEBENCH_METALS) {
        set layer [$::tech findLayer $name]
        if {$layer eq "NULL" || [$layer getType] ne "ROUTING"} {
            utl::error FLW 1 "layout.routing.metals names $name, which is no routing layer of the LEF"
        }
        set vertical [expr {[$layer getDirection] eq "VERTICAL"}]
        lassign [[$::block findTrackGrid $layer] [expr {$vertical ? "getGridX" : "getGridY"}]] first second
        puts $out "metal $::number_of($layer) $vertical $first [expr {$second - $first}]\
            [expr {[$layer getArea] * $::dbu * $::dbu}] $capacitances\
            [lmap ratio $::env(AEBENCH_ANTENNA_RATIOS) {expr {$ratio / $thickness_um}}]"
    }
    foreach via $::vias {
        set boxes [lsort -integer -index 0 [lmap box [$via getBoxes] {
            list $::number_of([$box getTechLayer]) [corners $box]
        }]]
        puts $out "via [lindex $boxes 1 0] [join [lmap box $boxes {lindex $box 1}]]"
    }
}

# From the cell's lower left corner: its obstructions, and each pin's description and shapes.
proc cell_view {master orientation} {
    set width [$master getWidth]
    set height [$master getHeight]
    set mirror [dict get [list R0 {1 1 0 0} MY "-1 1 $width 0" MX "1 -1 0 $height" \
        R180 "-1 -1 $width $height"] $orientation]
    set view [dict create {} [shapes [$master getObstructions] {*}$mirror]]
    foreach terminal [$master getMTerms] {
        set boxes [join [lmap pin [$terminal getMPins] {$pin getGeometry}]]
        set diffusion [expr {[antenna_area $terminal ANTENNADIFFAREA] > 0}]
        dict set view $terminal [list "0 $diffusion [antenna_area $terminal ANTENNAGATEAREA] 0 0 $width $height" \
            [shapes $boxes {*}$mirror]]
    }
    return $view
}

proc describe_pin {out pin description shapes} {
    if {[info exists ::number_of([$pin getNet])]} {
        lappend ::pins $pin
        puts $out "pin $::number_of([$pin getNet]) $description $shapes"
    } else {
        puts $out "obstacles $shapes"
    }
}

proc describe_power_grid {out} {
    foreach net [$::block getNets] {
        foreach box [join [lmap wire [$net getSWires] {$wire getWires}]] {
            if {[$box isVia]} {
                set via [expr {[$box getBlockVia] ne "NULL" ? [$box getBlockVia] : [$box getTechVia]}]
                puts $out "obstacles [shapes [$via getBoxes] 1 1 {*}[$box getViaXY]]"
            } else {
                puts $out "obstacles [shapes $box]"
            }
        }
    }
}

proc describe_problem {out} {
    read_antenna_areas
    puts $out "$::dbu [$::tech getManufacturingGrid] [llength $::nets]\
        $::env(AEBENCH_VIA_CAPACITANCE) [corners [$::block getDieArea]]"
    describe_technology $out
    describe_power_grid $out
    foreach port [$::block getBTerms] {
        set boxes [join [lmap pin [$port getBPins] {$pin getBoxes}]]
        describe_pin $out $port "1 0 0 0 0 0 0" [shapes $boxes]
    }
    foreach cell [$::block getInsts] {
        set kind [list [$cell getMaster] [$cell getOrient]]
        if {![info exists views($kind)]} {
            set views($kind) [cell_view {*}$kind]
        }
        puts $out "origin [$cell getLocation] obstacles [dict get $views($kind) {}]"
        foreach pin [$cell getITerms] {
            describe_pin $out $pin {*}[dict get $views($kind) [$pin getMTerm]]
        }
    }
    puts $out end
}
