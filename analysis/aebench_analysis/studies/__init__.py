"""Studies: the comparisons that they ask for, and verdicts on the claims of papers."""
