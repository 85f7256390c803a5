"""Evaluates a PDK's config.tcl with LibreLane's own reader, in the pinned Python, which has Tcl.

The argument is the reader's file. The variables and the text come in as JSON, and the new variables
go out as JSON on the last line.
"""

import json
import runpy
import sys

if __name__ == "__main__":
    reader = runpy.run_path(sys.argv[1])["TclUtils"]
    print("\n" + json.dumps(reader._eval_env(*json.load(sys.stdin))))
