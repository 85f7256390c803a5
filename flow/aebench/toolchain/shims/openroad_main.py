"""The `openroad` program, made from the OpenROAD wheel, which is only a module."""

import argparse
import ctypes
import os
import sys
from importlib import metadata
from pathlib import Path


def run_tcl(variables: dict[str, str]) -> int:
    """Runs main.tcl with `variables` in the array `shim`, and returns its exit status."""
    import _openroadpy
    import openroad

    tech = openroad.Tech(None, None, variables["metrics"] or None)
    design = openroad.Design(tech)

    library = ctypes.CDLL(_openroadpy.__file__)
    find_interpreter = library["_ZN3sta3Sta9tclInterpEv"]  # sta::Sta::tclInterp()
    find_interpreter.restype = ctypes.c_void_p
    tcl = ctypes.c_void_p(find_interpreter(ctypes.c_void_p(int(tech.getSta()))))
    # OpenROAD's own main() registers the design here; the floorplanner crashes without it.
    library.Tcl_SetAssocData(tcl, b"design", None, ctypes.c_void_p(int(design.this)))
    global_scope = 1
    for name, value in variables.items():
        library.Tcl_SetVar2(tcl, b"shim", name.encode(), os.fsencode(value), global_scope)

    status = design.evalTclString("source $::shim(main)")
    ctypes.CDLL(None).fflush(None)
    return int(status)


def main(wheels: str, *words: str) -> None:
    sys.path.insert(0, wheels)
    os.environ["TCL_LIBRARY"] = str(Path(wheels, "library"))
    if "-version" in words:
        print(metadata.version("openroad"))
        return
    parser = argparse.ArgumentParser("openroad")
    for flag in ("-exit", "-no_splash", "-no_init"):
        parser.add_argument(flag, action="store_true")
    parser.add_argument("-metrics", default="")
    parser.add_argument("script")
    options = parser.parse_args(words)
    status = run_tcl(
        {
            "main": str(Path(__file__).with_name("main.tcl")),
            "script": options.script,
            "metrics": options.metrics,
        }
    )
    os._exit(status)  # The module's destructors crash.


if __name__ == "__main__":
    main(*sys.argv[1:])
