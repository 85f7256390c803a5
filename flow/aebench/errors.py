"""The two ways in which a command fails. Both are shown without a traceback."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NewType

# Words for people, such as a title or a reason. Fingerprints leave them out, as they do whatever
# an error is raised with.
Message = NewType("Message", str)


class AebenchError(Exception):
    """A message for the user, and the files that tell more, by label."""

    exit_status = 1

    def __init__(self, message: str, files: Mapping[str, Path] | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.files = dict(files or {})

    def __str__(self) -> str:
        return self.message


class DesignError(AebenchError):
    """A design failed a check, or a tool failed on it. The message goes into the record."""

    step: str | None = None  # The title of the step that failed.

    def for_record(self) -> str:
        """With the step's title, and with absolute paths in a tool's words cut to their names."""
        text = re.sub(r"(?<![\w.)\]/])(/[\w.+@-]+)+/(?=[\w.+@-])", "", self.message)
        return f"{self.step}: {text}" if self.step else text


class RequestError(AebenchError):
    """The request or the set-up is wrong, so nothing is known about the design."""

    exit_status = 2


def from_os_error(error: OSError) -> RequestError:
    """For a full disk or a folder that cannot be written, for instance."""
    return RequestError(f"{error.filename or 'a file'}: {error.strerror}")
