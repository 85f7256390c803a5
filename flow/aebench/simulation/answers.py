"""Expected results for a design without a model: those of its own RTL.

Each message is encrypted by itself, with no stall, so that a flaw which may be waived cannot get
into them. The tests then hold the RTL to the known answers, and to decrypting these results.
"""

from collections.abc import Iterable
from dataclasses import replace

from aebench.engine.steps import Steps, step
from aebench.engine.workspace import Workspace
from aebench.errors import Message
from aebench.schema import Value
from aebench.simulation.examination import refusal
from aebench.simulation.operations import Manner, Operation, Scene
from aebench.simulation.reference import Answers, Question
from aebench.simulation.simulator import Failed, Simulator
from aebench.simulation.suite import Suite
from aebench.simulation.verilator import TOOLS


class _Results(Value):
    known: tuple[tuple[Question, bytes], ...]
    knows_long: bool
    genuine: tuple[tuple[Question, bytes], ...]


def answered_by_rtl(steps: Steps, simulator: Simulator, suite: Suite) -> Suite:
    found = _ask(steps, simulator, suite).value
    known, genuine = dict(found.known), dict(found.genuine)
    return replace(suite, known=known, knows_long=found.knows_long, genuine=genuine)


@step("Take expected results from the RTL", tools=TOOLS)
def _ask(work: Workspace, simulator: Simulator, suite: Suite) -> _Results:
    # The scenes depend on the seed alone, so a first making shows all that they will ask.
    _ = suite.checks, suite.timings, suite.power
    model = suite.reference.model
    assert isinstance(model, Answers)
    long = next(check for check in suite.checks if check.waiver == "long-messages").operations[0]
    known = _encrypt(work, simulator, suite, (q for q in model.asked if q != long.question))
    # If this fails, so will the test of long messages, which may be waived.
    found = simulator.attempt(work, [_scene(suite, [long.question])], suite.seed)
    known[long.question] = model.encrypt(*long.question) if found.failure else found.results[0]
    genuine = _genuine_changes(work, simulator, replace(suite, known=known))
    return _Results(
        known=tuple(known.items()), knows_long=not found.failure, genuine=tuple(genuine.items())
    )


def _genuine_changes(work: Workspace, simulator: Simulator, suite: Suite) -> dict[Question, bytes]:
    """Those "forgeries" that the core's encryption gives too, from another plaintext.

    An algorithm whose tag can miss the nonce has such. Only a changed nonce is excused, and only if
    it changes the plaintext: a core that skips some byte in both directions must still fail.
    """
    assert suite.known
    texts = {(key, ad, sealed): text for (key, _, ad, text), sealed in suite.known.items()}
    changed = {
        (o.key, o.nonce, o.ad, texts[o.key, o.ad, o.data]): o.data
        for check in suite.checks
        if check.waiver == "forgeries"
        for o in check.operations
        if o.expected is None and (o.key, o.ad, o.data) in texts
    }
    candidates: dict[Question, bytes] = {}
    for (key, nonce, ad, text), other in _encrypt(work, simulator, suite, changed).items():
        sealed = changed[key, nonce, ad, text]
        plaintext = bytes(a ^ b ^ c for a, b, c in zip(text, sealed, other, strict=False))
        if plaintext != text:
            candidates[key, nonce, ad, plaintext] = sealed
    results = _encrypt(work, simulator, suite, candidates)
    return {(*q[:3], sealed): q[3] for q, sealed in candidates.items() if results[q] == sealed}


def _encrypt(
    work: Workspace, simulator: Simulator, suite: Suite, questions: Iterable[Question]
) -> dict[Question, bytes]:
    unique = list(dict.fromkeys(questions))
    if not unique:
        return {}
    scenes = [_scene(suite, unique)]
    found = simulator.attempt(work, scenes, suite.seed)
    if found.failure:
        raise refusal(work, simulator, suite, Failed(found.failure, scenes, suite.seed))
    return dict(zip(unique, found.results, strict=True))


def _scene(suite: Suite, questions: Iterable[Question]) -> Scene:
    reference = suite.reference
    operations = tuple(
        Operation(
            label=Message(f"a random message ({reference.sizes(len(ad), len(text))})"),
            key=key,
            nonce=nonce,
            ad=ad,
            data=text,
            expected=None,
            result_bytes=len(text) + reference.tag_bytes,
        )
        for key, nonce, ad, text in questions
    )
    return Scene(title=Message("random messages"), manner=Manner.SPACED, operations=operations)
