"""Runs one LibreLane flow in the working folder.

It gets a process of its own because LibreLane takes its tools from the environment, logs to the
terminal, and takes a second to import.
"""

import json
import math
import re
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

from librelane.common import Path as ConfigPath
from librelane.common import tcl
from librelane.config import InvalidConfig
from librelane.flows import FlowError
from librelane.logging import options
from librelane.state import State

from aebench.errors import Message
from aebench.targets.asic.layout.flows import flow_named, settings_of
from aebench.targets.asic.layout.request import REPLY, REQUEST, Reply, Request
from aebench.toolchain.launchers import TCL_CONFIG

_FANOUT_LIMIT = re.compile(rb"\b(?:default_)?max_fanout\s*:[^;\n]*;")


def run(request: Request) -> Reply:
    flow_class = flow_named(request.flow)
    if unknown := request.config.keys() - settings_of():
        return Reply(error=Message(f"no step of the layout takes {', '.join(sorted(unknown))}"))
    known = settings_of(request.flow)
    config = {name: value for name, value in request.config.items() if name in known}
    views = {name: ConfigPath(path) for name, path in request.views.items()}
    try:
        flow = flow_class(
            {"meta": {"version": 2}, **config},
            design_dir=request.folder,
            pdk_root=request.pdk_root,
            pdk=request.pdk,
            scl=request.library,
        )
        libraries = {k: [*map(_without_fanout_limits, v)] for k, v in flow.config["LIB"].items()}
        flow.config = flow.config.copy(LIB=libraries)
        state = flow.start(State(views), tag=request.flow)
    except InvalidConfig as error:
        return Reply(error="; ".join(error.errors))
    except FlowError as error:
        logs = sorted(Path("runs").glob("*/*/**/*.log"))
        return Reply(error=str(error), log=str(logs[-1]) if logs else None)
    numbers = {
        name: float(value)
        for name, value in state.metrics.items()
        if isinstance(value, int | float | Decimal) and math.isfinite(value)
    }
    made = {name: path for name, path in _views(state) if path not in request.views.values()}
    return Reply(views=made, metrics=numbers)


def _without_fanout_limits(liberty: Any) -> Any:
    """No delay depends on them, and OpenROAD would put weak buffers into critical paths."""
    text, count = _FANOUT_LIMIT.subn(b"", Path(liberty).read_bytes())
    if not count:
        return liberty
    copy = Path("runs", Path(liberty).name).absolute()
    copy.parent.mkdir(exist_ok=True)
    copy.write_bytes(text)
    return ConfigPath(str(copy))


def _views(state: Any) -> Iterator[tuple[str, str]]:
    """A view that exists for each corner is named `view:corner`."""
    for name, value in state.items():
        if isinstance(value, dict):
            yield from ((f"{name}:{corner}", str(path)) for corner, path in value.items())
        elif value is not None:
            yield name, str(value)


def _evaluate(variables: Mapping[str, Any], text: str) -> Any:
    """In place of LibreLane's call to tkinter, which a distribution's plain Python lacks."""
    asked = json.dumps([dict(variables), text], default=str)
    answer = subprocess.check_output([TCL_CONFIG, tcl.__file__], input=asked, text=True)
    return json.loads(answer.splitlines()[-1])


if __name__ == "__main__":
    if shutil.which(TCL_CONFIG):  # It is one of the pinned tools.
        tcl.TclUtils._eval_env = staticmethod(_evaluate)
    options.set_show_progress_bar(False)
    options.set_condensed_mode(True)
    reply = run(Request.model_validate_json(Path(REQUEST).read_bytes()))
    Path(REPLY).write_text(reply.model_dump_json())
