"""A design as a value: its manifest resolved, with the contents of all its files."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from aebench.catalog.code import Code
from aebench.catalog.headers import Headers, read_source
from aebench.catalog.kat import read_known_answers
from aebench.catalog.lookup import BUILT_IN, built_in, locate
from aebench.catalog.manifest import (
    DEFAULT_SEGMENTS,
    Interface,
    Manifest,
    Segment,
    Waiver,
    Workload,
    read_manifest,
    usual_level,
)
from aebench.catalog.model import load_model
from aebench.catalog.origin.checking import checked_origin
from aebench.catalog.origin.fetching import fetch, refuse_unfetched
from aebench.catalog.parts import beside, firmware_files, packaged_files, used_parts
from aebench.catalog.rtl import VHDL_SUFFIXES, Rtl, Source
from aebench.catalog.vectors import KnownAnswers, Sizes
from aebench.catalog.vhdl_tables import find_tables
from aebench.errors import RequestError
from aebench.record import Origin
from aebench.schema import Inert, Value, place_of

__all__ = ["BUILT_IN", "Design", "built_in", "fetch_design", "load_design"]


class Design(Value):
    name: Inert[str]
    summary: Inert[str]
    group: Inert[str]
    built_in: Inert[bool]
    source: Inert[Origin | None]
    manifest: Inert[Path | None]  # Unknown on another machine.
    interface: Interface
    rtl: Rtl
    block_bits: int | None  # With `segments`, for the LWC API, whose ports tell neither.
    step_bits: int | None  # What the core works on at a time, if that is not a block.
    segments: tuple[Segment, ...]
    encryption_segments: tuple[Segment, ...] | None  # If None, `segments` without the tag.
    reload_key: bool
    shares: int
    sdi_shares: int | None  # If None, the ports tell.
    tag_bits: int | None  # Where less than all of its bytes are tag.
    subkey_bits: int | None  # Where the key is several keys: the shortest.
    misuse_resistant: bool
    waive: tuple[Waiver, ...]
    model: Code | None
    plan: Code | None
    kat: KnownAnswers
    workloads: dict[str, Workload]


def fetch_design(request: str, say: Callable[[str], object]) -> None:
    """Checks out the repository that the design's `source` names, unless it is there."""
    path, variant = locate(request)
    if claim := read_manifest(path, variant).source:
        fetch(claim, path, say)


def load_design(request: str, kat_file: Path | None = None) -> Design:
    """The design that a built-in name or a manifest's path asks for, with any `@variant`.

    A request that a user wrote goes through `lookup.unambiguous_design` first.
    With a `kat_file`, the manifest's own known answers tell at most the sizes of the core.
    """
    path, variant = locate(request)
    manifest = read_manifest(path, variant)
    if manifest.source:
        refuse_unfetched(manifest.source, path, _listed(manifest))
    headers = Headers()
    sources = tuple(_sources(manifest, path, headers))
    if not sources:
        raise RequestError(f"{path}: no RTL; list its files under `sources`.")
    tables = _vhdl_tables(manifest, path, sources)
    kat = read_known_answers(
        kat_file or beside(path, manifest.kat, "kat", "file or folder"),
        manifest.interface,
        lambda: _sizes(manifest, path, by_own_answers=kat_file is not None),
    )
    if not (kat_file or any(vector.authentic for vector in kat.vectors)):
        raise RequestError(
            f"{place_of(path, 'kat')}: {kat.file} has only invalid vectors of the core's sizes. "
            "A design needs valid ones too."
        )
    if manifest.interface == "lwc" and manifest.block_bits is None:
        raise RequestError(
            f"{place_of(path, 'interface')}: the key block_bits is missing. "
            "The LWC API's ports do not tell the size of the algorithm's message block."
        )
    for key in ("shares", "sdi_shares"):
        if manifest.interface != "lwc" and getattr(manifest, key) not in (None, 1):
            raise RequestError(f"{place_of(path, key)}: only the interface lwc has shares.")
    is_built_in = path.resolve().is_relative_to(BUILT_IN.resolve())
    rtl = Rtl(
        top=manifest.top,
        clock=manifest.clock,
        reset=manifest.reset,
        reset_active=manifest.reset_active or usual_level(manifest.reset),
        parameters=manifest.parameters,
        defines=manifest.defines,
        sources=sources,
        headers=headers.texts,
        verilog_standard=manifest.verilog_standard,
        vhdl_standard=manifest.vhdl_standard,
        vhdl_tables={name: read_source(file) for name, file in tables.items()} or None,
        harden=None if manifest.harden == manifest.top else manifest.harden,
        keep=manifest.keep,
        tie=manifest.tie or None,
        open=manifest.open or None,
        assertions=(is_built_in if manifest.assertions is None else manifest.assertions) or None,
        firmware=firmware_files(manifest, path) or None,
        accelerator=manifest.accelerator,
    )
    rtl = headers.completed(rtl, path, _include_folders(manifest, path))
    return Design(
        name=f"{manifest.name}@{variant}" if variant else manifest.name,
        summary=manifest.summary,
        group=manifest.group,
        built_in=is_built_in,
        source=_origin(manifest, path, [*headers.files, *tables.values()]),
        manifest=path.resolve(),
        interface=manifest.interface,
        rtl=rtl,
        block_bits=manifest.block_bits,
        step_bits=manifest.step_bits,
        segments=manifest.segments or kat.segments or DEFAULT_SEGMENTS,
        encryption_segments=manifest.encryption_segments
        or (None if manifest.segments else kat.encryption_segments),
        reload_key=manifest.reload_key,
        shares=manifest.shares,
        sdi_shares=manifest.sdi_shares,
        tag_bits=manifest.tag_bits,
        subkey_bits=manifest.subkey_bits,
        misuse_resistant=manifest.misuse_resistant,
        waive=tuple(sorted(set(manifest.waive))),
        model=_code(manifest.model, path, "model") if manifest.model else None,
        plan=_code(manifest.plan, path, "plan") if manifest.plan else None,
        kat=kat,
        workloads=manifest.workloads,
    )


def _sizes(manifest: Manifest, path: Path, by_own_answers: bool) -> Sizes | None:
    if manifest.model:
        return load_model(_code(manifest.model, path, "model"), manifest.interface)[1]
    if by_own_answers:
        with suppress(RequestError):  # They are being replaced, so they may be missing or broken.
            own = read_known_answers(path.parent / manifest.kat, manifest.interface)
            return None if own.rivals else own.sizes
    return None


def _listed(manifest: Manifest) -> list[str]:
    return [*manifest.sources, *(name for names in manifest.libraries.values() for name in names)]


def _vhdl_tables(manifest: Manifest, path: Path, sources: tuple[Source, ...]) -> dict[str, Path]:
    absolute = {Path(name).name: name for name in _listed(manifest) if Path(name).is_absolute()}
    homes = [(s, (path.parent / absolute.get(s.name, s.name)).parent) for s in sources]
    folders = [path.parent / name for name in (".", *manifest.include_dirs)]
    return find_tables(homes, manifest.parameters.values(), folders)


def _origin(manifest: Manifest, path: Path, read: list[Path]) -> Origin | None:
    if manifest.source is None:
        return None
    included = (file for file in read if not file.is_relative_to(BUILT_IN.resolve()))
    files = [*(path.parent / name for name in _listed(manifest)), *included]
    return checked_origin(manifest.source, path, files)


def _include_folders(manifest: Manifest, path: Path) -> list[Path]:
    return [beside(path, name, "include_dirs", "folder") for name in manifest.include_dirs]


def _sources(manifest: Manifest, path: Path, headers: Headers) -> Iterator[Source]:
    """The files of the used parts, their packages first, and then the design's own."""
    parts = list(used_parts(manifest, path))
    for _, part_path, part in (*parts, ("", path, manifest)):
        for name, file in packaged_files(part, part_path).items():
            yield Source(name=name, text=headers.read_rtl(file))
    used = [
        Source(name=f"{name}/{file}", text=headers.read_rtl(beside(part_path, file, "sources")))
        for name, part_path, part in parts
        for file in part.sources
    ]
    yield from sorted(used, key=lambda source: not source.name.endswith("_pkg.sv"))
    folders = _include_folders(manifest, path)
    listed = [(name, key.lower()) for key, names in manifest.libraries.items() for name in names]
    in_libraries = {(path.parent / name).resolve() for name, _ in listed}
    rest = [(n, None) for n in manifest.sources if (path.parent / n).resolve() not in in_libraries]
    for name, library in dict.fromkeys([*listed, *rest]):
        file = beside(path, name, "libraries" if library else "sources")
        is_vhdl = file.suffix.lower() in VHDL_SUFFIXES
        if library and not is_vhdl:
            raise RequestError(
                f"{place_of(path, 'libraries', name)}: {name} is not VHDL. List it under `sources`."
            )
        text = read_source(file) if is_vhdl else headers.read_rtl(file, folders)
        shown = file.name if Path(name).is_absolute() else name
        yield Source(name=shown, text=text, library=library)


def _code(reference: str, manifest: Path, key: str) -> Code:
    module, _, attribute = reference.rpartition(":")
    if not module.endswith(".py"):
        return Code(module=module, attribute=attribute)
    file = beside(manifest, module, key)
    return Code(module=file.name, attribute=attribute, folder=file.parent.resolve())
