"""Expected results for a design without a model: those of its own RTL, once it has earned trust."""

from dataclasses import replace

from aebench.engine.steps import Steps, step
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError, Message
from aebench.schema import Value
from aebench.simulation.operations import Manner, Operation, Scene
from aebench.simulation.reference import Answers, Question
from aebench.simulation.simulator import Simulator
from aebench.simulation.suite import Suite
from aebench.simulation.verilator import TOOLS


class _Results(Value):
    questions: tuple[Question, ...]
    sealed: tuple[bytes, ...]


def answered_by_rtl(steps: Steps, simulator: Simulator, suite: Suite) -> Suite:
    results = _ask(steps, simulator, suite).value
    return replace(suite, known=dict(zip(results.questions, results.sealed, strict=True)))


@step("Take expected results from the RTL", tools=TOOLS)
def _ask(work: Workspace, simulator: Simulator, suite: Suite) -> _Results:
    """The RTL must first give the known answers, and afterwards decrypt what it has encrypted."""
    # The scenes depend on the seed alone, so a first making shows all that they will ask.
    known_answers, *_ = *suite.checks, *suite.timings, *suite.power
    reference = suite.reference
    assert isinstance(reference.model, Answers)
    questions = tuple(dict.fromkeys(reference.model.asked))
    encryptions = tuple(
        Operation(
            label=Message(f"a random message ({reference.sizes(len(ad), len(text))})"),
            key=key,
            nonce=nonce,
            ad=ad,
            data=text,
            expected=None,
        )
        for key, nonce, ad, text in questions
    )
    scene = Scene(title=Message("random messages"), manner=Manner.SPACED, operations=encryptions)
    results = simulator.answer(work, [known_answers, scene], suite.seed)
    decryptions = []
    for operation, sealed in zip(encryptions, results, strict=True):
        if len(sealed) != (size := len(operation.data) + reference.tag_bytes):
            raise DesignError(
                f"{operation.label} failed in encryption\n"
                f"expected {size} bytes with the tag, got {len(sealed)}"
            )
        decryptions.append(operation.model_copy(update={"expected": sealed}).inverse())
    title = Message("decrypting what the core encrypted")
    scene = Scene(title=title, manner=Manner.SPACED, operations=tuple(decryptions))
    simulator.play(work, [scene], suite.seed)
    return _Results(questions=questions, sealed=tuple(results))
