"""Stages a design's VHDL, and has GHDL elaborate one unit of it."""

import re
import struct
from collections.abc import Sequence
from pathlib import Path

from aebench.catalog.headers import plain_file_name
from aebench.catalog.rtl import Rtl
from aebench.catalog.vhdl_syntax import Edit, as_synthesis_reads, edited, phrases
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError, Message
from aebench.rtl.vhdl.components import with_components
from aebench.rtl.vhdl.dead_code import deferred
from aebench.rtl.vhdl.dialects import in_ghdls_dialect
from aebench.rtl.vhdl.dump import read_dump
from aebench.rtl.vhdl.entities import Entity, find_entities
from aebench.rtl.vhdl.libraries import DEFAULT_LIBRARY, library_of, with_libraries_found
from aebench.rtl.vhdl.monitors import without_monitors
from aebench.rtl.vhdl.netlist import Module
from aebench.rtl.vhdl.repairs import repaired
from aebench.rtl.vhdl.spelling import verilog_spellings
from aebench.rtl.vhdl.support import refusal_in, support_package, table_file

LOG = "ghdl.log"

_OUTPUT = "netlist.txt"
# These must follow the standard, which resets them.
_DIALECT = ("-fsynopsys", "-fexplicit", "-frelaxed", "-fno-caret-diagnostics", "--no-formal")
# No inference of registers or memories, no expansion of indices, and a gate for each output.
_PLAIN_NETLIST = ("-di", "-dm", "-de", "-dc")
# Much VHDL compiles under only one of two, and none makes other hardware under the other.
_STANDARDS = {"1993": ["93c", "08"], "2002": ["02", "08"], "2008": ["08", "93c"]}
_FAULT = re.compile(r"(?m)^vhdl/(\d+)/[^:\n]*:(\d+):(\d+):(?!warning|note)(?:error:)? ?(.*)")


class Ghdl:
    def __init__(self, work: Workspace, rtl: Rtl) -> None:
        self._work = work
        given = [source for source in rtl.sources if source.is_vhdl]
        self._files = [f"vhdl/{i}/{plain_file_name(s.name)}" for i, s in enumerate(given)]
        texts = without_monitors([as_synthesis_reads(source.text) for source in given])
        self.verilog = verilog_spellings(rtl)
        declared = {
            p.keys[1] for text in texts for p in phrases(text) if p.keys[::2] == ("entity", "is")
        }
        modules = {name: s.module for name, s in self.verilog.items() if name not in declared}
        texts = [with_components(text, rtl, modules) for text in texts]
        self.sources = with_libraries_found(
            [
                source.model_copy(update={"text": in_ghdls_dialect(text, file)})
                for source, text, file in zip(given, texts, self._files, strict=True)
            ]
        )
        self.entities = find_entities(self.sources)
        self._standards = _STANDARDS[rtl.vhdl_standard]
        self._tables = rtl.vhdl_tables or {}
        for index, text in enumerate(self._tables.values()):
            work.write(table_file(index), text)

    def elaborate(
        self, entity: Entity, options: Sequence[str] = (), edits: Sequence[Edit] = ()
    ) -> list[Module]:
        """The unit's module, then those below it. `edits` are for the entity's file."""
        texts = [source.text for source in self.sources]
        texts[entity.source] = edited(texts[entity.source], edits)
        failures = []
        for standard in self._standards:
            command = [f"--std={standard}", *options]
            if (fault := self._compile(entity, command, list(texts))) is None:
                self._standards = [standard]
                return self._netlist(entity, command)
            failures.append((fault, self._work.read(LOG)))
        fault, log = failures[0]
        self._work.write(LOG, log)
        raise self._work.failure(self.unstage(fault), LOG)

    def entity_of(self, module: Module) -> str:
        """Its name in lower case, without GHDL's encoding of the generics."""
        encoded = module.name.lower()
        return max((n for n in self.entities if encoded.startswith(n)), key=len, default=encoded)

    def unstage(self, text: str) -> str:
        """With the user's names for the files, as far as a Verilog string can hold them."""
        names = [re.sub(r'["\\]', "_", source.name) for source in self.sources]
        text = re.sub(r"\bvhdl/(\d+)/[\w.]+", lambda found: names[int(found[1])], text)
        return text.replace(DEFAULT_LIBRARY, "work")

    def _compile(self, entity: Entity, options: list[str], texts: list[str]) -> str | None:
        """What is wrong, if anything. A fault is repaired, or deferred until it proves live."""
        first: dict[tuple[str, str], str] = {}  # What a line's fault was before it was touched.
        while True:
            self._stage(texts)
            if (failure := self._run(entity, [*options, "--out=dump"])) is None:
                return None
            log, before = self._work.read(LOG), [text.split() for text in texts]
            if cause := refusal_in(log):
                return Message(f"the VHDL does not compile\n{cause}")
            faults = list(_FAULT.finditer(log))
            if not faults and "GHDL Bug occurred" in log and "*command line*" not in log:
                return self._crash(entity, options)
            for index in {int(fault[1]) for fault in faults}:
                own = [fault for fault in faults if int(fault[1]) == index]
                texts[index] = edited(texts[index], _remedies(texts[index], own, first))
            if [text.split() for text in texts] == before:
                return _diagnose(_FAULT.sub(lambda fault: first[fault[1], fault[2]], log), failure)

    def _crash(self, entity: Entity, options: list[str]) -> str:
        self._run(entity, [*options, "--out=none", "-t"])
        trace = re.findall(r"statement at (\S+) (\d+)", self._take_output() + self._work.read(LOG))
        places = [f"{file}:{line}" for file, line in trace if file in self._files]
        return Message(
            f"GHDL crashed on the VHDL, at or after {places[-1] if places else entity.place}\n"
            "That is a fault of GHDL. Write the statement another way."
        )

    def _stage(self, texts: list[str]) -> None:
        libraries = {library_of(source) for source in self.sources}
        packages = {f"vhdl/{name}.vhd": support_package(self._tables) for name in libraries}
        for name, text in (dict(zip(self._files, texts, strict=True)) | packages).items():
            (self._work.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self._work.folder / name).write_text(text, encoding="latin-1", errors="replace")

    def _run(self, entity: Entity, options: list[str]) -> str | None:
        """How GHDL ended, if it failed. It analyses each unit when it needs it, in any order."""
        files = []
        libraries = {library_of(source) for source in self.sources}
        for library in sorted(libraries, key=lambda name: (name == entity.library, name)):
            own = zip(self._files, self.sources, strict=True)
            files += [f"--work={library}", f"vhdl/{library}.vhd"]
            files += [file for file, source in own if library_of(source) == library]
        # GHDL prints the netlist, which must be kept apart from its messages.
        command: list[str | Path] = ["/bin/sh", "-c", f'exec "$@" > {_OUTPUT}', "sh"]
        command += [*self._work.tools.ghdl(), "--synth", *options, *_DIALECT, *_PLAIN_NETLIST]
        (self._work.folder / LOG).unlink(missing_ok=True)
        outcome = self._work.attempt([*command, *files, "-e", entity.unit], LOG)
        return outcome.describe() if outcome.status else None

    def _again(self, entity: Entity, options: list[str]) -> str:
        if failure := self._run(entity, options):
            raise self._work.failure(self.unstage(_diagnose(self._work.read(LOG), failure)), LOG)
        return self._take_output()

    def _take_output(self) -> str:
        text = self._work.read(_OUTPUT)
        (self._work.folder / _OUTPUT).unlink()
        return text

    def _netlist(self, entity: Entity, options: list[str]) -> list[Module]:
        modules = read_dump(self._take_output())
        if len({module.name for module in modules}) < len(modules):
            # The netlist does not tell apart two architectures of an entity, or two namesakes.
            options = [*options, "--keep-hierarchy=no"]
            modules = read_dump(self._again(entity, [*options, "--out=dump"]))
        if any(instance.generics for module in modules for instance in module.instances):
            _read_parameters(modules, self._again(entity, [*options, "--out=verilog"]))
        return modules


def _remedies(
    text: str, faults: list[re.Match[str]], first: dict[tuple[str, str], str]
) -> list[Edit]:
    starts = [0, *(found.end() for found in re.finditer("\n", text))]
    repairs: list[Edit] = []
    deferrals: list[Edit] = []
    for fault in faults:
        offset = starts[min(int(fault[2]), len(starts)) - 1] + int(fault[3]) - 1
        repairs += repaired(text, offset, fault[4])
        cause = first.setdefault((fault[1], fault[2]), fault[0])
        deferrals += filter(None, [deferred(text, offset, cause)])
    return list(dict.fromkeys(repairs or deferrals))


def _diagnose(log: str, failure: str) -> str:
    errors = [line for line in log.splitlines() if not re.search(r":(warning|note):", line)]
    errors = [re.sub(r"^\S*ghdl\S*:(error:)? ?", "", line) for line in errors if line.strip()]
    return Message(
        "\n".join(["the VHDL does not compile", *list(dict.fromkeys(errors))[:5]])
        if errors
        else f"GHDL {failure}"
    )


def _read_parameters(modules: list[Module], verilog: str) -> None:
    """Only GHDL's Verilog has the values that a black box is given, in the same order."""
    bodies = dict(re.findall(r"(?ms)^module (\S+)(.*?)^endmodule", verilog))
    for module in modules:
        lists = re.findall(r"(?ms) #\(\n(.*?\))\)$", bodies.get(module.name, ""))
        instances = [instance for instance in module.instances if instance.generics]
        if len(lists) != len(instances):
            raise DesignError(f"GHDL does not tell the generics of {instances[0].module}")
        for instance, text in zip(instances, lists, strict=True):
            values = re.findall(r"(?m)^ +\..*?\((.*)\),?$", text)
            for (name, kind), value in zip(instance.generics.items(), values, strict=True):
                instance.parameters[name] = _literal(kind, value)


def _literal(kind: str, value: str) -> str:
    digits = value.partition("'b")[2]
    if value.startswith('"'):
        return '"' + re.sub(r'(["\\])', r"\\\1", value[1:-1]) + '"'
    if kind == "real":
        return repr(struct.unpack(">d", int(digits, 2).to_bytes(8))[0])
    return value.replace("'b", "'sb") if kind == "integer" else value
