"""Makes matplotlib's files smaller, since a report holds hundreds and is kept in a repository."""

import io
import re
from xml.etree import ElementTree

from PIL import Image

_SVG = "http://www.w3.org/2000/svg"
_COLOURS = 64


def compact_png(content: bytes, dpi: int) -> bytes:
    """With a palette."""
    image = Image.open(io.BytesIO(content)).convert("RGB")
    file = io.BytesIO()
    image.quantize(_COLOURS, Image.Quantize.MAXCOVERAGE).save(file, "PNG", dpi=(dpi, dpi))
    return file.getvalue()


def compact_svg(content: bytes) -> bytes:
    """With styles as classes, places to a hundredth of a point, and no groups that only name."""
    ElementTree.register_namespace("", _SVG)
    ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")
    root = ElementTree.fromstring(content)
    classes: dict[str, str] = {}
    _ungroup(root)
    for element in root.iter():
        element.tail = None
        if len(element):
            element.text = None
        if style := element.attrib.pop("style", None):
            element.set("class", classes.setdefault(style, f"s{len(classes)}"))
        if element.get("transform", "").startswith("rotate(-0 "):
            del element.attrib["transform"]
        for key in [key for key in ("d", "x", "y") if key in element.attrib]:
            short = re.sub(r"(\.\d\d)\d+", r"\1", element.attrib[key])
            element.set(key, " ".join(short.split()))
    rules = "".join(f".{name}{{{style}}}" for style, name in classes.items())
    ElementTree.SubElement(root, f"{{{_SVG}}}style").text = rules
    return ElementTree.tostring(root, "unicode").encode()


def _ungroup(parent: ElementTree.Element) -> None:
    children: list[ElementTree.Element] = []
    for child in parent:
        _ungroup(child)
        idle = child.tag == f"{{{_SVG}}}g" and child.attrib.keys() <= {"id"}
        children += child if idle else [child]
    parent[:] = children
