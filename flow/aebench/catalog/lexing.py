"""Verilog as slang's tokens, before any preprocessing, and the files that it reads."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from pyslang import BumpAllocator, Diagnostics, SourceManager
from pyslang.parsing import Lexer, LexerOptions, TokenKind, TriviaKind


@dataclass(frozen=True, slots=True)
class Word:
    """A token that outlives its lexer. Its offsets count the bytes of UTF-8."""

    kind: TokenKind
    text: str
    start: int
    end: int
    opens_line: bool


@dataclass(frozen=True)
class FileRead:
    keyword: str
    name: str | None  # Only of an `include "NAME".
    start: int
    end: int


def words(text: str) -> Iterator[Word]:
    """Up to and with the end of the file."""
    manager, memory, faults = SourceManager(), BumpAllocator(), Diagnostics()
    options = LexerOptions()
    options.maxErrors = 2**31  # At its limit, the lexer skips the rest.
    lexer = Lexer(manager.assignText(text), memory, faults, manager, options)
    kind = None
    while kind != TokenKind.EndOfFile:
        token = lexer.lex()
        continued, kind = kind == TokenKind.LineContinuation, token.kind
        opens_line = not continued and any(t.kind == TriviaKind.EndOfLine for t in token.trivia)
        yield Word(kind, token.rawText, token.location.offset, token.range.end.offset, opens_line)


def file_reads(lexed: Iterable[Word]) -> Iterator[FileRead]:
    """Also those in macros and in branches that are switched off."""
    for word, following in pairwise(lexed):
        if word.text == "`include" and following.kind == TokenKind.StringLiteral:
            name = following.text.strip('"').replace("\\", "/")
            yield FileRead(word.text, name, word.start, following.end)
        elif word.text == "`include":
            yield FileRead(word.text, None, word.start, word.end)
