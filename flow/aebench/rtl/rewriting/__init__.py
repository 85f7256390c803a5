"""Rewrites Verilog into forms that Yosys and Verilator both read as an ASIC flow would."""

from aebench.catalog.reading.draft import Draft
from aebench.catalog.rtl import Rtl, Source
from aebench.rtl.rewriting.cases import complete_cases, complete_ifs, hide_promises
from aebench.rtl.rewriting.declarations import (
    merge_port_declarations,
    plain_nets,
)
from aebench.rtl.rewriting.instances import remove_unelaborated, tie_open_inputs
from aebench.rtl.rewriting.loops import replace_disables, replace_repeats
from aebench.rtl.rewriting.processes import lift_event_controls, plain_processes
from aebench.rtl.rewriting.races import remove_races
from aebench.rtl.rewriting.resets import join_resets, plain_resets
from aebench.rtl.rewriting.shifts import flatten_shifted_arrays
from aebench.rtl.rewriting.subroutines import make_subroutines_automatic, split_inout_arguments
from aebench.rtl.rewriting.tables import expose_initial_reads, inline_tables
from aebench.rtl.rewriting.temporaries import make_temporaries_private, remove_debug_variables
from aebench.rtl.rewriting.unknowns import settle_tests_for_unknowns

REWRITTEN = "rewritten.sv"

# Each round sees the edits of those before it.
_ROUNDS = (
    (remove_unelaborated, tie_open_inputs, inline_tables, merge_port_declarations),
    (remove_debug_variables, make_subroutines_automatic, settle_tests_for_unknowns),
    (replace_disables, plain_nets, lift_event_controls),
    (replace_repeats, split_inout_arguments),
    (plain_processes, complete_cases, complete_ifs),
    (make_temporaries_private,),
    (join_resets,),
    (plain_resets, expose_initial_reads),
    (remove_races,),
    (hide_promises, flatten_shifted_arrays),
)


def rewrite(draft: Draft) -> None:
    for rewrites in _ROUNDS:
        for each in rewrites:
            each(draft)
        draft.commit()


def as_rewritten(rtl: Rtl, text: str, tied: dict[str, int]) -> Rtl:
    """The same hardware, with `text` in the place of all its files."""
    files = {"sources": (Source(name=REWRITTEN, text=text),), "tables": None, "tie": tied or None}
    return rtl.model_copy(update={**files, "headers": {}, "defines": {}})
