"""Finds and reads the project files of other tools."""

import re
from pathlib import Path

from aebench.catalog.drafting.folder import Folder, Note, is_rtl
from aebench.catalog.drafting.fusesoc import Cores
from aebench.catalog.drafting.lists import read_file_list, read_source_list
from aebench.catalog.drafting.project import Kind, Project
from aebench.catalog.drafting.xeda import XEDA_SUFFIXES, is_xeda, read_xeda
from aebench.errors import RequestError

_SOURCE_LIST = re.compile(r"(?i)sources?_?list.*\.txt")
_FILE_LIST = re.compile(r"(?i).*\.(f|vf|flist|fl|vc)|file_?list(\.txt)?")


def find_projects(folder: Folder, chosen: Path | None, note: Note) -> list[Project]:
    """`chosen` is one such file, or a variant's folder. FuseSoC gives one for each target."""
    projects, cores = [], Cores(folder)
    if chosen and not chosen.is_dir():
        if not chosen.is_file():
            raise RequestError(f"there is no file {chosen}.")
        return _read(chosen, folder, cores)
    files = Folder(chosen).files if chosen else folder.files
    for path in files:
        is_list = _SOURCE_LIST.fullmatch(path.name) or _FILE_LIST.fullmatch(path.name)
        if is_list or path.suffix == ".core" or is_xeda(path):
            try:
                projects += _read(path, folder, cores)
            except RequestError as error:
                note(f"left aside: {error.message.replace(f'{folder.path}/', '')}")
            except OSError as error:
                note(f"left aside: {folder.show(path)}: {error.strerror}.")
    if chosen and not projects:
        return [Project(chosen, Kind.FOLDER, on_demand=list(filter(is_rtl, files)))]
    return projects


def _read(path: Path, folder: Folder, cores: Cores) -> list[Project]:
    if path.suffix == ".core":
        return cores.projects(path)
    if path.suffix in XEDA_SUFFIXES:
        return [read_xeda(path, folder)]
    if _SOURCE_LIST.fullmatch(path.name):
        return [read_source_list(path, folder)]
    return [read_file_list(path, folder)]
