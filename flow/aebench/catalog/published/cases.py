"""The cases of a published file, and the choice of those that fit a core."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import gcd
from pathlib import Path

from aebench.catalog.manifest import Interface
from aebench.catalog.vectors import KnownAnswers, Sizes, Vector
from aebench.errors import RequestError

_LARGEST_BLOCK_BYTES = 16  # Of the ciphers that these formats serve.


@dataclass(frozen=True)
class Message:
    count: str
    line: int
    key: bytes
    nonce: bytes
    ad: bytes
    plaintext: bytes | None  # None for a forgery.
    sealed: bytes  # The ciphertext with its tag.
    tag_bytes: int
    nonce_mask: bytes = b""  # The second key of NIST SP 800-232.


@dataclass(frozen=True)
class Blocks:
    """One block or several, in ECB mode."""

    count: str
    line: int
    key: bytes
    plaintext: bytes
    ciphertext: bytes


@dataclass(frozen=True)
class Unplayable:
    reason: str  # It follows a number of vectors.


Case = Message | Blocks | Unplayable

PARTIAL_BYTES = Unplayable("with lengths that are not whole bytes")
MONTE_CARLO = Unplayable("of a Monte Carlo test, which gives only every thousandth block")
OTHER_MODE = Unplayable("for neither authenticated encryption nor ECB")


def fitting(
    path: Path, cases: Sequence[Case], interface: Interface, core: Sizes | None
) -> KnownAnswers:
    """If the `core`'s sizes are not known, the likeliest of the file's, with the rest as rivals."""
    if not cases:
        raise RequestError(f"{path} holds no vectors.")
    lengths = (len(case.plaintext) for case in cases if isinstance(case, Blocks))
    block_bytes = gcd(_LARGEST_BLOCK_BYTES, *lengths)
    groups: dict[Sizes, list[Vector]] = defaultdict(list)
    unplayable: Counter[str] = Counter()
    for case in cases:
        if isinstance(case, Unplayable):
            unplayable[case.reason] += 1
        else:
            sizes, vector = _vector(case, block_bytes, core)
            groups[sizes].append(vector)

    def others(taken: Sizes | None) -> str:
        rest = [sizes for sizes in groups if sizes != taken]
        counts = [f"{_number(count)} {reason}" for reason, count in unplayable.items()]
        if rest:
            total = sum(len(groups[sizes]) for sizes in rest)
            counts.insert(0, f"{_number(total)} with {Sizes.describe(rest)}")
        return "; ".join(counts)

    def answers(sizes: Sizes) -> KnownAnswers:
        vectors = groups[sizes]
        forged = sum(not vector.authentic for vector in vectors)
        note = f"{path.name}: {len(vectors):,} of {_number(len(cases))} run, with {sizes}."
        note += f" The core must reject {forged:,} of them." * bool(forged)
        note += f" Not run: {others(sizes)}." * (len(vectors) < len(cases))
        return KnownAnswers(
            file=path.name,
            vectors=tuple(vectors),
            block_bits=8 * sizes.block_bytes or None,
            notes=(note,),
        )

    if core in groups:
        return answers(core)
    usable = [
        sizes
        for sizes, vectors in groups.items()
        if bool(sizes.block_bytes) == (interface == "cipher") and any(v.authentic for v in vectors)
    ]
    if core or not usable:
        wanted = "a bare cipher's blocks" if interface == "cipher" else "authenticated messages"
        raise RequestError(
            f"{path}: no vector fits the core.\n"
            f"The file has {others(None)}.\n"
            + (f"The core has {core}." if core else f"The core needs valid vectors of {wanted}.")
        )
    usable.sort(key=lambda sizes: (-sizes.tag_bytes, -len(groups[sizes])))
    likeliest, *rivals = map(answers, usable)
    return likeliest.model_copy(update={"rivals": tuple(rivals)})


def _number(vectors: int) -> str:
    return f"{vectors:,} vector{'s' * (vectors != 1)}"


def _vector(case: Message | Blocks, block_bytes: int, core: Sizes | None) -> tuple[Sizes, Vector]:
    if isinstance(case, Blocks):
        fields = {"Key": case.key, "In": case.plaintext, "Out": case.ciphertext}
        sizes = Sizes(len(case.key), block_bytes=block_bytes)
        return sizes, Vector(count=case.count, line=case.line, fields=fields)
    if case.nonce_mask:
        case = _unmasked(case, core)
    fields = {"Key": case.key, "Nonce": case.nonce, "PT": case.plaintext or b""}
    fields |= {"AD": case.ad, "CT": case.sealed}
    vector = Vector(
        count=case.count, line=case.line, fields=fields, authentic=case.plaintext is not None
    )
    return Sizes(len(case.key), len(case.nonce), case.tag_bytes), vector


def _unmasked(case: Message, core: Sizes | None) -> Message:
    """A core with nonce masking takes both keys as one. For any other, the host masks the nonce."""
    if core and core.key_bytes == len(case.key) + len(case.nonce_mask):
        return replace(case, key=case.key + case.nonce_mask)
    masked = int.from_bytes(case.nonce) ^ int.from_bytes(case.nonce_mask)
    return replace(case, nonce=masked.to_bytes(len(case.nonce)))


def checked(path: Path, case: Message | Blocks) -> Case:
    """Refuses a case that contradicts itself, so that no core is blamed for it."""
    fault = None
    if isinstance(case, Blocks):
        if not 0 < len(case.plaintext) == len(case.ciphertext):
            fault = "needs a plaintext and a ciphertext of one length"
    elif not 0 <= case.tag_bytes <= len(case.sealed):
        fault = "has a ciphertext that is too short to hold its tag"
    elif case.plaintext is not None and len(case.plaintext) + case.tag_bytes != len(case.sealed):
        fault = (
            f"has {len(case.plaintext)} bytes of plaintext and a tag of {case.tag_bytes}, "
            f"but {len(case.sealed)} of ciphertext and tag"
        )
    elif len(case.nonce_mask) not in (0, len(case.nonce)):
        fault = "has a second key of another length than its nonce"
    if fault:
        raise RequestError(f"{path}:{case.line}: vector {case.count} {fault}.")
    return case
