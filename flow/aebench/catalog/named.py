"""Files of configs/ that are asked for by name."""

from pathlib import Path

from aebench.errors import RequestError
from aebench.files import read_text
from aebench.locations import CONFIGS
from aebench.schema import suggestion


def configs_in(folder: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((CONFIGS / folder).glob("*.toml"))}


def find_config(noun: str, folder: str, request: str) -> Path:
    """The built-in file of that name, or else the file at that path."""
    known = configs_in(folder)
    path = known.get(request, Path(request))
    if not path.is_file():
        raise RequestError(
            f"there is no {noun} {request!r}.{suggestion(request, known)}\n"
            f"Choose {', '.join(known)} or the path of a {noun} file."
        )
    return path


def unambiguous_config(noun: str, folder: str, request: str) -> str:
    """A user's request, unless it is the name of a built-in file and of another one here."""
    if ours := configs_in(folder).get(request):
        for theirs in (Path(request), Path(f"{request}.toml")):
            if theirs.is_file() and read_text(theirs) != read_text(ours):
                raise ambiguity(noun, request, theirs, f"./{theirs}", str(ours))
    return request


def ambiguity(noun: str, request: str, file: Path, for_theirs: str, for_ours: str) -> RequestError:
    return RequestError(
        f"{request} is both a built-in {noun} and your {file}.\n"
        f"For yours, write {for_theirs}\nFor the built-in one, write {for_ours}"
    )
