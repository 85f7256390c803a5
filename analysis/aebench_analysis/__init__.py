"""Records in; tables, figures and regression verdicts out. No EDA tool is needed."""

from aebench_analysis.choice import Choice, Needs, pick
from aebench_analysis.entries import Entry, Setting
from aebench_analysis.frames import to_frame
from aebench_analysis.regression import Comparison, Limits, compare
from aebench_analysis.report.folder import write_report
from aebench_analysis.report.selection import Selection
from aebench_analysis.results import Results, read_results
from aebench_analysis.studies.plan import Plan, Study
from aebench_analysis.studies.published import Published

__all__ = [
    "Choice",
    "Comparison",
    "Entry",
    "Limits",
    "Needs",
    "Plan",
    "Published",
    "Results",
    "Selection",
    "Setting",
    "Study",
    "compare",
    "pick",
    "read_results",
    "to_frame",
    "write_report",
]
