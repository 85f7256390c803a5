"""The core files of FuseSoC, in the format CAPI2."""

import operator
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from aebench.catalog.drafting.folder import Folder, is_vhdl, steps_between, tidy
from aebench.catalog.drafting.project import Kind, Project, expand, macro_value, read_yaml, some
from aebench.errors import RequestError

_CONDITION = re.compile(r"(!?)\s*(\w+)\s*\?\s*\(([^()]*)\)")
_RELATIONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}

_Scalar = bool | int | float | str


class _Section(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _plain(cls, given: Any) -> Any:
        """An empty key is an absent one, and `KEY_append` extends what a YAML merge brought."""
        if not isinstance(given, dict):
            return {} if given is None else given
        data = {key: value for key, value in given.items() if value is not None}
        for key, own in cls.model_fields.items():
            more = data.get(f"{key}_append")
            if isinstance(more, list) and own.default == () and type(data.get(key, [])) is list:
                data[key] = [*data.get(key, []), *more]
        return data


class _File(_Section):
    file_type: str | None = None
    logical_name: str | None = None
    is_include_file: bool = False
    include_path: str | None = None
    define: dict[str, _Scalar] = {}


class _Fileset(_Section):
    file_type: str | None = None
    logical_name: str | None = None
    files: tuple[str | dict[str, _File], ...] = ()
    depend: tuple[str, ...] = ()


class _Parameter(_Section):
    datatype: str = "str"
    paramtype: str = ""
    default: _Scalar | None = None


class _Target(_Section):
    filesets: tuple[str, ...] = ()
    parameters: tuple[str, ...] = ()
    generate: tuple[Any, ...] = ()
    toplevel: str | tuple[str, ...] = ()
    flags: dict[str, _Scalar] = {}


class _Contents(_Section):
    name: str
    description: str = ""
    virtual: tuple[str, ...] = ()
    filesets: dict[str, _Fileset] = {}
    parameters: dict[str, _Parameter] = {}
    targets: dict[str, _Target] = {}


@dataclass(frozen=True)
class _Name:
    """Vendor, library and name, and then a version."""

    identity: tuple[str, ...]
    version: tuple[int, ...]
    relation: str

    @staticmethod
    @cache
    def parse(text: str) -> "_Name":
        rest = text.lstrip("<>=^~")
        parts = rest.split(":")
        if len(parts) == 1:  # As FuseSoC's first format had it: NAME-VERSION.
            parts = ["", "", *re.split(r"-(?=\d)", rest, maxsplit=1)]
        numbers = [*map(int, re.findall(r"\d{1,9}", "".join(parts[3:4])))]
        version = tuple(numbers + [0] * (3 - len(numbers))) if numbers else ()
        return _Name(tuple(parts[:3]), version, text.removesuffix(rest))

    def accepts(self, other: "_Name") -> bool:
        if self.identity != other.identity or not self.version:
            return self.identity == other.identity
        version = other.version or (0, 0, 0)
        if fixed := {"^": 1, "~": 2}.get(self.relation):
            return version >= self.version and version[:fixed] == self.version[:fixed]
        return bool(_RELATIONS.get(self.relation, operator.eq)(version, self.version))


def _read(path: Path) -> _Contents:
    data = read_yaml(path)
    if "CAPI=2" not in data:
        raise RequestError(f"{path} does not begin with `CAPI=2:`.")
    try:
        return _Contents.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
        raise RequestError(f"{path}: {'.'.join(map(str, fault['loc']))}: {fault['msg']}.") from None


class Cores:
    """The cores in a folder, among which dependencies are found."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._read, self.providers = cache(_read), cache(self._providers)

    def projects(self, path: Path) -> list[Project]:
        """One for each target, those for synthesis before those for simulation."""
        core = self._read(path)
        names = sorted(core.targets, key=lambda n: (n != "default", not re.match("syn|asic", n)))
        return [_Walk(self, path, core, name).project for name in names or ["default"]]

    def _providers(self, wanted: str, user: Path) -> list[tuple[Path, _Contents]]:
        """The highest version first, and of equals the nearest."""
        name = _Name.parse(wanted)
        found = [item for item in self._all if name.accepts(_Name.parse(item[1].name))]
        found = found or [
            (path, core)
            for path, core in self._all
            if any(_Name.parse(other).identity == name.identity for other in core.virtual)
        ]
        found.sort(key=lambda item: ("generic" not in item[1].name, steps_between(user, item[0])))
        return sorted(found, key=lambda item: _Name.parse(item[1].name).version, reverse=True)

    @cached_property
    def _all(self) -> list[tuple[Path, _Contents]]:
        cores = []
        for path in (file for file in self.folder.files if file.suffix == ".core"):
            try:
                cores.append((path, self._read(path)))
            except RequestError:
                continue  # A dependency on it is reported as missing.
        return cores


class _Walk:
    """Gathers one target of a core, after the default targets of all that it depends on."""

    def __init__(self, cores: Cores, path: Path, core: _Contents, name: str) -> None:
        self._cores = cores
        self.project = Project(path, Kind.FUSESOC, name)
        self._declared: dict[str, _Parameter] = {}
        self._types: set[str] = set()
        target = core.targets.get(name) or _Target(filesets=tuple(core.filesets))
        self._flags = {f"target_{name}"} | {
            flag if value is True else f"{flag}_{value}"
            for flag, value in target.flags.items()
            if value is not False
        }
        self._gather(path, core, target, {*self._flags, "is_toplevel"})
        tops = [target.toplevel] if isinstance(target.toplevel, str) else target.toplevel
        top = next(_active(tops, {*self._flags, "is_toplevel"}), "")
        self.project.top = top.rpartition(".")[2] or None
        self.project.keys = {"name": _Name.parse(core.name).identity[-1]}
        if core.description:
            self.project.keys["summary"] = core.description
        if "vhdlSource-93" in self._types and "vhdlSource-2008" not in self._types:
            self.project.keys["vhdl_standard"] = "1993"

    def _gather(self, path: Path, core: _Contents, target: _Target, flags: set[str]) -> None:
        filesets = []
        for name in _active(target.filesets, flags):
            if name in core.filesets:
                filesets.append(core.filesets[name])
            else:
                self.project.missing.append(f"the fileset {name} of {path.name}")
        for fileset in filesets:
            for wanted in _active(fileset.depend, flags):
                self._depend(wanted, path)
        for fileset in filesets:
            for entry in fileset.files:
                for text, file in ({entry: _File()} if isinstance(entry, str) else entry).items():
                    if name := _evaluated(text, flags):
                        self._file(path, name, file, fileset)
        self._declared |= core.parameters
        for setting in _active(target.parameters, flags):
            self._parameter(*setting.partition("=")[::2])
        if target.generate:
            self.project.notes.append(f"{path.name} has generators, which are not run.")

    def _depend(self, wanted: str, user: Path) -> None:
        project, options = self.project, self._cores.providers(wanted, user)
        if not options:
            project.missing.append(f"the core {wanted}")
        elif not any(path == project.path or path in project.parts for path, _ in options):
            (path, core), *others = options
            if others:
                show = self._cores.folder.show
                rest = some([show(other) for other, _ in others])
                project.notes.append(f"{wanted} is taken from {show(path)}, not from {rest}.")
            project.parts.add(path)
            self._gather(path, core, core.targets.get("default") or _Target(), self._flags)

    def _file(self, core: Path, name: str, file: _File, fileset: _Fileset) -> None:
        project, kind = self.project, file.file_type or fileset.file_type or ""
        if not re.match("(?i)(systemVerilog|verilog|vhdl)Source", kind):
            return
        if not (path := core.parent / expand(name).replace("\\", "/")).is_file():
            project.missing.append(name)
        elif file.is_include_file:
            stated = file.include_path
            project.include_dirs.append(tidy(core.parent / stated if stated else path.parent))
        else:
            project.sources.append(tidy(path))
            project.defines |= file.define
            self._types.add(kind)
            if is_vhdl(path) and (library := file.logical_name or fileset.logical_name):
                project.libraries[tidy(path)] = library.lower()

    def _parameter(self, name: str, text: str) -> None:
        if (declared := self._declared.get(name)) is None:
            self.project.notes.append(f"the parameter {name} is not declared, so it is ignored.")
            return
        value = text or declared.default
        if isinstance(value, str) and declared.datatype == "bool":
            value = value.lower() in ("true", "1")
        elif isinstance(value, str) and declared.datatype == "int":
            value = int(value, 0) if re.fullmatch(r"0x[0-9a-fA-F]+", value) else macro_value(value)
        if value is not None and declared.paramtype == "vlogdefine":
            self.project.defines[name] = value
        elif value is not None and declared.paramtype in ("vlogparam", "generic"):
            self.project.parameters[name] = value


def _evaluated(text: str, flags: Collection[str]) -> str:
    """`flag? (TEXT)` stands for its text if the flag is set, and `!flag? (TEXT)` if it is not."""
    count = 1
    while count:
        text, count = _CONDITION.subn(lambda m: m[3] * ((m[2] in flags) != bool(m[1])), text)
    return text.strip()


def _active(texts: Collection[str], flags: Collection[str]) -> Iterator[str]:
    for text in texts:
        yield from _evaluated(text, flags).split() if "?" in text else [text]
