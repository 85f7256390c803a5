# Puts the router's wires, vias and patches into the design.

proc draw_net {net wires vias patches} {
    set encoder [odb::dbWireEncoder]
    $encoder begin [odb::dbWire_create $net]
    foreach {layer x0 y0 x1 y1} $wires {
        $encoder newPath [lindex $::layers $layer] ROUTED
        $encoder addPoint $x0 $y0
        $encoder addPoint $x1 $y1
    }
    foreach {number x y} $vias {
        set via [lindex $::vias $number]
        $encoder newPath [$via getBottomLayer] ROUTED
        $encoder addPoint $x $y
        $encoder addTechVia $via
    }
    foreach {layer left bottom right top} $patches {
        $encoder newPath [lindex $::layers $layer] ROUTED
        $encoder addPoint $left $bottom
        $encoder addRect 0 0 [expr {$right - $left}] [expr {$top - $bottom}]
    }
    $encoder end
}
