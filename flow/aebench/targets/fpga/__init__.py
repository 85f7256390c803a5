"""An FPGA as a target: Yosys maps the RTL to its cells, and nextpnr places and routes them."""
