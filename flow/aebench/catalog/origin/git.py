"""Starts git."""

import os
import subprocess
from pathlib import Path

# Set inside a git hook. They would point every command at the hook's repository.
_OF_A_REPOSITORY = {
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_OBJECT_DIRECTORY",
}


class GitError(Exception):
    """In git's own words."""


def git(folder: Path, *arguments: str, protocols: str = "") -> str:
    """What git prints. It can reach another repository only by one of the `protocols`."""
    env = {name: value for name, value in os.environ.items() if name not in _OF_A_REPOSITORY}
    env |= {"GIT_ALLOW_PROTOCOL": protocols, "GIT_TERMINAL_PROMPT": "0"}
    try:
        ended = subprocess.run(
            ["git", "-C", folder, *arguments],
            env=env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
    except FileNotFoundError:
        raise GitError("git is not installed") from None
    if ended.returncode:
        raise GitError(ended.stderr.decode(errors="replace").strip())
    return os.fsdecode(ended.stdout).removesuffix("\n")


def full_hash(repository: Path, commit: str) -> str | None:
    """None if the repository lacks the commit. A branch that is named like it does not count."""
    try:
        found = git(repository, "rev-parse", "--verify", "--quiet", f"{commit}^{{commit}}")
    except GitError:
        return None
    return found if found.startswith(commit) else None
