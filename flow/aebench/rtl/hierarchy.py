"""Cuts the module to harden out of its wrapper, and marks the boundaries to keep."""

import re

from aebench.catalog.rtl import Rtl
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError
from aebench.rtl.mending import mend
from aebench.rtl.mending.circuit import Circuit
from aebench.rtl.rules import broken_rule, reset_input
from aebench.rtl.spares import remove_ports, spares_of_inner, spares_of_top
from aebench.rtl.yosys import run_yosys, take_module
from aebench.schema import suggestion

HIERARCHY = "hierarchy.il"
# All but the hardened module, as Verilog. It instantiates that module under the name INNER.
WRAPPER = "wrapper.v"
INNER = "aebench_inner"
# A buffer that no tool may see through, on each bit that crosses a kept boundary.
BOUNDARY = "aebench_boundary"

_PORTS = "  wire input 1 \\A\n  wire output 2 \\Y\n"
_BOUNDARY_MODULES = (
    f"attribute \\blackbox 1\nmodule \\{BOUNDARY}\n{_PORTS}end\n"
    f"module \\aebench_wire\n{_PORTS}  connect \\Y \\A\nend\n"
)


def cut_out(work: Workspace, rtl: Rtl, result: str) -> tuple[str, str]:
    """Makes the file `result` from HIERARCHY. Returns the hardened module's clock and reset."""
    text = work.read(HIERARCHY)
    # The front end gives each instance a module of its own, named `module$path`.
    modules = re.findall(r"^module \\(\S+\$\S+)$", text, re.MULTILINE)
    kept = [module for name in rtl.keep for module in _instances(modules, name, "keep")]
    names = {module: f"aebench_kept_{index}" for index, module in enumerate(kept)}
    if rtl.harden:
        inner, *others = _instances(modules, rtl.harden, "harden")
        if others:
            raise DesignError(f"`harden` names {rtl.harden}, which has several instances")
        names[inner] = rtl.harden
    text = re.sub(
        r"(?m)^(module \\|  cell \\)(\S+)", lambda at: at[1] + names.get(at[2], at[2]), text
    )
    work.write(HIERARCHY, text)
    work.write("boundary.il", _BOUNDARY_MODULES)

    if rtl.tie or rtl.open:
        _remove_spares(work, rtl)
    clock, reset = _write_wrapper(work, rtl, rtl.harden) if rtl.harden else (rtl.clock, rtl.reset)
    top = f"hierarchy -top {rtl.harden or rtl.top}"
    flatten = ["flatten -noscopeinfo", "opt_clean -purge"]
    commands = [f"read_rtlil {HIERARCHY}", top]
    if kept:
        commands += [
            "read_rtlil boundary.il",
            f"iopadmap -bits -inpad {BOUNDARY} Y:A -outpad {BOUNDARY} A:Y aebench_kept_*",
            *flatten,
            "read_rtlil -nooverwrite boundary.il",  # Flattening has dropped the unused module.
            # The clock has its own tree.
            f"chtype -map {BOUNDARY} aebench_wire w:{clock} %co*:+{BOUNDARY}",
        ]
    run_yosys(work, "hardened", [*commands, *flatten, top, f"write_rtlil {result}"])
    mend(work, Circuit.read(work, result, rtl.harden or rtl.top), result)
    (work.folder / HIERARCHY).unlink()
    return clock, reset


def _instances(modules: list[str], name: str, key: str) -> list[str]:
    # An entity of VHDL has a numbered module for each set of generics.
    pattern = rf"{name.lower()}__\d+"
    declared = {module: module.partition("$")[0] for module in modules}
    exact = [module for module in modules if declared[module] == name]
    if found := exact or [m for m in modules if re.fullmatch(pattern, declared[m])]:
        return found
    raise DesignError(
        f"`{key}` names {name}, but the top module holds no such module."
        f"{suggestion(name, declared.values())}"
    )


def _remove_spares(work: Workspace, rtl: Rtl) -> None:
    circuit = Circuit.read(work, HIERARCHY, rtl.top)
    if rtl.harden:
        commands = [*_around(rtl, rtl.harden), "write_json wrapper.json"]
        run_yosys(work, "spares", commands)
        wrapper = take_module(work, "wrapper.json", rtl.top)
        inner = Circuit(circuit.design, rtl.harden)
        remove_ports(inner, spares_of_inner(rtl, wrapper, wrapper["cells"][INNER], inner.module))
    remove_ports(circuit, spares_of_top(rtl, circuit.module))
    circuit.write(work, HIERARCHY)


def _around(rtl: Rtl, inner: str) -> list[str]:
    """Commands that leave the flat wrapper, and in it the flat inner module as INNER."""
    return [
        f"read_rtlil {HIERARCHY}",
        f"setattr -mod -set keep_hierarchy 1 {inner}",
        "flatten -noscopeinfo",
        "opt_clean",
        f"cd {rtl.top}",
        f"rename -hide t:{inner}",
        f"rename -enumerate -pattern {INNER}% t:{inner}",
        f"rename {INNER}0 {INNER}",
        "cd",
    ]


def _write_wrapper(work: Workspace, rtl: Rtl, inner: str) -> tuple[str, str]:
    """Returns the inner module's clock port, and its reset port or nothing."""
    commands = [
        *_around(rtl, inner),
        "write_json wrapper.json",
        f"select {rtl.top}",
        "bwmuxmap",  # Yosys cannot write that cell as Verilog.
        f"write_verilog -selected -noattr {WRAPPER}",
        "select -clear",
        f"hierarchy -top {inner}",
        "write_rtlil inner.il",
    ]
    run_yosys(work, "wrapper", commands)
    wrapper = take_module(work, "wrapper.json", rtl.top)
    module, _ = mend(work, Circuit.read(work, "inner.il", inner), "inner.il")
    instance = wrapper["cells"][INNER]
    (work.folder / "inner.il").unlink()
    clock_net = wrapper["ports"][rtl.clock]["bits"]
    clocks = [port for port, net in instance["connections"].items() if net == clock_net]
    if len(clocks) != 1:
        raise DesignError(f"{rtl.clock} must go directly to one port of {inner}, not {len(clocks)}")
    # Seen alone, the module may hold logic that its wrapper leaves unused.
    if fault := broken_rule(module):
        raise DesignError(fault)
    return str(clocks[0]), reset_input(wrapper, instance, rtl)
