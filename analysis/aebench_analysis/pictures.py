"""Small copies of a layout's picture, for the published records and the report's page."""

import io
from pathlib import Path

from PIL import Image

_PIXELS = 600  # The legend can still be read.
_COLOURS = 24


def small_png(path: Path) -> bytes:
    with Image.open(path) as image:
        small = image.convert("RGB")
    small.thumbnail((_PIXELS, _PIXELS), Image.Resampling.BOX)
    file = io.BytesIO()
    small.quantize(_COLOURS, Image.Quantize.MAXCOVERAGE).save(file, "PNG", optimize=True)
    return file.getvalue()
