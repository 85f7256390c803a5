"""Checks out an outside core's repository, at the commit that its manifest names."""

import re
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from aebench.catalog.origin.claim import Claim
from aebench.catalog.origin.git import GitError, full_hash, git
from aebench.errors import RequestError
from aebench.schema import place_of

# Git's own transports. Any other would start a helper program that the address names.
_REMOTE = "https:http:git:ssh"
_ANY = f"{_REMOTE}:file"


def missing_checkout(claim: Claim, manifest: Path) -> Path | None:
    """The folder that `fetch` would fill."""
    folder = claim.checkout(manifest)
    if folder and (not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))):
        return folder
    return None


def refuse_unfetched(claim: Claim, manifest: Path, names: Iterable[str]) -> None:
    """Says how to get the files `names`, if one is missing and fetching may bring it."""
    absent = next((name for name in names if not (manifest.parent / name).exists()), None)
    folder = missing_checkout(claim, manifest)
    if not (absent and folder and claim.address and claim.commit):
        return
    advice = f"Add --fetch to check out {claim.address} at {claim.commit[:12]} in {folder}."
    if not (manifest.parent / absent).resolve().is_relative_to(folder.resolve()):
        advice += " This file lies elsewhere; if it is of that repository, set source.folder."
    raise RequestError(f"{place_of(manifest, 'sources', absent)}: {absent} is missing.\n{advice}")


def fetch(claim: Claim, manifest: Path, say: Callable[[str], object]) -> None:
    """Leaves a whole checkout or none, and touches no folder that holds anything."""
    if not (claim.address and (folder := missing_checkout(claim, manifest))):
        return
    place = place_of(manifest, "address")
    if not claim.commit:
        raise RequestError(f"{place}: --fetch needs source.commit, the hash of a commit.")
    say(f"Fetching {claim.address} at {claim.commit[:12]} into {folder}")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".fetching-") as aside:
        draft = Path(aside, "checkout").absolute()
        try:
            _check_out(claim.address, claim.commit, manifest.parent, draft)
        except GitError as error:
            raise RequestError(f"{place}: cannot fetch {claim.address}\n{error}") from None
        try:
            draft.rename(folder)
        except OSError:
            if missing_checkout(claim, manifest):  # Otherwise another run was quicker.
                raise


def _check_out(address: str, commit: str, start: Path, draft: Path) -> None:
    git(start, "clone", "--quiet", "--no-checkout", "--", address, str(draft), protocols=_ANY)
    if not full_hash(draft, commit) and len(commit) in (40, 64):
        # A clone lacks the commits that are on no branch, such as those of a pull request.
        git(draft, "fetch", "--quiet", "origin", commit, protocols=_ANY)
    if not (found := full_hash(draft, commit)):
        raise GitError(f"it has no commit {commit}")
    git(draft, "checkout", "--quiet", "--detach", found)
    # A remote repository must not have this machine's own repositories copied into it.
    local = address.startswith("file://") or not re.match(r"[^/]*:", address)
    update = "submodule", "--quiet", "update", "--init", "--recursive", "--checkout"
    git(draft, *update, protocols=_ANY if local else _REMOTE)
