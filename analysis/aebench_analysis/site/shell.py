"""The page and its data, in forms that a browser also loads from a disk.

A page at a `file:` address may not fetch data or import a module from a file. So data is a
script that hands itself over, and the modules stand in the page's import map.
"""

import base64
import hashlib
import json
from pathlib import Path
from string import Template

PAGE = "index.html"
WEB = Path(__file__).with_name("web")


def data_file(name: str, value: object) -> tuple[str, bytes]:
    """Its path and content. web/data.js loads it."""
    arguments = json.dumps([name, value], separators=(",", ":"))[1:-1]
    return f"site/data/{name}.js", f"aebenchData({arguments});\n".encode()


def shell_files() -> dict[str, bytes]:
    modules = {
        f"site/{path.relative_to(WEB).as_posix()}": _address(path.read_bytes())
        for path in sorted(WEB.rglob("*.js"))
    }
    imports = json.dumps({"imports": modules}, indent=1)
    page = Template((WEB / PAGE).read_text("utf-8")).substitute(
        imports=imports,
        imports_sha256=_base64(hashlib.sha256(imports.encode()).digest()),
        start=_address(b'import "site/main.js";'),
    )
    style = b"\n".join(path.read_bytes() for path in sorted(WEB.rglob("*.css")))
    return {PAGE: page.encode(), "site/style.css": style}


def _address(module: bytes) -> str:
    return f"data:text/javascript;base64,{_base64(module)}"


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
