"""The manifest's table `source`."""

import re
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, StrictBool, model_validator

from aebench.schema import Value, matching


def _address(text: str) -> str:
    if not text.strip() or text.startswith("-") or not text.isprintable():
        raise ValueError(f"{text!r} is not the address of a repository")
    if re.match(r"https?://[^/]*@|\w+://[^/]*:[^/]*@", text, re.IGNORECASE):
        raise ValueError(
            "it holds a user or a password, which every record would repeat. "
            "Leave those to git's credential helper"
        )
    return text


Line = Annotated[str, matching(r"[^\x00-\x1f\x7f]+", "one line of text")]
Commit = Annotated[
    str,
    matching(r"[0-9a-fA-F]{7,64}", "a commit's hash; a branch or a tag could move"),
    AfterValidator(str.lower),
]


class Claim(Value):
    authors: Annotated[
        tuple[Line, ...],
        BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
    ] = ()
    address: Annotated[str, AfterValidator(_address)] | None = None
    commit: Commit | None = None
    patched: StrictBool = False
    folder: Line | None = None

    @model_validator(mode="before")
    @classmethod
    def _credit_alone(cls, given: Any) -> Any:
        if isinstance(given, list):
            raise ValueError("it credits a core's authors. The RTL's files go under `sources`")
        return {"authors": given} if isinstance(given, str) else given

    @model_validator(mode="after")
    def _names_something(self) -> Self:
        if not (self.authors or self.address):
            raise ValueError("it needs authors or an address")
        return self

    def checkout(self, manifest: Path) -> Path | None:
        """Where the repository belongs. By default the folder is named as `git clone` names it."""
        name = re.split(r"[/:\\]", re.sub(r"/*(\.git)?/*$", "", self.address or ""))[-1]
        folder = self.folder or (name if name.strip(".") else "")
        return manifest.parent / folder.replace("\\", "/") if folder else None
