"""The modules that Verilog instantiates in place of entities.

A socket has the entity's generics as parameters. It holds one converted module for each set of
values that the design gives them, and takes the widths of its ports from that.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from aebench.catalog.lexing import Word, words
from aebench.catalog.rtl import Rtl
from aebench.errors import DesignError
from aebench.rtl.vhdl.entities import Entity
from aebench.rtl.vhdl.instances import UNSET, Setting
from aebench.rtl.vhdl.netlist import Module
from aebench.rtl.vhdl.spelling import Spelling, spelled
from aebench.rtl.vhdl.writing import identifier


@dataclass
class Socket:
    entity: Entity
    modules: dict[tuple[Setting, ...], Module] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return f"{self.entity.unit.lower()}__socket"

    @property
    def spelling(self) -> Spelling:
        generics, ports = (
            [name for declaration in declarations for name in declaration.names]
            for declarations in (self.entity.generics, self.entity.ports)
        )
        return Spelling(self.name, generics, ports)

    def text(self) -> str:
        generics = [f'parameter {identifier(name)}= "{UNSET}"' for name in self.spelling.parameters]
        ports = [
            f"{'input' if port.mode == 'in' else 'output'} wire "
            f"[({self._width(name)}) - 1:0] {identifier(name)}"
            for port in self.entity.ports
            for name in port.names
        ]
        branches = "".join(
            f"if ({self._test(settings)}) begin : vhdl {self._instance(module)} end else\n"
            for settings, module in self.modules.items()
        )
        return (
            f"module {self.name} #({', '.join(generics)}) ({', '.join(ports)});\n{branches}"
            f'$error("aebench could not tell the generics of {self.entity.name}");\nendmodule\n'
        )

    def _test(self, settings: Sequence[Setting]) -> str:
        given = {setting.name: setting.test(identifier(setting.name)) for setting in settings}
        tests = [given.get(n, f'{identifier(n)}== "{UNSET}"') for n in self.spelling.parameters]
        return " && ".join(tests) or "1"

    def _width(self, port: str) -> str:
        widths = [(self._test(s), self._ports(module)[port]) for s, module in self.modules.items()]
        return "".join(f"{test} ? {max(width, 1)} : " for test, width in widths) + "1"

    def _ports(self, module: Module) -> dict[str, int]:
        known = self.spelling.ports
        widths = {spelled(port, known): len(gate.bits) for port, gate in module.inputs.items()}
        widths |= {spelled(port, known): len(bits) for port, bits in module.outputs.items()}
        if records := [port for port in known if port not in widths]:
            raise DesignError(
                f"Verilog instantiates {self.entity.name}, whose port {records[0]} is a record "
                f"({self.entity.place}). Put an entity with vectors for ports around it."
            )
        return widths

    def _instance(self, module: Module) -> str:
        wired = [identifier(port) for port, width in self._ports(module).items() if width]
        return f"{identifier(module.name)}u ({', '.join(f'.{p}({p})' for p in wired)});"


def plug_in(rtl: Rtl, entities: Mapping[str, Entity], socket: Callable[[Entity], Socket]) -> Rtl:
    """With sockets for the entities that the Verilog instantiates, in whatever case."""

    def rewrite(text: str) -> str:
        data, lexed = text.encode(), list(words(text))
        for start, end, new in sorted(_edits(lexed, entities, socket), reverse=True):
            data = data[:start] + new.encode() + data[end:]
        return data.decode()

    sources = tuple(s.model_copy(update={"text": rewrite(s.text)}) for s in rtl.sources)
    headers = {name: rewrite(text) for name, text in rtl.headers.items()}
    return rtl.model_copy(update={"sources": sources, "headers": headers})


def _edits(
    lexed: list[Word], entities: Mapping[str, Entity], socket: Callable[[Entity], Socket]
) -> Iterator[tuple[int, int, str]]:
    texts = [*(word.text for word in lexed), "", "", ""]
    for at, word in enumerate(lexed):
        entity = entities.get(word.text.lstrip("\\").lower())
        is_label = texts[at - 1] in (":", ".", "#", "@")
        is_instance = texts[at + 1] == "#" or (
            lexed[min(at + 1, len(lexed) - 1)].kind == word.kind and texts[at + 2] in ("(", "[")
        )
        if entity and is_instance and not is_label:
            spelling = socket(entity).spelling
            yield word.start, word.end, spelling.module
            yield from _connections(lexed[at + 1 :], spelling)


def _connections(lexed: list[Word], spelling: Spelling) -> Iterator[tuple[int, int, str]]:
    depth, known = 0, spelling.ports
    for before, word, after in zip(lexed, lexed[1:], lexed[2:], strict=False):
        depth += (before.text in ("(", "{")) - (before.text in (")", "}"))
        if before.text == ";":
            return
        if depth == 0:
            known = spelling.parameters if before.text == "#" else spelling.ports
        if depth == 1 and before.text == "." and (name := spelled(word.text, known)) != word.text:
            yield word.start, word.end, identifier(name) + f"({word.text})" * (after.text != "(")
