# Writes the delay of every cell and wire.

write_sdf -include_typ -no_timestamp -divider . -digits 4 $sdf
