"""Removes what makes no hardware, so that simulation and synthesis ignore it alike."""

import re

from pyslang.syntax import SyntaxKind

from aebench.catalog.reading.assertions import MACRO, aside
from aebench.catalog.reading.draft import Draft, span
from aebench.catalog.reading.places import Node, below, enclosing, listed
from aebench.errors import Message

TABLE_TASKS = ("$readmemb", "$readmemh")
PROCESSES = (
    SyntaxKind.AlwaysBlock,
    SyntaxKind.AlwaysCombBlock,
    SyntaxKind.AlwaysFFBlock,
    SyntaxKind.AlwaysLatchBlock,
    SyntaxKind.InitialBlock,
)

_MEMBERS = (
    SyntaxKind.BindDirective,
    SyntaxKind.CheckerDeclaration,
    SyntaxKind.ClockingDeclaration,
    SyntaxKind.ConcurrentAssertionMember,
    SyntaxKind.DefaultClockingReference,
    SyntaxKind.DefaultDisableDeclaration,
    SyntaxKind.FinalBlock,
    SyntaxKind.ImmediateAssertionMember,
    SyntaxKind.PropertyDeclaration,
    SyntaxKind.SequenceDeclaration,
    SyntaxKind.SpecifyBlock,
    SyntaxKind.TimeUnitsDeclaration,
)
_STATEMENTS = (
    SyntaxKind.AssertPropertyStatement,
    SyntaxKind.AssumePropertyStatement,
    SyntaxKind.BlockingEventTriggerStatement,
    SyntaxKind.CoverPropertyStatement,
    SyntaxKind.CoverSequenceStatement,
    SyntaxKind.ExpectPropertyStatement,
    SyntaxKind.ImmediateAssertStatement,
    SyntaxKind.ImmediateAssumeStatement,
    SyntaxKind.ImmediateCoverStatement,
    SyntaxKind.NonblockingEventTriggerStatement,
    SyntaxKind.RestrictPropertyStatement,
)
_ACTIONS = (
    SyntaxKind.ExpressionStatement,
    SyntaxKind.ProceduralAssignStatement,
    SyntaxKind.ProceduralForceStatement,
    SyntaxKind.VoidCastedCallStatement,
)
_WAITS = (
    SyntaxKind.EventControl,
    SyntaxKind.EventControlWithExpression,
    SyntaxKind.ForeverStatement,
    SyntaxKind.WaitStatement,
)
# In hardware, no time is told, no file is open and no bit is unknown.
_ALWAYS_ZERO = (
    *("$time", "$stime", "$realtime", "$test$plusargs", "$value$plusargs", "$isunknown"),
    *("$fopen", "$feof", "$ferror", "$fgetc", "$fgets", "$fread", "$fscanf", "$ftell", "$system"),
)
_RANDOM = ("$random", "$urandom", "$urandom_range")
# The vendors' ways to ask for block RAM. Under this name the wish changes nothing for an ASIC.
BLOCK_RAM = "aebench_block_ram"
_ASKS_FOR_BLOCK_RAM = re.compile(r'(syn_)?r[ao]m_?style\s*=\s*"(block\w*|M10K)"', re.IGNORECASE)
_OBEYED_ATTRIBUTES = ("blackbox", "full_case", "keep", "parallel_case", BLOCK_RAM)


def remove_inert_code(draft: Draft) -> None:
    for member in draft.syntax(*_MEMBERS):
        draft.replace_member(member)
    for statement in draft.syntax(*_STATEMENTS):
        draft.replace(statement, "begin end")
    for statement in draft.syntax(*_ACTIONS):
        if (name := _system_name(statement.expr)) and name not in (*TABLE_TASKS, "$cast"):
            draft.replace(statement, "begin end")
    for attribute in draft.syntax(SyntaxKind.AttributeInstance):
        specs = listed(attribute.specs)
        kept = [draft.source(s) for s in specs if s.name.valueText in _OBEYED_ATTRIBUTES]
        kept += [BLOCK_RAM] * any(_ASKS_FOR_BLOCK_RAM.search(draft.source(s)) for s in specs)
        draft.replace(attribute, f"(* {', '.join(kept)} *)" if kept else "")
    for delay in draft.syntax(SyntaxKind.DelayControl, SyntaxKind.Delay3):
        # A process that waits for nothing else is a test bench's clock, which is refused later.
        if delay.parent.parent.kind != SyntaxKind.AlwaysBlock:
            draft.replace(delay, "")
    for instance in draft.syntax(SyntaxKind.HierarchicalInstance):
        kinds = [connection.kind for connection in listed(instance.connections)]
        if kinds[-2:] == [SyntaxKind.NamedPortConnection, SyntaxKind.EmptyPortConnection]:
            draft.replace(list(instance.connections)[-2], "")  # A comma too many.
    draft.commit()
    for process in draft.syntax(*PROCESSES):
        _remove_if_idle(draft, process)
    draft.commit()
    for name in draft.syntax(SyntaxKind.SystemName):
        _replace_function(draft, name)


def _system_name(expression: Node) -> str | None:
    if expression.kind == SyntaxKind.InvocationExpression:
        expression = expression.left
    is_system = expression.kind == SyntaxKind.SystemName
    return str(expression.systemIdentifier.rawText) if is_system else None


def _remove_if_idle(draft: Draft, process: Node) -> None:
    actions = below(process, *_ACTIONS)
    if not actions:
        text = draft.source(process)
        draft.replace_member(process, aside(text) if MACRO in text else "")
    elif process.kind == SyntaxKind.InitialBlock and (waits := below(process, *_WAITS)):
        # What comes before the first wait happens at power-up, and may fill a table.
        body, first = process.statement, span(waits[0])[0]
        steps = body.items if body.kind == SyntaxKind.SequentialBlockStatement else [body]
        for step in steps:
            if span(step)[1] > first:
                draft.replace(step, "begin end")
        draft.note(
            Message(
                "an initial block waits, which hardware cannot do, so the rest of it is ignored "
                f"({draft.place(waits[0])})"
            )
        )


def _replace_function(draft: Draft, name: Node) -> None:
    call = name.parent if name.parent.kind == SyntaxKind.InvocationExpression else name
    function = name.systemIdentifier.rawText
    if function in _ALWAYS_ZERO or (
        function in _RANDOM and enclosing(name, SyntaxKind.InitialBlock)
    ):
        draft.replace(call, "1'b0" if function == "$isunknown" else "0")
        draft.note(Message(f"{function} makes no hardware, and gives 0 ({draft.place(name)})"))
    elif function in ("$onehot", "$onehot0") and call is not name:
        draft.replace(name, "($countones")
        draft.after(call, "== 1)" if function == "$onehot" else "<= 1)")
