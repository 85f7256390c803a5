# Builds the clock tree from the registers upwards, through clock gates and inverters.
#
# A gate counts as one level, and every register lies behind as many levels. OpenROAD's own tree has
# more skew and more buffers, gives every gated net at least three, and an inverted net none.

source $::env(SCRIPTS_DIR)/openroad/common/io.tcl
read_current_odb

# What a gate drives without a buffer, as a share of what a buffer at the leaves does.
set GATE_SHARE 0.4
set UPPER_FAN_OUT 12

foreach pin [all_registers -clock_pins] {
    set is_register([get_full_name $pin]) 1
}
set buffers 0

proc gates_on {net} {
    lmap pin [$net getITerms] {
        if {![$pin isInputSignal] || [info exists ::is_register([$pin getName])]} continue
        set pin
    }
}

# The least and the greatest x and y of the pins' cells.
proc bounds {pins} {
    set places [lmap pin $pins {[$pin getInst] getLocation}]
    concat {*}[lmap axis {0 1} {
        set values [lsort -integer [lmap place $places {lindex $place $axis}]]
        list [lindex $values 0] [lindex $values end]
    }]
}

proc span_um {pins} {
    lassign [bounds $pins] left right bottom top
    expr {1.0 * max($right - $left, $top - $bottom) / $::dbu}
}

proc move_among {cell pins} {
    lassign [bounds $pins] left right bottom top
    $cell setLocation [expr {($left + $right) / 2}] [expr {($bottom + $top) / 2}]
    $cell setPlacementStatus PLACED
}

# Cuts across the longer side until each group is small enough.
proc groups {pins size most_um} {
    set count [llength $pins]
    if {$count <= $size && [span_um $pins] <= $most_um} {
        return [list $pins]
    }
    lassign [bounds $pins] left right bottom top
    set axis [expr {$right - $left < $top - $bottom}]
    set keyed [lmap pin $pins {list [lindex [[$pin getInst] getLocation] $axis] $pin}]
    set pins [lmap pair [lsort -integer -index 0 $keyed] {lindex $pair 1}]
    set parts [expr {max(2, ($count + $size - 1) / $size)}]
    set cut [expr {$count * ($parts / 2) / $parts}]
    concat [groups [lrange $pins 0 $cut-1] $size $most_um] [groups [lrange $pins $cut end] $size $most_um]
}

# Puts a buffer between `net` and `pins`, and returns its input.
proc add_buffer {net pins} {
    set name clock_buffer[incr ::buffers]
    set cell [odb::dbInst_create $::block [$::db findMaster $::env(CTS_ROOT_BUFFER)] $name]
    set branch [odb::dbNet_create $::block ${name}_out]
    $branch setSigType CLOCK
    [$cell getFirstOutput] connect $branch
    foreach pin $pins {
        $pin connect $branch
    }
    move_among $cell $pins
    foreach pin [$cell getITerms] {
        if {[$pin isInputSignal]} {
            $pin connect $net
            return $pin
        }
    }
}

# Buffers `net` until its driver has at most `size` pins of one level. Returns that level.
proc build_tree {net size} {
    $net setSigType CLOCK
    set gates [gates_on $net]
    set by_level {}
    foreach pin [$net getITerms] {
        if {$pin in $gates} {
            set gated [[[$pin getInst] getFirstOutput] getNet]
            set most [expr {int($::GATE_SHARE * $::env(CTS_SINK_CLUSTERING_SIZE))}]
            dict lappend by_level [expr {1 + [build_tree $gated $most]}] $pin
        } elseif {[$pin isInputSignal]} {
            dict lappend by_level 0 $pin
        }
    }
    set reach_um $::env(CTS_SINK_CLUSTERING_MAX_DIAMETER)
    for {set level 0} {[dict size $by_level]} {incr level} {
        if {![dict exists $by_level $level]} continue
        set pins [dict get $by_level $level]
        dict unset by_level $level
        if {![dict size $by_level] && [llength $pins] <= $size && [span_um $pins] <= $reach_um} {
            if {[set driver [$net getFirstOutput]] ne "NULL"} {
                move_among [$driver getInst] $pins
            }
            return $level
        }
        set limits [expr {$level ? "$::UPPER_FAN_OUT Inf" : "$::env(CTS_SINK_CLUSTERING_SIZE) $reach_um"}]
        foreach group [groups $pins {*}$limits] {
            dict lappend by_level [expr {$level + 1}] [add_buffer $net $group]
        }
    }
    return 0
}

puts "Levels of the clock tree: [build_tree [[$::block findBTerm $::env(CLOCK_PORT)] getNet] 1]"
source $::env(SCRIPTS_DIR)/openroad/common/dpl.tcl

write_views
