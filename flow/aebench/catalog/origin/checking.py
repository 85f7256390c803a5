"""Compares the files that a design reads with the commit that its manifest names."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from aebench.catalog.origin.claim import Claim
from aebench.catalog.origin.git import GitError, full_hash, git
from aebench.errors import RequestError
from aebench.record import Origin
from aebench.schema import place_of


def checked_origin(claim: Claim, manifest: Path, read: Iterable[Path]) -> Origin:
    """The claim as a record may state it. Without a checkout it stays the manifest's word."""
    stated = Origin.model_validate(claim.model_dump(exclude={"folder"}))
    files = list(dict.fromkeys(file.resolve() for file in read))
    wanted = claim.commit or _published_head(claim.checkout(manifest))
    if not (wanted and (found := _checkout(claim, wanted, manifest, files))):
        return stated
    root, commit = found
    try:
        blobs = dict(_blobs(root, commit))
    except GitError as error:
        raise RequestError(f"cannot read the commit {commit[:12]} in {root}\n{error}") from None

    names, contents = {path.name for path in blobs}, set(blobs.values())
    changed: list[Path] = []
    added: list[Path] = []
    for file in files:
        hashes = _hashes(file, "sha1" if len(commit) == 40 else "sha256")
        if not hashes & ({blobs[file]} if file in blobs else contents):
            # A file elsewhere that has the name of one of the commit's is an edited copy of it.
            (changed if file.name in names else added).append(file)
    head = _head(root) or commit
    has_moved = claim.commit and head != commit and not claim.patched
    if has_moved and (odd := _within(root, [*changed, *added])):
        raise RequestError(
            f"{place_of(manifest, 'commit')}: {root} is at {head[:12]}, and its "
            f"{os.path.relpath(odd[0], root)} is not that of {commit[:12]}.\n"
            "Check out that commit, correct source.commit, or set source.patched = true."
        )
    return stated.model_copy(
        update={
            "commit": commit,
            "checked": True,
            "patched": claim.patched or bool(changed),
            "changed": tuple(file.name for file in changed),
            "added": tuple(file.name for file in added),
        }
    )


def _head(folder: Path | None) -> str | None:
    """The commit that is checked out, if the folder is a repository that git can read."""
    with suppress(GitError):
        if folder and (folder / ".git").exists():
            return git(folder, "rev-parse", "HEAD")
    return None


def _published_head(folder: Path | None) -> str | None:
    """The newest commit up to the head that the origin has. Later ones are the user's patches."""
    if not (folder and (head := _head(folder))):
        return None
    with suppress(GitError):  # A repository that is no clone has only its own commits.
        branches = git(folder, "rev-parse", "--remotes=origin").split()
        return git(folder, "merge-base", head, *branches) if branches else head
    return head


def _within(root: Path, files: Sequence[Path]) -> list[Path]:
    return [file for file in files if file.is_relative_to(root)]


def _checkout(
    claim: Claim, commit: str, manifest: Path, files: Sequence[Path]
) -> tuple[Path, str] | None:
    """The repository that has the commit, and the commit's full hash.

    It is the manifest's folder for it, or else one that the files lie in. Only the former must have
    the commit, since a core may have been copied into a repository of the user's.
    """
    named = claim.checkout(manifest)
    named = named.resolve() if named else None
    places = [*filter(None, [named]), *(folder for file in files for folder in file.parents)]
    for root in (place for place in dict.fromkeys(places) if (place / ".git").exists()):
        if found := full_hash(root, commit):
            return root, found
    if _head(named):
        raise RequestError(
            f"{place_of(manifest, 'commit')}: the checkout {named} has no commit {commit}.\n"
            "Correct source.commit, or move that folder away and add --fetch."
        )
    return None


def _blobs(root: Path, commit: str) -> Iterator[tuple[Path, str]]:
    """Each file of the commit with its hash, and those of the submodules that are checked out."""
    for line in filter(None, git(root, "ls-tree", "-r", "-z", commit).split("\0")):
        facts, _, name = line.partition("\t")
        _, kind, digest = facts.split()
        if kind == "blob":
            yield root / name, digest
        elif (root / name / ".git").exists():
            yield from _blobs(root / name, digest)


def _hashes(file: Path, algorithm: str) -> set[str]:
    """As git hashes a file, with its line ends as they are and as git may have stored them."""
    content = file.read_bytes()
    forms = content, content.replace(b"\r\n", b"\n")
    return {hashlib.new(algorithm, b"blob %d\0%b" % (len(f), f)).hexdigest() for f in forms}
