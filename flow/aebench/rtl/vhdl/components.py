"""Declares a component for each Verilog module that VHDL instantiates as if it were an entity."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pyslang.ast import ArgumentDirection

from aebench.catalog.reading import read_verilog
from aebench.catalog.rtl import Rtl
from aebench.catalog.vhdl_syntax import Edit, Phrase, Word, closing, edited, phrases, split

_Association = Sequence[Word]


def with_components(text: str, rtl: Rtl, modules: Mapping[str, str]) -> str:
    """`modules` has the Verilog's spellings by their lower case."""
    return edited(text, _edits(text, rtl, modules))


def _edits(text: str, rtl: Rtl, modules: Mapping[str, str]) -> Iterator[Edit]:
    for phrase in phrases(text):
        keys = phrase.keys
        if keys[:3:2] != ("entity", ".") or keys[3] not in modules:
            continue
        alone = rtl.model_copy(update={"top": modules[keys[3]], "parameters": {}})
        draft = read_verilog(alone)
        for module in draft.root.topInstances:
            generics, ports = (_map(phrase, kind) for kind in ("generic", "port"))
            wired = [a for a in ports if a[-1].key != "open"]
            clauses = {
                "generic": (generics, list(_generics(generics, module.body))),
                "port": (wired, list(_ports(ports, module.body))),
            }
            declared = "".join(f"{k} ({'; '.join(d)}); " for k, (_, d) in clauses.items() if d)
            maps = "".join(
                f"{kind} map ({', '.join(text[a[0].start : a[-1].end] for a in given)}) "
                for kind, (given, _) in clauses.items()
                if given
            )
            block = f"block component {keys[3]} {declared}end component; begin u : {keys[3]} {maps}"
            yield phrase.words[0].start, phrase.end, block.replace("\n", " ") + "; end block;"


def _map(phrase: Phrase, kind: str) -> list[_Association]:
    if kind not in phrase.keys:
        return []
    opening = phrase.keys.index(kind) + 2
    return [a for a in split(phrase.words[opening + 1 : closing(phrase.keys, opening)], ",") if a]


def _formal(association: _Association, position: int, names: Sequence[str]) -> str:
    is_named = len(split(association, "=>")) > 1
    return association[0].key if is_named or position >= len(names) else names[position].lower()


def _generics(given: list[_Association], body: Any) -> Iterator[str]:
    """A parameter takes any type, so the value tells."""
    names = [parameter.name for parameter in body.parameters if not parameter.isLocalParam]
    for position, association in enumerate(given):
        value = association[-1].key
        kinds = {
            "boolean": value in ("true", "false"),
            "string": value.startswith('"') and not set(value) <= set('"01'),
            "std_logic_vector": value.endswith('"'),
            "std_logic": value.endswith("'"),
        }
        kind = next((kind for kind, fits in kinds.items() if fits), "integer")
        yield f"{_formal(association, position, names)} : {kind}"


def _ports(given: list[_Association], body: Any) -> Iterator[str]:
    ports = {port.name.lower(): port for port in body.portList}
    wired = (_formal(a, at, list(ports)) for at, a in enumerate(given) if a[-1].key != "open")
    for name in filter(ports.__contains__, dict.fromkeys(wired)):
        mode = "in" if ports[name].direction == ArgumentDirection.In else "out"
        yield f"{name} : {mode} std_logic{'' if ports[name].type.isScalar else '_vector'}"
