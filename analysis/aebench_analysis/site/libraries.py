"""plotly.js and DataTables, from the Python packages that ship them. Neither is imported."""

import re
from importlib import metadata

from aebench_analysis.site.shell import data_file

_LICENCES = "site/licences.txt"
# The bundles keep the notices of their parts in comments of these forms.
_NOTICE = re.compile(r"^/\*[!*].*?\*/$", re.DOTALL | re.MULTILINE)


def library_files() -> dict[str, bytes]:
    plotly = _text("plotly", "plotly.min.js")
    tables = _text("itables", "dt_bundle.js")
    licences = [
        "This site includes two bundles of JavaScript, unchanged.",
        *_licence("site/plotly.min.js", "plotly", "LICENSE.txt", plotly),
        *_licence("site/data/datatables.js", "itables", "LICENSE", tables),
    ]
    return dict(
        [
            ("site/plotly.min.js", plotly.encode()),
            data_file("datatables", tables),  # It is a module, so it has to travel as text.
            (_LICENCES, "\n\n".join(licences).encode()),
        ]
    )


def _licence(path: str, package: str, name: str, bundle: str) -> list[str]:
    heading = f"{path}, from the Python package {package} {metadata.version(package)}"
    return [f"{heading}\n{'=' * len(heading)}", _text(package, name), *_NOTICE.findall(bundle)]


def _text(package: str, name: str) -> str:
    (file,) = (file for file in metadata.files(package) or () if file.name == name)
    return file.read_binary().decode()
