"""A hash of what decides a result, and of nothing else. The cache and the stale mark share it.

A function or a class counts by its code, with all of our code that it uses (python.py). A value
counts by its data and by the code of its classes (values.py). Sources in other languages count by
their tokens (texts.py).
"""

import json

from aebench.engine.fingerprint.python import Symbol, closure
from aebench.engine.fingerprint.values import essence
from aebench.files import hash_text

__all__ = ["Symbol", "data_fingerprint", "fingerprint"]


def fingerprint(*things: object) -> str:
    code: set[Symbol] = set()
    data = essence(things, code)
    return hash_text(json.dumps([data, sorted(closure(code).items())]))


def data_fingerprint(*values: object) -> str:
    """Without any code, so that it stays the same from one release to the next."""
    return hash_text(json.dumps(essence(values, set())))
