"""What the site says of each term where it appears. docs/method.md has the full definitions."""

from aebench.record import GENERIC_TECH, Stage
from aebench_analysis.studies import evidence

# By a quantity's key.
QUANTITIES = {
    "area_kge": "Cell area in thousands of gate equivalents. One GE is the library's smallest"
    " two-input NAND.",
    "area_um2": "The area of the cells, with clock tree and buffers, without fill and taps.",
    "die_area_um2": "The area of the layout, with the room that wires and ports need.",
    "luts": "The FPGA's look-up tables that the core takes.",
    "flip_flops": "The flip-flops in the netlist.",
    "block_rams": "The FPGA's block RAMs that the core takes. Area does not count them.",
    "slices": "The FPGA's slices that the core takes.",
    "fmax_mhz": "The highest clock at which all paths, those of the ports too, meet set-up. On a"
    " cell library it is that of the typical corner.",
    "clock_mhz": "The clock that throughput and power are given at.",
    "fmax_slow_mhz": "The highest clock with slow transistors, a low voltage and heat.",
    "key_setup_cycles": "Clock cycles of the work that depends on the key alone.",
    "block_bits": "The message bits in one block.",
    "cycles_per_block": "Clock cycles for each further block of a long encryption.",
    "cycles_per_byte": "Clock cycles for each further byte of a long encryption.",
    "throughput_at_clock_mbps": "Message bits encrypted, in Mbit/s, at the operating point's"
    " clock.",
    "throughput_decryption_mbps": "Message bits decrypted, in Mbit/s, at the operating point's"
    " clock.",
    "throughput_ad_mbps": "Bits of associated data (AD), which is authenticated but not encrypted,"
    " in Mbit/s at the operating point's clock.",
    "mbps_per_kge": "Throughput of long encryptions over area.",
    "mbps_per_lut": "Throughput of long encryptions over area.",
    "tap_ns_kge": "Time-area product: least period × cycles per block × area. It favours small"
    " blocks.",
    "tap_per_bit_ns_kge": "Time-area product over the bits of a block: area × the time for one bit"
    " at Fmax.",
    "power_mw": "Average power at the operating point's clock, from gate-level simulation of"
    " back-to-back encryptions.",
    "power_10mhz_mw": "Power with its dynamic part scaled to a clock of 10 MHz.",
    "mbps_per_mw": "Throughput of long encryptions over power.",
    "energy_pj_per_bit": "Energy for each message bit of 64-byte messages with 16 bytes of"
    " associated data; for a bare cipher, of single blocks. Key set-up, nonce and tag count.",
}
QUANTITIES["tap_ns_luts"] = QUANTITIES["tap_ns_kge"]
QUANTITIES["tap_per_bit_ns_luts"] = QUANTITIES["tap_per_bit_ns_kge"]

LONG = "For long messages, without the cost of starting and ending one."
SHORT = "For one whole operation on {} bytes, with nonce and tag but without key set-up."
GLITCHES = {
    True: "Glitches are included.",
    False: "Glitches are left out, so this flatters a design, most of all one with deep logic. Do"
    " not compare it with a figure that has them.",
}

COLUMNS = {
    "rank": "By TAP per bit, which is area × the time for one bit: one more than the number of"
    " designs that are clearly better. It holds among all designs of this interface, whatever the"
    " filters. “=” marks a tie.",
    "security": "The sizes of key, nonce and tag in bits. MR marks a misuse-resistant algorithm,"
    " which tolerates a repeated nonce.",
    "family": "The mode or construction that the design belongs to.",
    "marks": "What to know before you use a row's figures. The notes under the table say more.",
}

# By the words in a row's column of notes. The others have a sentence under the table.
MARKS = {
    "own core": "Own core: a design of whoever made this report.",
    "patched": "Patched: the RTL is not that of the commit that its source names.",
    "wrapper not counted": "Wrapper not counted: the core reaches its interface through a wrapper,"
    " which was simulated but is in no figure.",
}

# By `caveats.signs`.
SIGNS = {
    "★": "own core",
    "†": "stale record",
    "‡": "fails a waived test",
    "§": "masked or two-pass",
}

TECHNOLOGIES = {
    "sky130hd": "SkyWater's open 130 nm process, with its high-density cells.",
    "gf180mcu": "GlobalFoundries' open 180 nm process.",
    "ihp-sg13g2": "IHP's open 130 nm process.",
    "nangate45": "A 45 nm library for research. It is here for the comparison with published"
    " figures, and is not to be compared with another library.",
    "ecp5": "Lattice's ECP5 FPGA.",
    "xc6v": "Xilinx's Virtex-6 FPGA.",
    "cyclonev": "Altera's Cyclone V FPGA.",
    GENERIC_TECH: "A model of a cell library. Its figures are those of no real process.",
}

ASIC_STAGES: dict[Stage, str] = {
    "synth": "After synthesis, with an ideal clock and no real wires.",
    "place": "After placement, with a clock tree and estimated wires.",
    "route": "After routing, with the wires' extracted parasitics.",
}
FPGA_STAGES: dict[Stage, str] = {
    "synth": "After synthesis.",
    "place": "After placement.",
    "route": "After routing.",
}

BEST_POINT = "Each design is built for the least area × period, and runs at its own Fmax."
FIXED_POINT = "Each design is built for the least area that meets this clock, and runs at it."
FPGA_POINT = "Each design runs at its own Fmax."

INTERFACES = {
    "stream": "AEAD cores with block-wide ports, whose host holds the key.",
    "lwc": "AEAD cores with the hardware API of NIST's Lightweight Cryptography (LWC) process,"
    " whose logic is counted.",
    "cipher": "Bare block ciphers, which authenticate nothing.",
}

# For the tables of studies, under which stand the terms that they use.
TERMS: dict[str, str] = {
    "kGE": QUANTITIES["area_kge"],
    "LUTs": QUANTITIES["luts"],
    "Fmax": QUANTITIES["fmax_mhz"],
    "TAP": QUANTITIES["tap_ns_kge"] + " TAP per bit divides it by the bits of a block.",
    "Mbps": "Throughput, in millions of bits a second.",
    "AD": "Associated data, which is authenticated but not encrypted.",
    "pJ/bit": QUANTITIES["energy_pj_per_bit"],
    "glitches": "A signal's needless changes before it settles in a clock cycle. They take power.",
    "Key/nonce/tag": "The sizes of the algorithm's key, nonce and authentication tag.",
    "ρ": "Spearman's rank correlation, from −1 to +1.",
    "stale": "The design or the flow has changed since, so a new run may give other figures.",
    "best operating point": BEST_POINT,
    **{str(stage): meaning for stage, meaning in ASIC_STAGES.items()},
    **{name: INTERFACES[name] for name in ("stream", "lwc")},
}

VERDICTS = {
    evidence.HOLDS: "Our figures bear the claim out.",
    evidence.WITHIN_NOISE: "Our change is less than the paper's, but tied with it.",
    evidence.WEAKER: "The change goes the paper's way, but less far.",
    evidence.TIED: "The figures differ by no more than the noise.",
    evidence.FAILS: "Our figures contradict the claim.",
    evidence.NOT_ESTABLISHED: "A verdict on power needs glitches, which a record lacks.",
    evidence.NOT_MEASURED: "A design of the claim has no such figure here.",
}

# By the field of `Checks`.
CHECKS = {
    "netlist_vectors": "Known-answer vectors passed on the netlist",
    "netlist_operations": "Operations checked on the netlist",
    "checked_against": "Random messages checked against",
    "wrapper": "Wrapper, simulated but not counted",
    "not_counted": "Needed but not counted",
    "waived": "Tests failed and waived",
    "notes": "Notes",
    "equivalence": "Equivalence of netlist and RTL",
    "activity": "Activity for power (delays: with glitches)",
    "annotated_pins": "Pins with simulated activity",
    "total_pins": "Pins",
    "workload_cycles": "Cycles of the power workload",
    "slew_violations": "Pins over the library's slew limit",
    "capacitance_violations": "Pins over its capacitance limit",
    "corners": "Corners timed",
    "hold_slack_ns": "Worst hold slack (ns)",
    "hold_slack_by_corner_ns": "Hold slack by corner (ns)",
    "drc_errors": "Design-rule (DRC) errors",
    "antenna_violations": "Antenna violations",
    "lvs": "Layout versus schematic (LVS)",
    "lvs_errors": "LVS errors",
}
