"""The copies of a design's files that tools get to see."""

import re
from collections.abc import Iterator
from pathlib import Path

from aebench.catalog.headers import plain_file_name
from aebench.catalog.rtl import Rtl, Source

_DEFINES = "rtl/defines.svh"


def stage(rtl: Rtl, folder: Path) -> list[str]:
    """Writes the sources below `folder`, under names that are safe in any script."""
    texts = {}
    if rtl.defines:
        texts[_DEFINES] = "".join(f"`define {n} {text}\n" for n, text in rtl.defines.items())
    for name, source in _staged(rtl):
        is_old = rtl.verilog_standard == "2005" and name.lower().endswith(".v")
        texts[name] = as_verilog_2005(source.text) if is_old else source.text
    for name, text in (texts | rtl.headers).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return list(texts)


def unstage(rtl: Rtl, message: str) -> str:
    """A tool's message with the user's own file names."""
    for name, source in _staged(rtl):
        message = message.replace(name, source.name)
    return re.sub(r"(\./)?headers/\w{8}/", "", message.replace(_DEFINES, "defines"))


def as_verilog_2005(text: str) -> str:
    """With SystemVerilog's keywords, such as `do` and `byte`, free for names. No line moves."""
    return f'`begin_keywords "1364-2005" {text}\n`end_keywords\n'


def _staged(rtl: Rtl) -> Iterator[tuple[str, Source]]:
    for index, source in enumerate(rtl.sources):
        yield f"rtl/{index}/{plain_file_name(source.name)}", source
