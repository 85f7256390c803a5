"""Finds the files that RTL includes, so that a design holds all that decides its hardware."""

import re
from collections.abc import Sequence
from pathlib import Path

from aebench.errors import RequestError
from aebench.files import hash_text, read_text

MAX_SOURCE_BYTES = 16 * 2**20

# Comments and strings are matched too, so that nothing inside them is taken for a directive.
_TOKENS = re.compile(
    r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"'
    r'|`include\s*"(?P<header>[^"\n]+)"|(?P<opaque>`include|\$readmem[bh])',
    re.DOTALL,
)


def read_source(path: Path) -> str:
    if path.stat().st_size > MAX_SOURCE_BYTES:
        raise RequestError(f"{path} is larger than the limit of {MAX_SOURCE_BYTES // 2**20} MiB.")
    return read_text(path)


def read_rtl(
    path: Path, headers: dict[str, str], folders: Sequence[Path] = (), inside: tuple[Path, ...] = ()
) -> str:
    """The file's text. What it includes goes into `headers`, under a name that the text then uses.

    A header is looked for beside the file that names it, beside those that led there, and in
    `folders`. One that is not found is left to the tools, since it may stand in a branch that is
    switched off.
    """
    text, chain = read_source(path), (path.resolve(), *inside)

    def resolve(found: re.Match[str]) -> str:
        if found["opaque"]:
            line = text.count("\n", 0, found.start()) + 1
            raise RequestError(
                f"{path}:{line}: {found['opaque']} reads a file that aebench cannot follow. "
                'Use `include "FILE", or put the contents in the RTL.'
            )
        if not found["header"]:
            return found[0]
        near = (file.parent for file in chain)
        places = (folder / found["header"] for folder in (*near, *folders))
        header = next((place for place in places if place.is_file()), None)
        if header is None:
            return found[0]
        if header.resolve() in chain:
            return ""  # Its guard would make it empty.
        content = read_rtl(header, headers, folders, chain)
        name = f"headers/{hash_text(content)[:8]}/{plain_file_name(header.name)}"
        headers[name] = content
        return f'`include "{name}"'

    return _TOKENS.sub(resolve, text)


def plain_file_name(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_.]", "_", Path(name).name)
