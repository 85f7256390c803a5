"""The figures' font, and how much room a text takes in it."""

import re
import warnings
from functools import lru_cache

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from aebench_analysis.formats import one_line

# Both come with matplotlib. The first has the widths of Times, and the second fills its gaps.
FONT, SPARE_FONT = "STIXGeneral", "DejaVu Sans"
LARGE_PT, SMALL_PT, LINE_PT = 8, 7, 8.4  # The line is one of small text.

_WORD = re.compile(r"(?:[★†‡§] (?=[A-Z]))?[^ ]+ *")  # A sign stays with its explanation.
# A name may be broken after a hyphen or a dot, and anywhere if it has none.
_PIECE = re.compile(r"[^ .-]{1,16}[.-]? ?|. ?")


@lru_cache(maxsize=4096)
def width_pt(text: str, size_pt: float = SMALL_PT, bold: bool = False) -> float:
    """Of its longest line."""
    weight = "bold" if bold else "normal"
    font = FontProperties(family=[FONT, SPARE_FONT], size=size_pt, weight=weight)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        measure = text_to_path.get_text_width_height_descent
        return max(measure(line, font, ismath=False)[0] for line in text.split("\n"))


def height_pt(text: str) -> float:
    return LINE_PT * (1 + text.count("\n"))


@lru_cache(maxsize=4096)
def wrapped(text: str, room_pt: float, bold: bool = False) -> str:
    """As small text, in lines that fit."""
    text = one_line(text)
    if width_pt(text, bold=bold) <= room_pt:
        return text
    lines = [""]
    for piece in _pieces(text, room_pt, bold):
        if lines[-1] and width_pt((lines[-1] + piece).rstrip(), bold=bold) > room_pt:
            lines.append("")
        lines[-1] += piece
    return "\n".join(line.rstrip() for line in lines)


def _pieces(text: str, room_pt: float, bold: bool) -> list[str]:
    pieces: list[str] = []
    for word in _WORD.findall(text):
        pieces += [word] if width_pt(word.rstrip(), bold=bold) <= room_pt else _PIECE.findall(word)
    return pieces
