# Writes the layout's outline, pins and obstructions as a LEF macro.

source settings.tcl
foreach lef $lefs {
    read_lef $lef
}
read_def $def
set block [ord::get_db_block]

# The supplies' straps are pins too. As wires they would obstruct the whole top layer, and a parent
# could not bring its own straps across the macro.
set supplies [lmap port [$block getBTerms] {
    if {![$port isSpecial]} continue
    $port getNet
}]
foreach net $supplies {
    foreach wire [$net getSWires] {
        odb::dbSWire_destroy $wire
    }
}
write_abstract_lef -bloat_occupied_layers $abstract
