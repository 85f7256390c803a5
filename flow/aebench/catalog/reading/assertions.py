"""Sets assertions aside under a macro that only the RTL's simulation defines.

So the rewrites, Yosys and the proof see none of them. Each reports its number to the host, since
a line in a cached simulator would be wrong once a comment has moved it.
"""

from pyslang.syntax import SyntaxKind

from aebench.catalog.reading.draft import Draft, Edit, span
from aebench.catalog.reading.places import Node, below, enclosing
from aebench.errors import Message

MACRO = "AEBENCH_ASSERTIONS"
FAILED = "aebench_assertion_failed"  # See simulation/cpp/assertions.sv.

_CONCURRENT = (SyntaxKind.AssertPropertyStatement, SyntaxKind.AssumePropertyStatement)
_IMMEDIATE = (SyntaxKind.ImmediateAssertStatement, SyntaxKind.ImmediateAssumeStatement)
_AS_MEMBER = (SyntaxKind.ConcurrentAssertionMember, SyntaxKind.ImmediateAssertionMember)
_DECLARATIONS = (
    SyntaxKind.ClockingDeclaration,
    SyntaxKind.DefaultClockingReference,
    SyntaxKind.DefaultDisableDeclaration,
    SyntaxKind.PropertyDeclaration,
    SyntaxKind.SequenceDeclaration,
)
# These may run at elaboration, or while no test does.
_OUTSIDE_TESTS = (
    SyntaxKind.CheckerDeclaration,
    SyntaxKind.FinalBlock,
    SyntaxKind.FunctionDeclaration,
    SyntaxKind.InitialBlock,
    SyntaxKind.TaskDeclaration,
)


def set_assertions_aside(draft: Draft) -> None:
    """Fills `draft.assertions`. Those that are not to run are left, as inert code."""
    found = draft.syntax(*_CONCURRENT, *_IMMEDIATE)
    if not draft.rtl.assertions:
        if found:
            advice = "`assertions = true` in the manifest runs them"
            draft.note(Message(f"assertions are ignored ({draft.place(found[0])}); {advice}"))
        return
    for assertion in found:
        if enclosing(assertion, *_OUTSIDE_TESTS):
            place = draft.place(assertion)
            draft.note(Message(f"an assertion that no clock cycle runs is ignored ({place})"))
            continue
        arguments = f'{len(draft.assertions)}, {_is_sampled(assertion):d}, $sformatf("%m")'
        report = f"else {FAILED}({arguments});"
        draft.assertions.append(draft.place(assertion))
        text = aside(draft.source(assertion, [Edit(*span(assertion.action), report)]))
        if assertion.parent.kind in _AS_MEMBER:
            draft.replace_member(assertion.parent, text)
        else:
            draft.replace(assertion, f"begin {text} end")
    for declaration in draft.syntax(*_DECLARATIONS):
        draft.replace_member(declaration, aside(draft.source(declaration)))
    draft.commit()


def _is_sampled(assertion: Node) -> bool:
    """At a clock edge, and so about the cycle that the edge ends."""
    process = enclosing(assertion, SyntaxKind.AlwaysBlock, SyntaxKind.AlwaysFFBlock)
    events = below(process, SyntaxKind.SignalEventExpression) if process else []
    return assertion.kind in _CONCURRENT or any(event.edge.rawText for event in events)


def aside(text: str) -> str:
    return f"\n`ifdef {MACRO}\n{text}\n`endif\n"
