# Estimates the wires of the placed design, at the technology's resistance and capacitance.

# Commands would otherwise take the Liberty file's units, such as ohms.
set_cmd_units -resistance kohm -capacitance pF -distance um
set_wire_rc -resistance $::env(AEBENCH_WIRE_RESISTANCE) -capacitance $::env(AEBENCH_WIRE_CAPACITANCE)
estimate_parasitics -placement
