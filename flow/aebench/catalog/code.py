"""The models and plans that manifests name."""

import importlib
import runpy
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import aebench_designs
from aebench.errors import RequestError
from aebench.schema import Inert, Value

_import_path = threading.Lock()


class Code(Value):
    """A Python object: in an importable module, or in the file `module` of `folder`."""

    module: str
    attribute: str
    folder: Inert[Path | None] = None

    @property
    def is_built_in(self) -> bool:
        return self.folder is None and self.module.partition(".")[0] == aebench_designs.__name__


def load_object(code: Code) -> object:
    try:
        if code.folder is None:
            names = vars(importlib.import_module(code.module))
        else:
            with _importing_from(code.folder):
                names = runpy.run_path(str(code.folder / code.module), run_name="aebench_user_code")
    except (Exception, SystemExit) as error:  # The user's code may raise anything.
        raise RequestError(f"cannot load {code.module}: {type(error).__name__}: {error}") from None
    if code.attribute not in names:
        raise RequestError(f"{code.module} has no object named {code.attribute}.")
    return names[code.attribute]


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Leaves no `__pycache__` in the user's folder, and none of its modules loaded."""
    with _import_path:
        loaded, unwritten = set(sys.modules), sys.dont_write_bytecode
        sys.path.insert(0, str(folder))
        sys.dont_write_bytecode = True
        importlib.invalidate_caches()
        try:
            yield
        finally:
            sys.path.remove(str(folder))
            sys.dont_write_bytecode = unwritten
            # Another design may have neighbours of the same names.
            beside = {path.name.partition(".")[0] for path in folder.iterdir()}
            for name in sys.modules.keys() - loaded:
                if name.partition(".")[0] in beside:
                    del sys.modules[name]
