"""Verilog, VHDL, C++ and Tcl as tokens: without comments, layout and the texts of messages."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path

from aebench.files import hash_file, hash_text, read_text

_VENDOR = r"(?:synopsys|synthesis|rtl_synthesis|pragma|cadence|ambit|exemplar|xilinx|altera)"
# The ends of a region that synthesis skips, and the directives of a case statement.
SKIP_PRAGMA = re.compile(
    rf"\W*(?:(?:{_VENDOR}\s+)+(?:translate[_ ]|synthesis_)"
    rf"|(?:{_VENDOR}\s+)?(?:translate_|(?:rtl_)?synthesis[_ ])(?=\w+\W*$))(?P<state>on|off)\b",
    re.IGNORECASE,
)
CASE_PRAGMA = re.compile(rf"\W*(?:{_VENDOR}\s+)+.*\b(?:full|parallel)_case\b", re.IGNORECASE)
# Comments that the tools obey.
_PRAGMA = re.compile(
    rf"\W*(verilator\s+(?!lint_)|{_VENDOR}\s+(\w+_(on|off)|on|off)\b)"
    rf"|{SKIP_PRAGMA.pattern}|{CASE_PRAGMA.pattern}",
    re.IGNORECASE,
)
_PRINTING_TASK = re.compile(r"\$(display|write|strobe|monitor|info|warning|error|fatal)[boh]?")
_VHDL = re.compile(
    r"""--[^\n]*|/\*.*?\*/|(?<=[\w)])'(?=\()|'.'|"[^"\n]*"|\\[^\\\n]*\\|\w+|[<>=/:*?]+|\S""", re.S
)
_CPP = re.compile(
    r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|\w+|\n|[-+*&|<>=!:]+|\S""", re.S
)
_CPP_PRINTS = ("Message", "printf", "puts", "perror", "stderr", "throw", "static_assert")
_TCL_COMMENT = re.compile(r"(?m)(^|;)[ \t]*#.*")
_TCL_MESSAGE = re.compile(r'\b(error|puts(?: stderr)?) "((?:\\.|[^"\\])*)"')
_TCL = re.compile(r'"(?:\\.|[^"\\])*"|\S+|\n')


def file_digest(path: Path) -> str:
    if path.suffix.lower() not in _LANGUAGES:
        return hash_file(path)
    return hash_text(repr(tokens(path.name, read_text(path))))


@lru_cache(maxsize=1024)
def tokens(name: str, text: str) -> tuple[str, ...]:
    """The language is told by the file's `name`. RTL may have any, so Verilog is the default."""
    return tuple(_LANGUAGES.get(Path(name).suffix.lower(), _verilog)(text))


def _verilog(text: str) -> Iterator[str]:
    from pyslang import BumpAllocator, Diagnostics, SourceManager
    from pyslang.parsing import Lexer, LexerOptions, TokenKind

    sources, memory, diagnostics = SourceManager(), BumpAllocator(), Diagnostics()
    options = LexerOptions()
    options.maxErrors = 2**31  # At its limit, the lexer skips the rest.
    lexer = Lexer(sources.assignText(text), memory, diagnostics, sources, options)
    directive, printing = "", False
    while True:
        token = lexer.lex()
        between = [trivia.getRawText() for trivia in token.trivia]
        yield from (" ".join(piece.split()) for piece in between if _PRAGMA.match(piece))
        if directive and (token.kind == TokenKind.EndOfFile or "\n" in between):
            yield from "\n" * (directive == "`define")
            directive = ""
        if token.kind == TokenKind.EndOfFile:
            return
        word = token.rawText
        if directive == "`define":
            # A space tells a macro's text from its arguments, and can end up in a string.
            yield " " * bool(between) + word
        elif word in ("`define", "`line"):
            directive = word
            yield from [word] * (word == "`define")
        elif not directive:
            printing = word != ";" and (printing or bool(_PRINTING_TASK.fullmatch(word)))
            yield '""' if printing and token.kind == TokenKind.StringLiteral else word


def _vhdl(text: str) -> Iterator[str]:
    reporting = False
    for word in _VHDL.findall(text):
        if word.startswith(("--", "/*")):
            yield from [" ".join(word.split())] * bool(_PRAGMA.match(word))
        else:
            reporting = word != ";" and (reporting or word.lower() == "report")
            yield '""' if reporting and word[0] == '"' else word


def _cpp(text: str) -> Iterator[str]:
    directive = printing = False
    for word in _CPP.findall(text.replace("\\\n", "")):
        if word == "\n":
            yield from word * directive
            directive = False
        elif not word.startswith(("//", "/*")):
            directive |= word == "#"
            printing = word not in ";{}" and (printing or word in _CPP_PRINTS)
            yield '""' if printing and word[0] == '"' else word


def _tcl(text: str) -> Iterator[str]:
    def commands_only(message: re.Match[str]) -> str:
        return message[1] + "".join(re.findall(r"\[.*\]", message[2]))

    code = _TCL_MESSAGE.sub(commands_only, _TCL_COMMENT.sub("", text))
    yield from _TCL.findall(re.sub(r"\s*\n\s*", "\n", code.strip()))


_LANGUAGES: dict[str, Callable[[str], Iterator[str]]] = {
    **dict.fromkeys((".v", ".sv", ".vh", ".svh"), _verilog),
    **dict.fromkeys((".vhd", ".vhdl"), _vhdl),
    **dict.fromkeys((".cpp", ".h"), _cpp),
    ".tcl": _tcl,
}
