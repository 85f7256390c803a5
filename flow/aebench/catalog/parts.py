"""The parts that a manifest uses, and the files that either names."""

from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from aebench.catalog.headers import plain_file_name, read_source
from aebench.catalog.lookup import BUILT_IN
from aebench.catalog.manifest import Manifest, Part
from aebench.errors import RequestError
from aebench.schema import load, place_of, suggestion

_FIRMWARE_SUFFIXES = (".c", ".h", ".ld")


def beside(manifest: Path, name: str, key: str, kind: str = "file") -> Path:
    path = manifest.parent / name
    if not (("file" in kind and path.is_file()) or ("folder" in kind and path.is_dir())):
        place = place_of(manifest, key, name)
        raise RequestError(f"{place}: {key} names {name}, which is not a {kind}.")
    return path


def used_parts(user: Part, path: Path) -> Iterator[tuple[str, Path, Part]]:
    """Each once, with its name and its file, after the parts that it uses."""
    known = {str(p.parent.relative_to(BUILT_IN)): p for p in BUILT_IN.rglob("part.toml")}
    seen: set[str] = set()

    def below(user: Part, path: Path) -> Iterator[tuple[str, Path, Part]]:
        for name in user.uses:
            if name not in known:
                raise RequestError(
                    f"{place_of(path, 'uses')}: there is no part {name!r}.{suggestion(name, known)}"
                )
            if name not in seen:
                seen.add(name)
                part = load(Part, known[name])
                yield from below(part, known[name])
                yield name, known[name], part

    return below(user, path)


def packaged_files(part: Part, path: Path) -> dict[str, Path]:
    """By their names in their packages. No package is imported."""
    files = {}
    for package, names in part.packaged.items():
        place = place_of(path, "packaged")
        try:
            distribution = metadata.distribution(package)
        except metadata.PackageNotFoundError:
            raise RequestError(f"{place}: the Python package {package} is not installed.") from None
        held = {str(file) for file in distribution.files or ()}
        for name in names:
            if name not in held:
                raise RequestError(
                    f"{place}: {package} has no file {name}.{suggestion(name, held)}"
                )
            files[name] = Path(str(distribution.locate_file(name)))
    return files


def firmware_files(manifest: Manifest, path: Path) -> dict[str, str]:
    """The texts by the files' names alone, since they are compiled in one folder."""
    files: dict[str, str] = {}
    for _, owner, part in (*used_parts(manifest, path), ("", path, manifest)):
        for listed in part.firmware:
            file, place = beside(owner, listed, "firmware"), place_of(owner, "firmware", listed)
            if file.suffix not in _FIRMWARE_SUFFIXES or file.name != plain_file_name(file.name):
                raise RequestError(
                    f"{place}: {listed} needs a name of letters, digits and _, that ends in one of "
                    f"{', '.join(_FIRMWARE_SUFFIXES)}."
                )
            if file.name in files:
                raise RequestError(f"{place}: the firmware already has a file named {file.name}.")
            files[file.name] = read_source(file)
    suffixes = [Path(name).suffix for name in files]
    if (files or manifest.accelerator) and (suffixes.count(".ld") != 1 or ".c" not in suffixes):
        raise RequestError(
            f"{place_of(path, 'firmware' if manifest.firmware else 'accelerator')}: "
            "`firmware` must list C files and one linker script, NAME.ld."
        )
    return files
