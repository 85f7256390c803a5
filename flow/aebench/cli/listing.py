"""`aebench list`."""

import json
from typing import Annotated

import typer

from aebench.cli.display import out


def list_designs(
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list of objects.")] = False,
) -> None:
    """List the built-in designs and their variants."""
    from aebench.catalog.design import built_in

    rows = [
        {"name": name, "interface": m.interface, "group": m.group, "summary": m.summary}
        for name, m in built_in().items()
    ]
    if as_json:
        out.print(json.dumps(rows, indent=1))
        return
    width = max(len(row["name"]) for row in rows)
    for row in rows:
        out.print(f"{row['name']:<{width}}  {row['interface']:<6}  {row['summary']}")
