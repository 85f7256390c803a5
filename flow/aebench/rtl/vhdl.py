"""Turns the VHDL of a design into Verilog, with GHDL's synthesis."""

import re
from pathlib import Path

from aebench.catalog.outline import Unit
from aebench.catalog.rtl import Rtl, Source
from aebench.catalog.units import read_units
from aebench.engine.steps import Steps, step
from aebench.engine.workspace import Workspace
from aebench.errors import Message, RequestError
from aebench.rtl.staging import as_verilog_2005, stage, unstage

CONVERTED = "converted_vhdl.sv"

_LOG = "ghdl.log"
_OUTPUT = "ghdl.v"
_MODULE = re.compile(r"^module (\S+).*?^endmodule\n", re.DOTALL | re.MULTILINE)


def without_vhdl(steps: Steps, rtl: Rtl) -> Rtl:
    """The same hardware in Verilog alone."""
    if not rtl.has_vhdl:
        return rtl
    # Later messages name the lines of the VHDL, so here even a comment counts.
    return _convert(steps, rtl, [source.text for source in rtl.sources]).value


@step("Convert the VHDL", tools=["ghdl"])
def _convert(work: Workspace, rtl: Rtl, texts: list[str]) -> Rtl:
    verilog = tuple(source for source in rtl.sources if not source.is_vhdl)
    entities = {
        unit.name: unit
        for source in rtl.sources
        for unit in read_units(source)
        if source.is_vhdl and unit.kind == "module"
    }
    if rtl.top.lower() in entities:
        generics = _generics(rtl, entities[rtl.top.lower()])
        modules = _synthesise(work, rtl, rtl.top, generics)
        modules[rtl.top] = _with_plain_ports(modules[rtl.top], rtl)
        rtl = rtl.model_copy(update={"parameters": {}})
    else:
        named = {name for source in verilog for unit in read_units(source) for name in unit.needs}
        modules = {}
        for entity in sorted(name for name in named if name.lower() in entities):
            modules |= _synthesise(work, rtl, entity, [])
    converted = Source(name=CONVERTED, text=as_verilog_2005("\n".join(modules.values())))
    return rtl.model_copy(update={"sources": (converted, *verilog)})


def _generics(rtl: Rtl, top: Unit) -> list[str]:
    """GHDL reads each value by its generic's type, and so a number's digits as a vector's bits."""
    options = []
    for name, value in rtl.parameters.items():
        is_bits = isinstance(value, str) and re.fullmatch(r"[01]+", value)
        if name.lower() in top.vector_generics and not is_bits:
            raise RequestError(
                f"the manifest sets {name} = {value!r}, but in {rtl.top} it is a vector.\n"
                'Write all its bits in quotes, such as "0101".'
            )
        options.append(f"-g{name}={str(value).lower() if isinstance(value, bool) else value}")
    return options


def _check_generics(rtl: Rtl, log: str) -> None:
    if found := re.search(r'no generic "(\w+)"', log):
        raise RequestError(f"the manifest sets {found[1]}, but {rtl.top} has no such generic.")
    if found := re.search(r'override for generic "(\w+)" is out of bounds', log):
        raise RequestError(
            f"the manifest sets {found[1]} to a value that its type in {rtl.top} does not have."
        )
    if re.search(r"^\*command line\*.*length", log, re.MULTILINE):
        raise RequestError(
            f"the manifest sets a generic of {rtl.top} to a value of another length."
        )


def _synthesise(work: Workspace, rtl: Rtl, entity: str, generics: list[str]) -> dict[str, str]:
    """The Verilog of `entity`, under that spelling, and of each module below it."""
    files = [name for name in stage(rtl, work.folder) if Source(name=name, text="").is_vhdl]
    options = [f"--std={rtl.vhdl_standard[2:]}", "-fsynopsys", "-frelaxed", "--mb-comments"]
    options += ["--no-formal", "-fno-caret-diagnostics", "--out=verilog", *generics]
    # GHDL prints the Verilog, which must be kept apart from its messages.
    redirected: list[str | Path] = [
        "/bin/sh",
        "-c",
        f'exec "$@" > {_OUTPUT}',
        "sh",
        *work.tools.ghdl(),
    ]
    outcome = work.attempt([*redirected, "--synth", *options, *files, "-e", entity], _LOG)
    if outcome.status:
        _check_generics(rtl, work.read(_LOG))
        cause = Message(_diagnose(work.read(_LOG)) or f"GHDL {outcome.describe()}")
        raise work.failure(unstage(rtl, cause), _LOG)

    def line_directive(comment: re.Match[str]) -> str:
        name = re.sub(r'["\\]', "_", unstage(rtl, comment[1]))
        return f'`line {comment[2]} "{name}" 0'

    text = re.sub(r"(?m)^ */\* (\S+):(\d+):\d+ +\*/$", line_directive, work.read(_OUTPUT))
    modules = {found[1]: found[0] for found in _MODULE.finditer(text)}
    declared = next(name for name in reversed(modules) if name.lower() == entity.lower())
    modules[entity] = modules.pop(declared).replace(declared, entity, 1)
    return modules


def _with_plain_ports(module: str, rtl: Rtl) -> str:
    """VHDL ignores case. Ports get the manifest's spelling, or else the interfaces' lower case."""
    spelling = {name.lower(): name for name in (rtl.clock, rtl.reset)}
    for port in re.findall(r"(?:input|output|inout) +(?:\[.*?\] )?(\w+)", module.partition(";")[0]):
        wanted = spelling.get(port.lower(), port.lower())
        module = re.sub(rf"(?<![\w.'/\"]){port}\b(?![.\"/])", wanted, module)
    return module


def _diagnose(log: str) -> str | None:
    errors = [line for line in log.splitlines() if not re.search(r":(warning|note):", line)]
    if latch := next((line for line in errors if "latch infered" in line), None):
        place, name = latch.partition(":error")[0], latch.split('"')[1:2]
        return f"the RTL has a latch: {''.join(name)} ({place})"
    return "\n".join(["the VHDL does not compile", *errors[:5]]) if errors else None
