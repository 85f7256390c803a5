"""The style of a layout's picture.

The PDK's own style outlines every shape of every layer, which turns a large core into one colour.
"""

from collections.abc import Mapping
from xml.etree import ElementTree

from aebench.targets.asic.context import Context
from aebench.targets.asic.layout.runner import layout_settings

_STYLE = "picture.lyp"


def picture_config(context: Context) -> dict[str, object]:
    """LibreLane's settings for it."""
    colours = layout_settings(context).picture
    if not colours:
        return {}
    style = context.steps.run(
        "Choose the picture's layers",
        lambda work: work.write(_STYLE, _layer_properties(colours)),
        type(None),
        inputs=list(colours.items()),
        code=["hardening/layout/picture.py"],
    )
    return {"KLAYOUT_PROPERTIES": style.file(_STYLE), "KLAYOUT_RENDER_OVERSAMPLING": 3}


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
