"""What differs among the FPGA families: Yosys's commands for each, and its cells.

The commands leave out LUT RAM, shift registers and DSP blocks. So LUTs, flip-flops and block RAMs
are a core's whole cost, and each register of the RTL is a flip-flop that the proof can find.
"""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Lut:
    table: str  # The parameter.
    inputs: tuple[str, ...]  # From the lowest bit of the table's index.
    output: str


@dataclass(frozen=True)
class Family:
    lut_inputs: int
    # Yosys's commands, in order. Memories that are left after `to_block_rams` become logic.
    read_cells: tuple[str, ...]
    to_block_rams: tuple[str, ...]
    to_flip_flops: tuple[str, ...]
    to_luts: tuple[str, ...]
    models: tuple[str, ...]  # Yosys's own, of all cells but LUTs and block RAMs.
    luts: Mapping[str, Lut]
    other_logic: Mapping[str, int]  # With the LUTs that each cell takes.
    flip_flops: tuple[str, ...]  # Their output is Q.
    block_rams: Mapping[str, int]  # With the smallest blocks that each takes.
    latches: tuple[str, ...] = ()


_LATTICE = "synth_lattice -family ecp5 -nowidelut -nolutram -nodsp -run "
_XILINX = "synth_xilinx -family xc6v -noiopad -noclkbuf -nolutram -nosrl -nodsp -run "
_INTEL = "synth_intel_alm -family cyclonev -noiopad -noclkbuf -nolutram -nodsp -run "

FAMILIES = {
    "ecp5": Family(
        lut_inputs=4,
        read_cells=(_LATTICE + "begin:coarse",),
        to_block_rams=(_LATTICE + "map_ram:map_ffram",),
        to_flip_flops=(_LATTICE + "map_ffram:map_luts",),
        to_luts=(_LATTICE + "map_luts:check",),
        models=("-DNO_INCLUDES +/lattice/cells_sim_ecp5.v",),
        luts={"LUT4": Lut("INIT", tuple("ABCD"), "Z")},
        other_logic={"CCU2C": 2},
        flip_flops=("TRELLIS_FF",),
        block_rams={"DP16KD": 1},
    ),
    "xc6v": Family(
        lut_inputs=6,
        read_cells=(_XILINX + "begin:prepare",),
        to_block_rams=(_XILINX + "map_memory:map_ffram",),
        to_flip_flops=(_XILINX + "map_ffram:map_luts",),
        to_luts=(_XILINX + "map_luts:check",),
        models=("+/xilinx/cells_sim.v",),
        luts={
            f"LUT{width}": Lut("INIT", tuple(f"I{pin}" for pin in range(width)), "O")
            for width in range(1, 7)
        },
        other_logic={"INV": 1, "MUXF7": 0, "MUXF8": 0, "CARRY4": 0},
        flip_flops=tuple(f"FD{kind}E{edge}" for kind in "RSCP" for edge in ("", "_1")),
        block_rams={"RAMB18E1": 1, "RAMB36E1": 2},
        latches=("LDCE", "LDPE"),
    ),
    "cyclonev": Family(
        lut_inputs=6,
        read_cells=(_INTEL + "begin:coarse",),
        to_block_rams=(_INTEL + "map_bram:map_ffram",),
        # Its own step `map_ffs` drops the registers' names.
        to_flip_flops=(
            "techmap -map +/intel_alm/common/arith_alm_map.v",
            _INTEL + "map_ffram:map_ffs",
            "techmap",
            "opt -fast",
            "dfflegalize -cell $_DFFE_PN0P_ 0 -cell $_SDFFCE_PP0P_ 0",
            "techmap -map +/intel_alm/common/dff_map.v",
        ),
        to_luts=("opt -full", _INTEL + "map_luts:check"),
        models=("+/intel_alm/common/alm_sim.v", "+/intel_alm/common/dff_sim.v"),
        luts={
            f"MISTRAL_ALUT{width}": Lut("LUT", tuple("ABCDEF"[:width]), "Q")
            for width in range(2, 7)
        },
        other_logic={"MISTRAL_NOT": 1, "MISTRAL_ALUT_ARITH": 1},
        flip_flops=("MISTRAL_FF",),
        block_rams={"MISTRAL_M10K": 1},
    ),
}
