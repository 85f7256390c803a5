"""Converts the top entity, and each entity that Verilog instantiates with each set of generics."""

import sys
from collections.abc import Sequence

from aebench.catalog.rtl import Rtl, Source
from aebench.engine.steps import Steps, step
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError
from aebench.rtl.sizes import ITERATIONS
from aebench.rtl.vhdl.entities import Entity
from aebench.rtl.vhdl.generics import check_manifest_generics, defaults_from, manifest_options
from aebench.rtl.vhdl.ghdl import LOG, Ghdl
from aebench.rtl.vhdl.instances import find_uses
from aebench.rtl.vhdl.netlist import Instance, Module
from aebench.rtl.vhdl.sockets import Socket, plug_in
from aebench.rtl.vhdl.storage import infer_storage
from aebench.rtl.vhdl.writing import write_module
from aebench.schema import suggestion

CONVERTED = "converted_vhdl.sv"


def without_vhdl(steps: Steps, rtl: Rtl) -> Rtl:
    """The same hardware in Verilog alone."""
    if not rtl.has_vhdl:
        return rtl
    # Later messages name the lines of the VHDL, so here even a comment counts.
    return _convert(steps, rtl, [source.text for source in rtl.sources]).value


@step("Convert the VHDL", tools=["ghdl"])
def _convert(work: Workspace, rtl: Rtl, texts: list[str]) -> Rtl:
    # Netlists are walked by recursion, and an unrolled loop is as deep as it is long.
    sys.setrecursionlimit(max(sys.getrecursionlimit(), ITERATIONS.most))
    ghdl = Ghdl(work, rtl)
    try:
        return _Conversion(work, rtl, ghdl).run()
    except DesignError as error:
        raise DesignError(ghdl.unstage(error.message), error.files) from None


class _Conversion:
    def __init__(self, work: Workspace, rtl: Rtl, ghdl: Ghdl) -> None:
        self._work, self._rtl, self._ghdl = work, rtl, ghdl
        self._verilog = ghdl.verilog
        self._sockets: dict[str, Socket] = {}
        self._texts: list[str] = []

    def run(self) -> Rtl:
        rtl, entities = self._rtl, self._ghdl.entities
        foreign = {name: entity for name, entity in entities.items() if name not in self._verilog}
        verilog = tuple(source for source in rtl.sources if not source.is_vhdl)
        rtl = plug_in(rtl.model_copy(update={"sources": verilog}), foreign, self._socket)
        if rtl.top.lower() in entities and rtl.top not in (
            s.module for s in self._verilog.values()
        ):
            self._convert_top(entities[rtl.top.lower()])
            rtl = rtl.model_copy(update={"parameters": {}})
        elif not verilog:
            raise DesignError(
                f"the VHDL has no entity or configuration {rtl.top}."
                f"{suggestion(rtl.top, entities)} Set `top` in the manifest."
            )
        # What Verilog instantiates may instantiate Verilog in turn.
        while True:
            text = "".join([*self._texts, *(socket.text() for socket in self._sockets.values())])
            converted = Source(name=CONVERTED, text=self._ghdl.unstage(text))
            whole = rtl.model_copy(
                update={"sources": (converted, *rtl.sources), "vhdl_tables": None}
            )
            if not self._convert_uses(whole):
                return whole

    def _socket(self, entity: Entity) -> Socket:
        socket = Socket(entity)
        return self._sockets.setdefault(socket.name, socket)

    def _convert_top(self, entity: Entity) -> None:
        rtl = self._rtl
        options = manifest_options(rtl, entity)
        try:
            modules = self._ghdl.elaborate(entity, options)
        except DesignError:
            check_manifest_generics(rtl, self._work.read(LOG))
            raise
        # VHDL ignores case. Ports get the manifest's spelling, or else the interfaces' lower case.
        spelling, top = {name.lower(): name for name in (rtl.clock, rtl.reset)}, modules[0]
        top.inputs = {spelling.get(p.lower(), p.lower()): gate for p, gate in top.inputs.items()}
        top.outputs = {spelling.get(p.lower(), p.lower()): bits for p, bits in top.outputs.items()}
        self._write(modules, rtl.top)

    def _convert_uses(self, whole: Rtl) -> bool:
        """Whether there were new ones."""
        count = len(self._texts)
        for use in find_uses(whole, self._sockets) if self._sockets else ():
            socket = self._sockets[use.module]
            if use.settings not in socket.modules:
                text = self._ghdl.sources[socket.entity.source].text
                edits = defaults_from(use, socket.entity, text)
                modules = self._ghdl.elaborate(socket.entity, edits=edits)
                socket.modules[use.settings] = modules[0]
                self._write(modules)
        return len(self._texts) > count

    def _write(self, modules: Sequence[Module], top: str | None = None) -> None:
        """An entity gives a module for each set of generics: entity__0, entity__1 and so on."""
        names = {
            module.name: f"{self._ghdl.entity_of(module)}__{index}"
            for index, module in enumerate(modules, len(self._texts))
        }
        names |= {modules[0].name: top} if top else {}
        for module in modules:
            module.name = names[module.name]
            for instance in module.instances:
                if instance.module in names:
                    instance.module = names[instance.module]
                else:
                    self._bind(instance)
            infer_storage(module)
            self._texts.append(write_module(module))

    def _bind(self, component: Instance) -> None:
        """To Verilog, or to an entity of another library. Anything else stays as it is spelled."""
        name = component.module.lower()
        if name in self._verilog:
            self._verilog[name].apply(component)
        elif name in self._ghdl.entities:
            self._socket(self._ghdl.entities[name]).spelling.apply(component)
