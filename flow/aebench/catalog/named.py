"""Files of configs/ that are asked for by name."""

from pathlib import Path

from aebench.errors import RequestError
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
