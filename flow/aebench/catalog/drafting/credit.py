"""The manifest's `source`, for a core that was checked out with git."""

import re
from pathlib import Path

from aebench.catalog.drafting.folder import Folder
from aebench.catalog.drafting.gathering import Core
from aebench.catalog.origin.git import GitError, git


def source_key(folder: Folder, core: Core) -> dict[str, object]:
    """Empty for work in progress: a commit that no remote has, or a top that it does not hold."""
    place = core.top.path.resolve()
    try:
        git(place.parent, "cat-file", "-e", f"HEAD:./{place.name}")
        is_published = git(place.parent, "branch", "--remotes", "--contains", "HEAD")
        address = git(place.parent, "config", "--get", "remote.origin.url")
        root = Path(git(place.parent, "rev-parse", "--show-toplevel"))
        commit = git(place.parent, "rev-parse", "HEAD")
    except GitError:
        return {}
    if not is_published:
        return {}
    # Records repeat the address, so it goes without a user or a token.
    address = re.sub(r"(?i)^(https?://)[^/]*@|^(\w+://)[^/]*:[^/]*@", r"\1\2", address)
    authors = {"authors": core.project.authors} if core.project and core.project.authors else {}
    # A manifest inside the checkout follows it, so that work on the core can go on.
    pin = {} if folder.path.is_relative_to(root) else {"commit": commit}
    return authors | {"address": address, **pin, "folder": folder.show(root)}
