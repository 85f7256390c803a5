"""The entities and configurations that can be elaborated, with their generics and ports."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from aebench.catalog.rtl import Source
from aebench.catalog.vhdl_syntax import Phrase, Word, arguments, line_at, phrases, split
from aebench.rtl.vhdl.libraries import library_of

VECTORS = ("std_logic_vector", "std_ulogic_vector", "bit_vector", "unsigned", "signed")


@dataclass(frozen=True)
class Declaration:
    """Of generics or ports."""

    words: Sequence[Word]
    names: tuple[str, ...]
    mode: str
    subtype: Sequence[Word]
    base: str  # The type behind the design's own subtypes.
    is_constrained: bool


@dataclass(frozen=True)
class Entity:
    name: str  # As declared.
    unit: str  # What GHDL is to elaborate: the entity, or a configuration of it.
    library: str  # Of that unit.
    source: int  # The index of the entity's file.
    place: str
    generics: tuple[Declaration, ...]
    ports: tuple[Declaration, ...]

    def generic(self, name: str) -> Declaration | None:
        return next((g for g in self.generics if name.lower() in map(str.lower, g.names)), None)


def find_entities(sources: Sequence[Source]) -> dict[str, Entity]:
    """By their names in lower case. Of two with one name, the later counts."""
    subtypes = {
        phrase.keys[1]: phrase.words[3:-1]
        for source in sources
        for phrase in phrases(source.text)
        if phrase.keys[0] == "subtype" and phrase.keys[4:]
    }
    entities, configurations = {}, []
    for index, source in enumerate(sources):
        found = phrases(source.text)
        for at, phrase in enumerate(found):
            if phrase.keys[::2] == ("entity", "is"):
                clauses = {clause.keys[0]: clause for clause in reversed(found[at + 1 : at + 3])}
                generics, ports = (
                    tuple(_declarations(clauses[key], subtypes)) if key in clauses else ()
                    for key in ("generic", "port")
                )
                name, library = phrase.words[1].text, library_of(source)
                place = f"{source.name}:{line_at(source.text, phrase.start)}"
                entities[name.lower()] = Entity(name, name, library, index, place, generics, ports)
            elif phrase.keys[0] == "configuration" and phrase.keys[-1] == "is":
                configurations.append((phrase.keys[1], phrase.keys[-2], library_of(source)))
    return entities | {
        name: replace(entities[entity], unit=name, library=library)
        for name, entity, library in configurations
        if entity in entities
    }


def _declarations(clause: Phrase, subtypes: Mapping[str, Sequence[Word]]) -> Iterator[Declaration]:
    for item in arguments(clause, ";"):
        names, *rest = split(item, ":")
        subtype = split(rest[0], ":=")[0] if rest else ()
        if not subtype:
            continue
        has_mode = subtype[0].key in ("in", "out", "inout", "buffer") and len(subtype) > 1
        mode, subtype = (subtype[0].key, subtype[1:]) if has_mode else ("in", subtype)
        chain = [subtype]
        while _mark(chain[-1]) in subtypes and len(chain) <= len(subtypes):
            chain.append(subtypes[_mark(chain[-1])])
        yield Declaration(
            item,
            tuple(name[-1].text for name in split(names, ",") if name),
            mode,
            subtype,
            _mark(chain[-1]),
            any(link[-1].key == ")" for link in chain),
        )


def _mark(subtype: Sequence[Word]) -> str:
    keys = [word.key for word in subtype]
    return keys[next((at for at, key in enumerate(keys) if key in ("(", "range")), len(keys)) - 1]
