"""A program: `ciel enable ROOT FAMILY VERSION LIBRARY...`, without the user's GitHub token.

ciel's own command sends that token to whichever server it is pointed at; the PDK is public.
"""

import os
import sys

from ciel.manage import enable
from ciel.source import DataSource

DEFAULT_SOURCE = "static-web:https://fossi-foundation.github.io/ciel-releases"


def main(root: str, family: str, version: str, *libraries: str) -> None:
    kind, _, address = (os.environ.get("CIEL_DATA_SOURCE") or DEFAULT_SOURCE).partition(":")
    if kind not in DataSource.factory:
        raise ValueError(f"CIEL_DATA_SOURCE must begin with one of {', '.join(DataSource.factory)}")
    source = DataSource.factory[kind](address)
    source.session.headers.pop("Authorization", None)
    enable(root, family, version, data_source=source, include_libraries=libraries)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except Exception as error:  # ciel and its HTTP client raise many kinds.
        sys.exit(f"\n{type(error).__name__}: {' '.join(str(error).split())}")
