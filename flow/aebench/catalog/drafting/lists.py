"""Lists of files: the command files of simulators, and the source_list.txt of LWC cores."""

import re
from collections.abc import Sequence
from pathlib import Path

from aebench.catalog.drafting.folder import Folder, is_header, is_rtl, is_vhdl
from aebench.catalog.drafting.project import Finder, Kind, Project, expand, macro_value, some
from aebench.catalog.headers import read_source

# A comment's mark counts only where a word begins, as `rtl/*.v` and `$ROOT//rtl` are names.
_WORD = re.compile(
    r"""(?://|\#)[^\n]* | /\*.*?\*/ | \\(?=\s) |
    ((?: (?!(?<=\.v)//|(?<=\.sv)//) [^\s"] | "[^"\n]*" )+)""",
    re.DOTALL | re.VERBOSE,
)
# The spellings of VCS, Xcelium, Questa, Verilator, Icarus and slang.
_OPTIONS = {
    **dict.fromkeys(["-f", "-file", "-c"], "list"),
    "-F": "local list",
    "-v": "library file",
    "-y": "library folder",
    **dict.fromkeys(["+incdir", "-incdir", "-I"], "include"),
    **dict.fromkeys(["+define", "-define", "-D"], "define"),
    **dict.fromkeys(["-pvalue", "-G", "-g"], "parameter"),
    **dict.fromkeys(["-top", "--top", "--top-module", "-s"], "top"),
    **dict.fromkeys(["-work", "-makelib"], "library"),
}
_NEEDLESS = re.compile(r"\+libext\+.*|[-+](sv|sverilog|v2k|systemverilogext.*)|-g20\d\d")


def read_source_list(path: Path, folder: Folder) -> Project:
    project = Project(path, Kind.SOURCE_LIST)
    finder = Finder(folder, project)
    lines = (re.split(r"(?:^|\s)(?:#|--|//)", line)[0] for line in read_source(path).split("\n"))
    names = [name for line in lines if (name := line.strip().strip('"'))]
    files = [name for name in names if is_rtl(Path(name)) or is_header(Path(name))]
    for name in files:
        project.sources += finder.files(name, folder.upwards(path), _file_names(files))
    finder.finish()
    if ignored := [repr(name[:40]) for name in names if name not in files]:
        project.notes.append(f"ignored, as they name no RTL: {some(ignored)}.")
    return project


def read_file_list(path: Path, folder: Folder) -> Project:
    reader = _Reader(path, folder)
    reader.read(path, folder.upwards(path))
    reader.finder.finish()
    if reader.ignored:
        reader.project.notes.append(f"ignored: {some(reader.ignored, 12)}.")
    return reader.project


class _Reader:
    def __init__(self, path: Path, folder: Folder) -> None:
        self.project = Project(path, Kind.FILE_LIST)
        self.finder = Finder(folder, self.project)
        self.ignored: list[str] = []
        self._folder = folder
        self._library: str | None = None

    def read(self, path: Path, bases: list[Path]) -> None:
        """`bases` are the folders from which the tool may have been started."""
        words = [word for word in _WORD.findall(read_source(path)) if word]
        names, rest = _file_names(words), iter(words)
        for word in rest:
            if _NEEDLESS.fullmatch(word):
                continue
            if word in _OPTIONS:
                self._option(_OPTIONS[word], next(rest, ""), bases)
            elif found := re.fullmatch(r"(\+incdir|\+define|-pvalue)\+(.*)", word):
                for value in re.findall(r'(?:[^+"]|"[^"]*")+', found[2]):
                    self._option(_OPTIONS[found[1]], value, bases)
            elif found := re.fullmatch(r"(-[ID]|-[Gg](?=\w+=)|--top(?:-module)?(?==))=?(.+)", word):
                self._option(_OPTIONS[found[1]], found[2], bases)
            elif word == "-endlib":
                self._library = None
            elif word[0] not in "+-" and (is_rtl(file := Path(word.strip('"'))) or is_header(file)):
                self._sources(self.finder.files(word.strip('"'), bases, names))
            else:
                self.ignored.append(word[:40])

    def _sources(self, files: Sequence[Path]) -> None:
        self.project.sources += files
        if self._library:
            self.project.libraries |= dict.fromkeys(filter(is_vhdl, files), self._library)

    def _option(self, meaning: str, value: str, bases: list[Path]) -> None:
        project, name = self.project, value.strip('"')
        if meaning in ("list", "local list"):
            for path in self.finder.files(name, bases):
                if path not in (project.path, *project.parts):
                    project.parts.add(path)
                    near = [path.parent]
                    self.read(path, bases + near if meaning == "list" else near + bases)
        elif meaning == "library file":
            project.on_demand += self.finder.files(name, bases)
        elif meaning == "library folder":
            for found in self.finder.folders(name, bases):
                project.on_demand += sorted(f for f in found.glob("*") if is_rtl(f) and f.is_file())
        elif meaning == "include":
            project.include_dirs += self.finder.folders(name, bases)
        elif meaning == "define":
            macro, equals, text = expand(value).replace('\\"', '"').partition("=")
            project.defines[macro] = macro_value(text) if equals else 1
        elif meaning == "parameter":
            parameter, _, text = expand(value).partition("=")
            project.parameters[parameter.rpartition(".")[2]] = macro_value(text.strip('\\"'))
        elif meaning == "top":
            project.top = name.rpartition(".")[2]
        else:
            self._library = Path(name).name.lower()


def _file_names(names: Sequence[str]) -> set[str]:
    return {re.split(r"[/\\]", name)[-1] for name in names}
