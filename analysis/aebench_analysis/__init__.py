"""Records in; tables, figures and regression verdicts out. No EDA tool is needed."""

from aebench_analysis.entries import Entry, Setting
from aebench_analysis.regression import Comparison, Limits, compare
from aebench_analysis.results import Results, read_results

__all__ = ["Comparison", "Entry", "Limits", "Results", "Setting", "compare", "read_results"]
