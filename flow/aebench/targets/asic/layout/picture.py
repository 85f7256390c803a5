"""The style of a layout's picture.

The PDK's own style outlines every shape of every layer, which turns a large core into one colour.
"""

from collections.abc import Mapping
from xml.etree import ElementTree

from aebench.engine.steps import step
from aebench.engine.workspace import Workspace
from aebench.targets.asic.layout.context import LayoutContext

_STYLE = "picture.lyp"


def picture_config(context: LayoutContext) -> dict[str, object]:
    """LibreLane's settings for it."""
    colours = context.layout.picture
    if not colours:
        return {}
    style = _write_style(context.steps, colours).file(_STYLE)
    return {"KLAYOUT_PROPERTIES": style, "KLAYOUT_RENDER_OVERSAMPLING": 3}


@step("Choose the picture's layers")
def _write_style(work: Workspace, colours: Mapping[str, str]) -> None:
    work.write(_STYLE, _layer_properties(colours))


def _layer_properties(colours: Mapping[str, str]) -> str:
    """KLayout's file for solid shapes without outlines; later layers cover earlier ones."""
    root = ElementTree.Element("layer-properties")
    for layer, colour in colours.items():
        entry = ElementTree.SubElement(root, "properties")
        values = {
            "source": f"{layer}@1",
            "fill-color": colour,
            "frame-color": colour,
            "dither-pattern": "I0",
            "width": "0",
        }
        for name, value in values.items():
            ElementTree.SubElement(entry, name).text = value
    return ElementTree.tostring(root, encoding="unicode")
