"""Key, nonce and tag sizes, and misuse resistance. What a record does not state is unknown."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from aebench.record import Algorithm
from aebench_analysis.entries import Entry
from aebench_analysis.sheets import ABSENT, Cell, Column, listed

UNKNOWN = "unknown"
SIZES = Column("Key/nonce/tag (bits)", "name")
USUAL_KEY_BITS = 128  # The least that NIST's lightweight competition accepted.
MISUSE_NOTE = (
    "Misuse-resistant: under a repeated nonce the algorithm keeps its authenticity, and reveals at"
    " most which messages begin with the same blocks. That is its manifest's claim."
)


@dataclass(frozen=True)
class Limit:
    words: str
    allows: Callable[[Algorithm], bool]

    def met_by(self, entry: Entry) -> bool:
        return entry.algorithm is not None and self.allows(entry.algorithm)


def key_limit(bits: int) -> Limit:
    return Limit(f"a key of at least {bits} bits", lambda a: least_key_bits(a) >= bits)


def tag_limit(bits: int) -> Limit:
    return Limit(f"a tag of at least {bits} bits", lambda a: a.tag_bits >= bits)


MISUSE_LIMIT = Limit("misuse resistance", lambda a: a.misuse_resistant)


def least_key_bits(algorithm: Algorithm) -> int:
    """Of a key that is several keys, the shortest."""
    return min(algorithm.key_bits, algorithm.subkey_bits or algorithm.key_bits)


def sizes(entry: Entry) -> str:
    """Key/nonce/tag in bits, such as 128/96/128."""
    if not (a := entry.algorithm):
        return UNKNOWN if entry.metrics else ABSENT
    least = least_key_bits(a)
    key = f"{least}+{a.key_bits - least}" if least < a.key_bits else least
    return f"{key}/{a.nonce_bits or ABSENT}/{a.tag_bits or ABSENT}"


def summary(entry: Entry) -> str:
    """For a place that has no columns."""
    resistant = entry.algorithm and entry.algorithm.misuse_resistant
    return sizes(entry) + ", misuse-resistant" * bool(resistant)


def overview(entries: Iterable[Entry]) -> Iterator[str]:
    """In place of `COLUMNS`, the note under a table whose rows are not designs."""
    alike: dict[str, dict[str, None]] = {}
    for entry in entries:
        if entry.metrics:
            alike.setdefault(summary(entry), {})[entry.design] = None
    if not alike:
        return
    *rare, usual = sorted(alike, key=lambda words: len(alike[words]))
    parts = [f"{words} for {listed(list(alike[words]))}" for words in rare]
    parts.append(f"{usual} for {'the others' if rare else 'every design'}")
    resistant = any("misuse" in words for words in alike)
    yield f"{SIZES.heading}: {'; '.join(parts)}." + " None is misuse-resistant." * (
        not resistant and UNKNOWN not in alike
    )


def _sizes_cell(entry: Entry) -> Cell:
    return Cell(sizes(entry), tone="unsure" if sizes(entry) == UNKNOWN else "")


def _misuse_cell(entry: Entry) -> Cell:
    if not entry.algorithm:
        return _sizes_cell(entry)
    resistant = entry.algorithm.misuse_resistant
    return Cell("yes", marks=("misuse-resistant",)) if resistant else Cell("no")


COLUMNS = {SIZES: _sizes_cell, Column("Misuse-resistant", "name"): _misuse_cell}


def notes(entries: Sequence[Entry]) -> Iterator[str]:
    """What `COLUMNS` leave to be explained."""
    known = [entry.algorithm for entry in entries if entry.algorithm]
    if any(algorithm.misuse_resistant for algorithm in known):
        yield MISUSE_NOTE
    if any(least_key_bits(algorithm) < algorithm.key_bits for algorithm in known):
        yield "A key that is given as a sum is several keys, such as a cipher's and a MAC's."


def fields(entry: Entry) -> dict[str, int | bool | None]:
    """For programs."""
    return {key: getattr(entry.algorithm, key, None) for key in Algorithm.model_fields}
