"""Which manifest a request means: a built-in name or a path, with any `@variant`."""

from collections.abc import Iterator
from pathlib import Path

import aebench_designs
from aebench.catalog.manifest import Manifest, read_manifest
from aebench.catalog.named import ambiguity
from aebench.errors import RequestError
from aebench.schema import suggestion

BUILT_IN = Path(aebench_designs.__file__).parent


def built_in() -> dict[str, Manifest]:
    """Every built-in design and variant, by name."""
    found = {}
    for name, path in _built_in_paths().items():
        found[name] = read_manifest(path)
        for variant in found[name].variants:
            found[f"{name}@{variant}"] = read_manifest(path, variant)
    return found


def locate(request: str) -> tuple[Path, str | None]:
    """The manifest and the variant. A built-in name is never taken for a path."""
    if found := _as_built_in(request) or as_path(request, Path()):
        return found
    if looks_like_path(request):
        raise RequestError(f"there is no manifest at {request}.")
    raise RequestError(
        f"there is no design named {request!r}.{suggestion(request, built_in())}\n"
        "`aebench list` shows the built-in designs; for your own, give the path of its design.toml."
    )


def unambiguous_design(request: str, folder: Path = Path()) -> str:
    """A user's request, whose paths start in `folder`, as `locate` takes it."""
    ours, theirs = _as_built_in(request), as_path(request, folder)
    if ours and theirs and not ours[0].samefile(theirs[0]):
        variant = "" if ours[1] is None else f"@{ours[1]}"
        raise ambiguity("design", request, theirs[0], f"./{request}", f"{ours[0]}{variant}")
    if ours or folder == Path() or not (theirs or looks_like_path(request)):
        return request
    return str(folder / request)


def is_built_in(request: str) -> bool:
    return _as_built_in(request) is not None


def looks_like_path(request: str) -> bool:
    return "/" in request or ".toml" in request


def as_path(request: str, folder: Path) -> tuple[Path, str | None] | None:
    for name, variant in _readings(request):
        for path in (folder / name / "design.toml", folder / name):
            if path.is_file():
                return path, variant
    return None


def _as_built_in(request: str) -> tuple[Path, str | None] | None:
    paths = _built_in_paths()
    return next(((paths[n], variant) for n, variant in _readings(request) if n in paths), None)


def _readings(request: str) -> Iterator[tuple[str, str | None]]:
    """A path may hold an @ of its own."""
    head, _, tail = request.rpartition("@")
    if request:
        yield request, None
    if head:
        yield head, tail


def _built_in_paths() -> dict[str, Path]:
    manifests = sorted(BUILT_IN.glob("cores/*/*/design.toml"))
    return {path.parent.name.replace("_", "-"): path for path in manifests}
