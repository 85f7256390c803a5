"""The copies of Verilog that tools get to see."""

from pathlib import Path

from aebench.catalog.headers import plain_file_name
from aebench.catalog.rtl import Rtl


def stage(rtl: Rtl, folder: Path) -> list[str]:
    """Writes RTL that has been rewritten, and so includes no file and needs no macro."""
    texts = {plain_file_name(source.name): source.text for source in rtl.sources}
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    return list(texts)


def as_verilog_2005(text: str) -> str:
    """With SystemVerilog's keywords, such as `do` and `byte`, free for names. No line moves."""
    return f'`begin_keywords "1364-2005" {text}\n`end_keywords\n'
