"""The HTML page, which holds its own pictures, style and script."""

import base64
from collections.abc import Mapping, Sequence
from pathlib import Path

import jinja2
from PIL import Image

from aebench.record import Record
from aebench_analysis.pictures import small_png
from aebench_analysis.report.modules import breakdown
from aebench_analysis.report.section import Section
from aebench_analysis.sheets import digits


def page(sections: Sequence[Section], notices: Sequence[str], files: Mapping[str, bytes]) -> str:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    return templates.get_template("page.html").render(
        sections=sections,
        notices=notices,
        drawing=lambda name: _address("image/svg+xml", files[name]),
        layout=_layout,
        facts=_facts,
        breakdown=breakdown,
        digits=digits,
    )


def _address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def _layout(path: Path) -> str:
    """A small copy of the picture, or nothing if it cannot be read."""
    try:
        return _address("image/png", small_png(path))
    except (OSError, Image.DecompressionBombError):
        return ""


def _facts(record: Record) -> dict[str, dict[str, str]]:
    """Under the record's own keys, which docs/records.md explains."""
    parts = {"Checks": record.checks, "Provenance": record.provenance}
    facts = {
        title: {
            key: _shown(value)
            for key, value in part.model_dump(exclude={"steps"}, exclude_none=True).items()
            if value not in ((), {})
        }
        for title, part in parts.items()
        if part
    }
    if steps := record.provenance.steps:
        seconds, memory = sum(s.seconds for s in steps), max(s.peak_memory_mb for s in steps)
        facts["Provenance"]["steps"] = f"{len(steps)}, in {seconds:.0f} s and {memory:.0f} MB"
    return facts


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_shown(part)}" for key, part in value.items())
    if isinstance(value, tuple):
        return ", ".join(map(_shown, value))
    return digits(value) if isinstance(value, float) else str(value)
