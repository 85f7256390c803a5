"""A design's hardware as a value, and the copies of its files that tools get to see."""

import re
from collections.abc import Iterator
from pathlib import Path

from aebench.catalog.headers import plain_file_name
from aebench.catalog.manifest import Level, Setting, VerilogStandard, VhdlStandard
from aebench.files import hash_text
from aebench.schema import Value

VHDL_SUFFIXES = (".vhd", ".vhdl")

_DEFINES = "rtl/defines.svh"


class Source(Value):
    name: str  # As the user knows it; never an absolute path.
    text: str

    @property
    def is_vhdl(self) -> bool:
        return self.name.lower().endswith(VHDL_SUFFIXES)


class Rtl(Value):
    """All that decides the hardware."""

    top: str
    clock: str
    reset: str
    reset_active: Level
    parameters: dict[str, Setting]
    defines: dict[str, str]
    sources: tuple[Source, ...]
    headers: dict[str, str]  # By the names under which the sources include them.
    verilog_standard: VerilogStandard
    vhdl_standard: VhdlStandard
    harden: str | None
    keep: tuple[str, ...]

    @property
    def has_vhdl(self) -> bool:
        return any(source.is_vhdl for source in self.sources)

    def digest(self) -> str:
        return hash_text(self.model_dump_json())

    def literals(self) -> dict[str, str]:
        """The parameters' values in Verilog."""
        return {name: _literal(value) for name, value in self.parameters.items()}

    def stage(self, folder: Path) -> list[str]:
        """Writes the sources below `folder`, under names that are safe in any script."""
        texts = {}
        if self.defines:
            texts[_DEFINES] = "".join(f"`define {n} {text}\n" for n, text in self.defines.items())
        for name, source in self._staged():
            is_old = self.verilog_standard == "2005" and name.lower().endswith(".v")
            texts[name] = as_verilog_2005(source.text) if is_old else source.text
        for name, text in (texts | self.headers).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
        return list(texts)

    def unstage(self, message: str) -> str:
        """A tool's message with the user's own file names."""
        for name, source in self._staged():
            message = message.replace(name, source.name)
        return re.sub(r"(\./)?headers/\w{8}/", "", message.replace(_DEFINES, "defines"))

    def _staged(self) -> Iterator[tuple[str, Source]]:
        for index, source in enumerate(self.sources):
            yield f"rtl/{index}/{plain_file_name(source.name)}", source


def as_verilog_2005(text: str) -> str:
    """With SystemVerilog's keywords, such as `do` and `byte`, free for names. No line moves."""
    return f'`begin_keywords "1364-2005" {text}\n`end_keywords\n'


def _literal(value: Setting) -> str:
    if isinstance(value, str):
        return value if re.fullmatch(r"\d*'[sS]?[bodhBODH]\w+", value) else f'"{value}"'
    if -(2**31) <= value < 2**31:
        return str(int(value))
    bits = max(64, value.bit_length() + 1)  # A number without a size has only 32 bits.
    return f"{bits}'sh{value % 2**bits:x}"
