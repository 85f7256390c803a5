"""Options that several commands take."""

from typing import Annotated

import typer

DEFAULT_TECH = "sky130hd"

Seed = Annotated[int, typer.Option(min=0, max=10**9, help="Seed of all that is random.")]
