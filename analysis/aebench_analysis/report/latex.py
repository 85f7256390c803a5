"""Text as LaTeX, in ASCII, so that any engine and encoding takes it, and BibTeX too."""

import re
import unicodedata

from aebench_analysis.formats import one_line

LONGEST_WORD = 36  # Longer names are broken over lines.
_PIECE = re.compile(r"[A-Za-z0-9]{1,10}\W?|.")

_LETTERS = {"ß": "ss", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "æ": "ae", "Æ": "AE", "œ": "oe"}
_LETTERS |= {"Œ": "OE", "\N{LATIN SMALL LETTER DOTLESS I}": "i"}
_SIGNS = {
    **{character: f"\\{character}" for character in "#$%&_"},
    **{letter: f"{{\\{command}}}" for letter, command in _LETTERS.items()},
    # BibTeX counts braces, escaped or not.
    "{": r"\textbraceleft{}",
    "}": r"\textbraceright{}",
    "\\": r"\textbackslash{}",
    "^": r"\^{}",
    "~": r"\~{}",
    "<": "$<$",
    ">": "$>$",
    "|": "$|$",
    '"': r"\texttt{\char34}",
    "`": r"\`{}",
    # After a line break these would be read as its arguments.
    "[": "{[}",
    "*": "{*}",
    "–": "--",
    "—": "---",
    "\N{LEFT SINGLE QUOTATION MARK}": "`",
    "\N{RIGHT SINGLE QUOTATION MARK}": "'",
    "“": "``",
    "”": "''",
    "−": "$-$",
    "±": r"$\pm$",
    "×": r"$\times$",
    "·": r"$\cdot$",
    "→": r"$\rightarrow$",
    "†": r"$\dagger$",
    "‡": r"$\ddagger$",
    "★": r"$\star$",
    "§": r"\S{}",
    "°": r"$^\circ$",
    "µ": r"$\mu$",
    "ρ": r"$\rho$",
    "²": "$^2$",
}
# Those that the default font encoding has.
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327",
        "`'^~=u.\"rHvdc",
        strict=True,
    )
)


def latex_text(text: str, longest_word: int = LONGEST_WORD) -> str:
    """Other scripts become code points."""
    words = one_line(unicodedata.normalize("NFC", text)).split(" ")
    pieces = (_PIECE.findall(word) if len(word) > longest_word else [word] for word in words)
    return " ".join(r"\allowbreak{}".join(map(_unbroken, each)) for each in pieces)


def _unbroken(letters: str) -> str:
    # Two hyphens are no dash.
    return "{}".join("".join(map(_character, p)) for p in re.split("(?<=-)(?=-)", letters))


def _character(character: str) -> str:
    if character in _SIGNS or character.isascii():
        return _SIGNS.get(character, character)
    letter, *accents = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and len(accents) == 1 and accents[0] in _ACCENTS:
        return f"{{\\{_ACCENTS[accents[0]]}{{{letter}}}}}"
    return f"{{[}}U+{ord(character):04X}]"
