"""Options that several commands take."""

from typing import Annotated

import typer

DEFAULT_TECH = "sky130hd"

Seed = Annotated[
    int, typer.Option(min=0, max=10**9, help="The seed of simulation, synthesis and placement.")
]
Fetch = Annotated[
    bool, typer.Option("--fetch", help="Check out a manifest's `source`, if it is not there yet.")
]


def unambiguous_tech(context: typer.Context, request: str) -> str:
    """The callback of `--tech`. Its default means the built-in one, whatever files lie here."""
    from aebench.catalog.named import unambiguous_config

    if not names_tech(context):
        return request
    return unambiguous_config("technology", "technologies", request)


def names_tech(context: typer.Context) -> bool:
    """Whether the user gave `--tech`."""
    source = context.get_parameter_source("tech")
    return source is None or source.name != "DEFAULT"
