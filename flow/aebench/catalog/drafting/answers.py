"""Chooses the known answers among those that a folder holds."""

import re
from pathlib import Path

from aebench.catalog.drafting.folder import Folder, Note, steps_between
from aebench.catalog.drafting.gathering import Core
from aebench.catalog.drafting.project import some
from aebench.catalog.kat import read_known_answers
from aebench.catalog.lwc_kat import is_lwc_file
from aebench.catalog.vectors import KnownAnswers
from aebench.errors import RequestError

_SIGN = re.compile(rb'(?im)^\W*(key|ins)\s*=|"testGroups"')
_HEAD_BYTES = 2**16


def choose_answers(
    folder: Folder, core: Core, wanted: Path | None, note: Note
) -> tuple[Path | None, KnownAnswers | None]:
    assert core.top.interface
    if wanted:
        return wanted, read_known_answers(wanted, core.top.interface)
    stated = core.project.kat if core.project else None
    options = [stated] if stated else _ranked(folder, core)
    for index, file in enumerate(options):
        try:
            answers = read_known_answers(file, core.top.interface)
        except RequestError as error:
            cause = error.message.replace(f"{folder.path}/", "")
            note(f"check `kat`: {cause}" if stated else f"left aside: {cause}")
        else:
            if others := some([folder.show(other) for other in options[index + 1 :]]):
                note(f"the known answers are {folder.show(file)}; `--kat` takes others: {others}.")
            return file, answers
    if not stated:
        note("no known answers were found. Put them in kat.txt, or set `kat`.")
    return stated, None


def _ranked(folder: Folder, core: Core) -> list[Path]:
    """The nearest first, then by the names that they share with the variant, then the largest."""
    anchor = core.project.path if core.project else core.top.path
    paths = [anchor.with_suffix(""), *(source.parent for source in core.sources)]
    names = {part.lower() for path in paths for part in Path(folder.show(path)).parts}
    names |= {core.project.algorithm.lower()} if core.project else set()
    is_masked = "rdi_data" in core.top.unit.ports

    def distance(file: Path) -> tuple[int, ...]:
        shown = folder.show(file).lower()
        up, down = steps_between(anchor, file)
        shared = len(names & set(Path(shown).parent.parts))
        is_other_form = ("share" in shown) != is_masked
        return up, -shared, is_other_form, not is_lwc_file(file), down, -file.stat().st_size

    return sorted(filter(_looks_like_answers, folder.files), key=distance)


def _looks_like_answers(file: Path) -> bool:
    """Of the files that belong together, one stands for all."""
    if is_lwc_file(file):
        return "pdi" in file.name.lower()
    if file.suffix.lower() not in (".txt", ".rsp", ".kat", ".json") or "expected" in file.name:
        return False
    if file.name == "test_vectors.txt" and file.with_name("pdi.txt").exists():
        return False  # Their generator's listing of the same.
    try:
        with file.open("rb") as stream:
            head = stream.read(_HEAD_BYTES).replace(b"\0", b"").replace(b"\r", b"\n")
    except OSError:
        return False
    return bool(_SIGN.search(head)) or file.name.lower() == "kat.txt"
