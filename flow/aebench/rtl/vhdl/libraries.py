"""Leads the names of libraries to the files that declare their units."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from aebench.catalog.rtl import Source
from aebench.catalog.vhdl_syntax import Edit, edited, line_at, phrases, words
from aebench.errors import RequestError

# Holds the files that the manifest puts in no library. `work` always means a file's own.
DEFAULT_LIBRARY = "aebench_work"

_STANDARD = ("ieee", "std")


def library_of(source: Source) -> str:
    return source.library if source.library not in (None, "work") else DEFAULT_LIBRARY


def with_libraries_found(sources: Sequence[Source]) -> list[Source]:
    """A unit that the named library lacks is taken from the one file that declares it."""
    homes: dict[str, list[Source]] = defaultdict(list)
    for source in sources:
        for phrase in phrases(source.text):
            is_primary = phrase.keys[0] in ("entity", "package", "configuration", "context")
            if is_primary and phrase.keys[-1] == "is" and phrase.keys[1] != "body":
                homes[phrase.keys[1]].append(source)
    known = {library_of(source) for source in sources}
    return [
        source.model_copy(update={"text": edited(source.text, _edits(source, dict(homes), known))})
        for source in sources
    ]


def _edits(source: Source, homes: dict[str, list[Source]], known: set[str]) -> Iterator[Edit]:
    named = {"work"}
    for phrase in phrases(source.text):
        if phrase.keys[0] == "library":
            names = phrase.keys[1:-1:2]
            named.update(name for name in names if name not in _STANDARD)
            kept = [name for name in names if name in _STANDARD]
            yield phrase.start, phrase.end, f"library {', '.join([*kept, *sorted(known)])};"
        elif phrase.keys[0] == "use" and phrase.keys[1] in named - known - {"work"}:
            # Vendors' templates name libraries such as unisim, whether they are used or not.
            is_found = not {*homes, "all"}.isdisjoint(phrase.keys[3:4])
            if not is_found and "," not in phrase.keys:
                yield phrase.start, phrase.end, ""
    lexed = words(source.text)
    for before, library, dot, unit in zip(lexed, lexed[1:], lexed[2:], lexed[3:], strict=False):
        if library.key not in named or dot.key != "." or before.key == ".":
            continue
        meant = library_of(source) if library.key == "work" else library.key
        found = homes.get(unit.key, [])
        if unit.key == "all" and meant not in known:
            yield library.start, library.end, DEFAULT_LIBRARY
        elif found and meant not in map(library_of, found):
            if found[1:]:
                raise RequestError(
                    f"{source.name}:{line_at(source.text, unit.start)}: {library.text}.{unit.text} "
                    f"may be in {' or '.join(home.name for home in found)}.\n"
                    f'Say which in the manifest: libraries = {{ {library.key} = ["FILE"] }}'
                )
            home = library_of(found[0])
            yield library.start, library.end, "work" if home == library_of(source) else home
