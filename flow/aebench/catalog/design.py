"""A design as a value: its manifest resolved, with the contents of all its files."""

import re
from collections.abc import Iterator
from pathlib import Path

import aebench_designs
from aebench.catalog.headers import plain_file_name, read_rtl
from aebench.catalog.kat import KnownAnswers, read_known_answers
from aebench.catalog.manifest import Interface, Manifest, Part, Workload, read_manifest
from aebench.errors import RequestError
from aebench.files import hash_text, read_text
from aebench.schema import Value, load, place_of, suggestion

BUILT_IN = Path(aebench_designs.__file__).parent


class Source(Value):
    name: str  # As the user knows it; never an absolute path.
    text: str


class Code(Value):
    """A Python object: in an installed module, or in one of `files`."""

    module: str
    attribute: str
    files: tuple[Source, ...] = ()


class Rtl(Value):
    """All that decides the hardware."""

    top: str
    clock: str
    reset: str
    parameters: dict[str, int]
    sources: tuple[Source, ...]
    headers: dict[str, str]  # By the names under which the sources include them.

    def digest(self) -> str:
        return hash_text(self.model_dump_json())

    def stage(self, folder: Path) -> list[str]:
        """Writes the sources below `folder`, under names that are safe in any script."""
        texts = {name: source.text for name, source in self._staged()}
        for name, text in (texts | self.headers).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
        return list(texts)

    def unstage(self, message: str) -> str:
        """A tool's message with the user's own file names."""
        for name, source in self._staged():
            message = message.replace(name, source.name)
        return re.sub(r"(\./)?headers/\w{8}/", "", message)

    def _staged(self) -> Iterator[tuple[str, Source]]:
        for index, source in enumerate(self.sources):
            yield f"rtl/{index}/{plain_file_name(source.name)}", source


class Design(Value):
    name: str
    summary: str
    group: str
    interface: Interface
    rtl: Rtl
    model: Code
    plan: Code | None
    kat: KnownAnswers
    workloads: dict[str, Workload]


def built_in() -> dict[str, Manifest]:
    """Every built-in design and variant, by name."""
    found = {}
    for name, path in _built_in_paths().items():
        found[name] = read_manifest(path)
        for variant in found[name].variants:
            found[f"{name}@{variant}"] = read_manifest(path, variant)
    return found


def load_design(request: str) -> Design:
    """The design that a built-in name or a manifest's path asks for, with any `@variant`."""
    path, variant = _locate(request)
    manifest = read_manifest(path, variant)
    headers: dict[str, str] = {}
    sources = tuple(_sources(manifest, path, headers))
    if not sources:
        raise RequestError(f"{path}: no RTL; list its files under `sources`.")
    return Design(
        name=f"{manifest.name}@{variant}" if variant else manifest.name,
        summary=manifest.summary,
        group=manifest.group,
        interface=manifest.interface,
        rtl=Rtl(
            top=manifest.top,
            clock=manifest.clock,
            reset=manifest.reset,
            parameters=manifest.parameters,
            sources=sources,
            headers=headers,
        ),
        model=_code(manifest.model, path, "model"),
        plan=_code(manifest.plan, path, "plan") if manifest.plan else None,
        kat=read_known_answers(_beside(path, manifest.kat, "kat"), manifest.interface),
        workloads=manifest.workloads,
    )


def _built_in_paths() -> dict[str, Path]:
    return {p.parent.name.replace("_", "-"): p for p in sorted(BUILT_IN.glob("*/design.toml"))}


def _locate(request: str) -> tuple[Path, str | None]:
    paths = _built_in_paths()
    head, at, tail = request.rpartition("@")
    for name, variant in [(request, None), *([(head, tail)] if at else [])]:
        for path in (paths.get(name), Path(name, "design.toml"), Path(name)):
            if name and path and path.is_file():
                return path, variant
    if "/" in request or ".toml" in request:
        raise RequestError(f"there is no manifest at {request}.")
    raise RequestError(
        f"there is no design named {request!r}.{suggestion(request, built_in())}\n"
        "`aebench list` shows the built-in designs; for your own, give the path of its design.toml."
    )


def _beside(manifest: Path, name: str, key: str) -> Path:
    path = manifest.parent / name
    if not path.is_file():
        raise RequestError(f"{place_of(manifest, key)}: {key} names {name}, which is not a file.")
    return path


def _sources(manifest: Manifest, path: Path, headers: dict[str, str]) -> Iterator[Source]:
    """The files of the used parts, their packages first, and then the design's own."""
    used = [
        Source(name=f"{name}/{file}", text=read_rtl(_beside(part_path, file, "sources"), headers))
        for name, part_path, part in _parts(manifest, path, set())
        for file in part.sources
    ]
    yield from sorted(used, key=lambda source: not source.name.endswith("_pkg.sv"))
    for file in manifest.sources:
        name = Path(file).name if Path(file).is_absolute() else file
        yield Source(name=name, text=read_rtl(_beside(path, file, "sources"), headers))


def _parts(user: Part, path: Path, seen: set[str]) -> Iterator[tuple[str, Path, Part]]:
    known = {str(p.parent.relative_to(BUILT_IN)): p for p in BUILT_IN.rglob("part.toml")}
    for name in user.uses:
        if name not in known:
            raise RequestError(
                f"{place_of(path, 'uses')}: there is no part {name!r}.{suggestion(name, known)}"
            )
        if name not in seen:
            seen.add(name)
            part = load(Part, known[name])
            yield from _parts(part, known[name], seen)
            yield name, known[name], part


def _code(reference: str, manifest: Path, key: str) -> Code:
    module, _, attribute = reference.rpartition(":")
    if not module.endswith(".py"):
        return Code(module=module, attribute=attribute)
    # The file's neighbours come along, because it may import them.
    file = _beside(manifest, module, key)
    files = [Source(name=p.name, text=read_text(p)) for p in sorted(file.parent.glob("*.py"))]
    return Code(module=file.name, attribute=attribute, files=tuple(files))
