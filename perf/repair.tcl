# OpenROAD's own sizing, buffering and detailed placement, in place of our optimiser.

source settings.tcl
read_liberty $liberty
read_db $odb
read_sdc constraints.sdc
set_dont_use [get_lib_cells -quiet $unused]
set_cmd_units -resistance kohm -capacitance pF -distance um
set_wire_rc -resistance $kohm_per_um -capacitance $pf_per_um

proc settle {} {
    detailed_placement
    improve_placement
    estimate_parasitics -placement
}

# Buffer trees by gain. OpenROAD builds them only while there are no parasitics.
if {$early_sizing} {
    repair_design -pre_placement
}
estimate_parasitics -placement
repair_design
settle
repair_timing -setup -repair_tns 100
settle
# It gives cells with slack a smaller size.
repair_timing -recover_power 100
settle

set block [ord::get_db_block]
set file [open $positions w]
foreach cell [$block getInsts] {
    set box [$cell getBBox]
    set centre [list [expr {([$box xMin] + [$box xMax]) / 2}] [expr {([$box yMin] + [$box yMax]) / 2}]]
    if {![$cell isFixed]} {
        puts $file [join [list [$cell getName] {*}[lmap length $centre {$block dbuToMicrons $length}]] \t]
    }
}
close $file
write_verilog -remove_cells $physical $netlist

set file [open period.txt w]
puts $file [expr {$period_ns - [worst_slack -max]}]
close $file
