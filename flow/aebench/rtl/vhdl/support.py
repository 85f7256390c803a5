"""The package that the staged VHDL calls, and the calls."""

import re
from collections.abc import Iterable
from pathlib import Path

PACKAGE = "work.aebench_support"
SHIFTS = "work.aebench_shifts"


def support_package(tables: Iterable[str]) -> str:
    text = (Path(__file__).parent / "support.vhd").read_text(encoding="utf-8")
    spellings = [
        (spelling, table_file(index))
        for index, name in enumerate(tables)
        for spelling in dict.fromkeys([name, name.replace("/", "\\")])
    ]
    tests = [f'if name = {string(name)} then return "{file}"; end if;' for name, file in spellings]
    return text.replace("-- TABLES", "\n".join(tests))


def table_file(index: int) -> str:
    return f"table-{index}.txt"


def string(text: str) -> str:
    return '"' + re.sub(r"\s", " ", text).replace('"', '""') + '"'


def refusal(cause: str) -> str:
    """A statement, sequential or concurrent, that stops GHDL if it is elaborated."""
    return f"{PACKAGE}.refuse({string(cause)});"


def refusal_in(log: str) -> str | None:
    found = re.search(r"aebench: (.*)", log)
    return found[1] if found else None
