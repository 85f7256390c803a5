# Writes the delay of every cell and wire.

source [file join [file dirname [info script]] load.tcl]

write_sdf -include_typ -no_timestamp -divider . -digits 4 $sdf

close $results
