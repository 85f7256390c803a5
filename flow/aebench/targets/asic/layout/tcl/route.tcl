# Routes in detail, and mends antenna violations.
#
# The router's own schedule rips everything up three times, on tiles of 7 by 7 cells of the global
# grid. Its search grid has a line through every pin's every access point in a tile, so small tiles
# and few access points are several times faster.

source $::env(SCRIPTS_DIR)/openroad/common/io.tcl
read_current_odb
set_thread_count $::env(DRT_THREADS)

# What the router rips up in a tile.
set RIP_UP {violating 0 all 1 unrouted 3}
# With so few violations, ripping up only their nets makes the router try 45 searches for each.
# That is kept for when three sweeps leave the same number, and for the late sweeps. When it has
# been in vain twice, the cells lie too close, and a roomier placement is the quicker way.
set FEW_VIOLATIONS 11
set LATE_SWEEP 16
set VAIN_SEARCHES 2
# A short to another wire gets that wire ripped up too, and one to a power rail moves nothing.
# So crossing a fixed shape must cost far more.
set FIXED_SHAPE_FACTOR 20

# Visits the tiles once, and returns the number of violations that are left.
proc sweep {number rip_up args} {
    set given [dict merge {size 3 tries 8 cost 32 marker_cost 32 follow_guides false} $args]
    dict with given {}
    if {![dict exists $given fixed_cost]} {
        set fixed_cost [expr {$::FIXED_SHAPE_FACTOR * $cost}]
    }
    drt::step_dr $size [expr {-($number % $size)}] $tries $cost $marker_cost $fixed_cost 0.95 \
        [dict get $::RIP_UP $rip_up] $follow_guides
    drt::detailed_route_num_drvs
}

# Returns the number of violations that are left. Later sweeps visit only tiles that have any.
proc route {first_rip_up} {
    detailed_route -single_step_dr -min_access_points 1 -verbose 1 \
        -output_drc $::env(STEP_DIR)/violations.drc
    set left [sweep 0 $first_rip_up tries 2 cost 8 marker_cost 0 fixed_cost 8 follow_guides true]
    set counts {}
    set in_vain 0
    for {set number 1} {$left && $number <= $::env(DRT_OPT_ITERS)} {incr number} {
        set rip_up [expr {$left > $::FEW_VIOLATIONS ? "violating" : "all"}]
        lappend counts $left
        set stuck [expr {[lrange $counts end-2 end] eq [lrepeat 3 $left] || $number >= $::LATE_SWEEP}]
        if {$number == 1} {
            set left [sweep $number $rip_up tries 3 cost 16 fixed_cost 16 follow_guides true]
        } elseif {$stuck && $left <= $::FEW_VIOLATIONS} {
            set left [sweep $number violating tries 3 cost [expr {32 * (1 + $in_vain)}]]
            if {$left >= [lindex $counts end] && [incr in_vain] == $::VAIN_SEARCHES} break
            set counts {}
        } else {
            set level [expr {$number / 6}]
            set size [expr {3 + min($level, 2)}]
            set left [sweep $number $rip_up size $size cost [expr {32 * (1 + $level)}]]
        }
    }
    drt::step_end
    return $left
}

set left [route all]
set diode [lindex [split $::env(DIODE_CELL) /] 0]
for {set round 0} {!$left && $round < $::env(DRT_ANTENNA_REPAIR_ITERS)} {incr round} {
    if {![check_antennas]} break
    repair_antennas $diode -ratio_margin $::env(DRT_ANTENNA_REPAIR_MARGIN)
    set left [route unrouted]
}
write_metric_int aebench__routing_errors $left

write_views
