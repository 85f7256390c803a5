"""Expected results for a design without a model: those of its own RTL, once it has earned trust."""

from aebench.engine.steps import Steps, Workspace
from aebench.errors import DesignError
from aebench.schema import Value
from aebench.simulation.operations import Manner, Operation, Scene
from aebench.simulation.reference import Answers, Question, Reference
from aebench.simulation.simulator import Simulator


class _Results(Value):
    sealed: tuple[bytes, ...]


def answered_by_rtl(
    steps: Steps,
    simulator: Simulator,
    reference: Reference,
    known_answers: Scene,
    seed: int,
    inputs: object,
) -> dict[Question, bytes]:
    """The RTL's encryption of all that `reference` has been asked.

    The RTL must first give the known answers, and afterwards decrypt what it has encrypted.
    """
    assert isinstance(reference.model, Answers)
    questions = list(dict.fromkeys(reference.model.asked))

    def ask(work: Workspace) -> _Results:
        encryptions = [
            Operation(
                label=f"a random message ({reference.sizes(len(ad), len(text))})",
                key=key,
                nonce=nonce,
                ad=ad,
                data=text,
                expected=None,
            )
            for key, nonce, ad, text in questions
        ]
        scene = Scene(title="random messages", manner=Manner.SPACED, operations=tuple(encryptions))
        results = simulator.answer(work, [known_answers, scene], seed)
        decryptions = []
        for operation, sealed in zip(encryptions, results, strict=True):
            if len(sealed) != (size := len(operation.data) + reference.tag_bytes):
                raise DesignError(
                    f"{operation.label} failed in encryption\n"
                    f"expected {size} bytes with the tag, got {len(sealed)}"
                )
            decryptions.append(operation.model_copy(update={"expected": sealed}).inverse())
        title = "decrypting what the core encrypted"
        simulator.play(
            work, [Scene(title=title, manner=Manner.SPACED, operations=tuple(decryptions))], seed
        )
        return _Results(sealed=tuple(results))

    step = steps.run(
        "Take expected results from the RTL",
        ask,
        _Results,
        inputs=["answers", inputs],
        code=["simulation", "catalog/code.py", "catalog/lwc.py"],
    )
    return dict(zip(questions, step.value.sealed, strict=True))
