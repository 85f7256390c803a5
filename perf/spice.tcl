# For Magic: writes each cell's netlist, with every capacitance of its layout.

source settings.tcl
gds read $gds
foreach cell $cells {
    load $cell
    extract all
    ext2spice lvs
    ext2spice cthresh 0
    ext2spice -o $cell.spice
}
quit -noprompt
