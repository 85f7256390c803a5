"""Joins the files that the top needs into one text, without macros, comments and regions that
synthesis skips. Its `line directives name the user's files."""

import re
from collections.abc import Iterator
from functools import cache

from pyslang import Bag, DiagnosticEngine, Diags
from pyslang.parsing import PreprocessorOptions, Token, TokenKind, TriviaKind
from pyslang.syntax import SyntaxKind, SyntaxTree

from aebench.catalog.lexing import words
from aebench.catalog.reading.places import ROOT, Node, Places, line_directive
from aebench.catalog.rtl import Rtl
from aebench.engine.fingerprint.texts import CASE_PRAGMA, SKIP_PRAGMA
from aebench.errors import DesignError, Message

_UNITS = (
    SyntaxKind.ModuleDeclaration,
    SyntaxKind.InterfaceDeclaration,
    SyntaxKind.ProgramDeclaration,
    SyntaxKind.PackageDeclaration,
)
_NAMED_UNITS = (SyntaxKind.UdpDeclaration, SyntaxKind.ClassDeclaration)
_STRING_OR_COMMENT = re.compile(r'"(?:\\.|[^"\\\n])*"|\\\S+|(//[^\n]*|/\*.*?\*/)', re.DOTALL)
_UNFOLLOWED = Message("a macro must name a header below a folder of `include_dirs`")
_HINT = re.compile(r"/\*\s*verilator\s+(split_var|isolate_assignments)\s*\*/")


class _Member:
    """One module, package or other item outside all modules."""

    def __init__(self, node: Node, places: Places) -> None:
        self.node, self.name = node, None
        if node.kind in (*_UNITS, *_NAMED_UNITS):
            self.name = (node.header if node.kind in _UNITS else node).name.valueText
        self.place = places.shown(node.getFirstToken().location)
        self.tokens: list[Token] = []
        node.visit(lambda each: self.tokens.append(each) if isinstance(each, Token) else None)

    def names(self) -> set[str]:
        return {token.valueText for token in self.tokens if token.kind == TokenKind.Identifier}

    def words(self) -> list[str]:
        return [token.rawText for token in self.tokens]


def preprocess(rtl: Rtl) -> tuple[str, list[Message]]:
    """Also gives notes for the designer. If the top is not Verilog, every module is kept."""
    places = Places()
    tree = _parse(rtl, places)
    root: Node = tree.root
    members = [_Member(node, places) for node in root.members]
    needed, notes = _needed(members, rtl.top)
    _check_syntax(tree, places, [member for member in members if member not in needed])
    tokens = (token for member in members if member in needed for token in member.tokens)
    return "".join(_spelt(tokens, places)) + "\n", notes


def without_skipped_regions(text: str) -> str:
    """Those from `translate_off` to `translate_on`. No line moves."""
    if not re.search(r"(?i)(translate|synthesis)[_\s]+off", text):
        return text
    pieces, done, skipping = [], 0, False
    for found in _STRING_OR_COMMENT.finditer(text):
        pragma = SKIP_PRAGMA.match(found[1] or "")
        if pragma and (pragma["state"].lower() == "off") != skipping:
            end = found.end() if skipping else found.start()
            pieces.append(_line_ends(text[done:end]) if skipping else text[done:end])
            done, skipping = end, not skipping
    return "".join(pieces) + (_line_ends(text[done:]) if skipping else text[done:])


def _line_ends(text: str) -> str:
    return " " + "".join(re.findall(r"\\?\n", text))


def _parse(rtl: Rtl, places: Places) -> SyntaxTree:
    for name, text in rtl.headers.items():
        places.manager.assignText(ROOT + name, without_skipped_regions(text))
    defines = "".join(f"`define {name} {text}\n" for name, text in rtl.defines.items())
    buffers = [places.manager.assignText(f"{ROOT}defines", defines)]
    for index, source in enumerate(source for source in rtl.sources if not source.is_vhdl):
        text = line_directive(source.name, 1) + without_skipped_regions(source.text)
        if rtl.verilog_standard == "2005" and source.name.lower().endswith(".v"):
            text = f'`begin_keywords "1364-2005" {text}\n`end_keywords\n'
        buffers.append(places.manager.assignText(f"{ROOT}source{index}", text))
    options = PreprocessorOptions()
    options.predefines = ["SYNTHESIS=1"]
    options.additionalIncludePaths = [ROOT]
    # Those of simulators of old, which change no hardware.
    options.ignoreDirectives = {
        *(f"{verb}_portfaults" for verb in ("enable", "disable")),
        *(f"{no}{word}" for no in ("", "no") for word in ("suppress_faults", "accelerate")),
        "uselib",
    }
    return SyntaxTree.fromBuffers(buffers, places.manager, Bag([options]))


def _needed(members: list[_Member], top: str) -> tuple[set[_Member], list[Message]]:
    """Those whose names the top leads to. Of several with one name, the last counts."""
    units: dict[str, _Member] = {}
    replaced: dict[str, _Member] = {}
    for member in members:
        earlier = units.get(member.name or "")
        if member.name and not (earlier and earlier.words() == member.words()):
            units[member.name] = member
            replaced |= {member.name: earlier} if earlier else {}
    waiting = [m for m in members if not m.name and m.node.kind != SyntaxKind.BindDirective]
    waiting += [units[top]] if top in units else units.values()
    needed: set[_Member] = set()
    while waiting:
        if (member := waiting.pop()) not in needed:
            needed.add(member)
            waiting += (units[name] for name in member.names() & units.keys())
    notes = [
        Message(f"{name} is defined more than once: {units[name].place} replaces {earlier.place}")
        for name, earlier in replaced.items()
        if units[name] in needed
    ]
    return needed, notes


def _check_syntax(tree: SyntaxTree, places: Places, unused: list[_Member]) -> None:
    """A module that is not used may have faults, if its end can be told."""
    manager, faults = places.manager, []
    engine, is_before = DiagnosticEngine(manager), manager.isBeforeInCompilationUnit
    spans = [
        (member.tokens[0].location, member.tokens[-1].location)
        for member in unused
        if not member.tokens[-1].isMissing
    ]
    for fault in tree.diagnostics:
        at = fault.location
        if fault.isError() and not any(is_before(a, at) and not is_before(b, at) for a, b in spans):
            hint = "; add its folder to `include_dirs`" * (
                fault.code == Diags.CouldNotOpenIncludeFile
            )
            faults.append(f"{places.shown(at)}: {engine.formatMessage(fault)}{hint}")
    for buffer in manager.getAllBuffers():
        included = manager.getIncludedFrom(buffer)
        if included and not str(manager.getFullPath(buffer)).startswith(ROOT):
            faults.append(f"{places.shown(included)}: {_UNFOLLOWED}")
    if faults:
        raise DesignError("\n".join(["the RTL does not compile", *faults[:5]]))


def _spelt(tokens: Iterator[Token], places: Places) -> Iterator[str]:
    name, line, last = "", 0, " "
    for token in tokens:
        if not (text := token.rawText):
            continue
        if trivia := token.trivia:
            yield from _pragmas(trivia)
            now, number = places.of(token.location)
            if now == name and line <= number < line + 8:
                yield "\n" * (number - line) or " "
            else:
                yield line_directive(now, number)
            name, line = now, number
        elif _is_wordy(last[-1]) and _is_wordy(text[0]) and last[0] != "'":
            yield " "  # After a macro.
        if token.kind == TokenKind.Identifier:
            text = _identifier(text)
        if not name:
            name, line = places.of(token.location)
            yield line_directive(name, line)
        line += text.count("\n")
        yield (last := text)


def _pragmas(trivia: list[Node]) -> Iterator[str]:
    """The comments that count."""
    for piece in trivia:
        if piece.kind in (TriviaKind.LineComment, TriviaKind.BlockComment):
            if _HINT.fullmatch(comment := piece.getRawText()):
                yield f" {' '.join(comment.split())}"
            elif CASE_PRAGMA.match(comment):
                yield f" /* {' '.join(re.findall(r'(?:full|parallel)_case', comment.lower()))} */"
        elif piece.kind == TriviaKind.Directive:
            yield from _pragmas(piece.syntax().getFirstToken().trivia)


def _is_wordy(character: str) -> bool:
    return character.isalnum() or character in "_$"


@cache
def _identifier(text: str) -> str:
    """In Verilog-2005, it may be one of SystemVerilog's keywords."""
    if text.startswith("\\"):
        return f"{text} "
    return text if next(words(text)).kind == TokenKind.Identifier else f"\\{text} "
