"""Reads a design's Verilog with slang, as one text without what only a simulator would run."""

from aebench.catalog.reading.assertions import set_assertions_aside
from aebench.catalog.reading.draft import Draft
from aebench.catalog.reading.inert import remove_inert_code
from aebench.catalog.reading.preprocessing import preprocess
from aebench.catalog.rtl import Rtl


def read_verilog(rtl: Rtl) -> Draft:
    """Raises a DesignError for a fault of syntax."""
    text, notes = preprocess(rtl)
    draft = Draft(rtl, text, notes)
    set_assertions_aside(draft)
    remove_inert_code(draft)
    draft.commit()
    return draft
