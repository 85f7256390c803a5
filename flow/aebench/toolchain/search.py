"""Whether tools come from PATH, and what they say of themselves."""

import os
import subprocess

from aebench.errors import RequestError


def uses_path() -> bool:
    choice = os.environ.get("AEBENCH_TOOLS") or "pinned"
    if choice not in ("pinned", "path"):
        raise RequestError(f"AEBENCH_TOOLS is `{choice}`; it must be `pinned` or `path`.")
    return choice == "path"


def first_line(*command: str) -> str:
    try:
        result = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=60,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return ""
    return result.stdout.strip().partition("\n")[0]
