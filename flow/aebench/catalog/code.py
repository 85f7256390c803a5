"""Imports the models and plans that manifests name."""

import importlib
import importlib.util
import runpy
import sys
import tempfile
import threading
from pathlib import Path

from aebench.catalog.design import Code
from aebench.errors import RequestError
from aebench.files import hash_text, hash_tree

_import_path = threading.Lock()


def load_object(code: Code) -> object:
    try:
        names = _run_file(code) if code.files else vars(importlib.import_module(code.module))
    except (Exception, SystemExit) as error:  # The user's code may raise anything.
        raise RequestError(f"cannot load {code.module}: {type(error).__name__}: {error}") from None
    if code.attribute not in names:
        raise RequestError(f"{code.module} has no object named {code.attribute}.")
    return names[code.attribute]


def code_digest(code: Code | None) -> str:
    """A hash that changes with any Python file of the package or folder that holds `code`."""
    if code is None:
        return ""
    package = None if code.files else importlib.util.find_spec(code.module.partition(".")[0])
    roots = (package.submodule_search_locations or [package.origin or ""]) if package else []
    trees = [hash_tree(Path(root), "*.py") for root in roots if root]
    return hash_text(code.model_dump_json() + "".join(trees))


def _run_file(code: Code) -> dict[str, object]:
    with _import_path, tempfile.TemporaryDirectory() as folder:
        for file in code.files:
            Path(folder, file.name).write_text(file.text, encoding="utf-8")
        sys.path.insert(0, folder)
        try:
            return runpy.run_path(str(Path(folder, code.module)), run_name="aebench_user_model")
        finally:
            sys.path.remove(folder)
            # Another design may have neighbours of the same names.
            for name, module in list(sys.modules.items()):
                if str(getattr(module, "__file__", "")).startswith(folder):
                    del sys.modules[name]
