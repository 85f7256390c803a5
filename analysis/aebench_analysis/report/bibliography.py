"""BibTeX entries for aebench, and for each core that names its source."""

import hashlib
import re
from collections.abc import Iterable

from aebench_analysis.entries import Entry
from aebench_analysis.report.latex import latex_text
from aebench_analysis.report.section import slug

BIBLIOGRAPHY = "references.bib"
OUR_KEY = "aebench"
# For a paper without the package url.
_PREAMBLE = r'@preamble{"\providecommand{\url}[1]{\texttt{\detokenize{#1}}}"}' + "\n"


def _misc(key: str, /, **fields: str) -> str:
    lines = "".join(f"  {name} = {{{text}}},\n" for name, text in fields.items() if text)
    return f"@misc{{{key},\n{lines}}}\n"


OURS = _misc(
    OUR_KEY,
    author="{The aebench project}",
    title="{aebench: ASIC benchmarks for authenticated-encryption hardware, on open tools}",
    howpublished="Software",
)


def citation_key(entry: Entry) -> str:
    """The same in every report. The hash parts like names, and two versions of one core."""
    if not (source := entry.source):
        return ""
    identity = repr((entry.design, source.authors, source.address, source.commit))
    return slug(entry.design)[:40] + ":" + hashlib.sha256(identity.encode()).hexdigest()[:6]


def bibtex(entry: Entry) -> str:
    """Empty without a source. A record does not tell the year."""
    if not (source := entry.source):
        return ""
    return _misc(
        citation_key(entry),
        author=" and ".join(map(_author, source.authors)),
        key="" if source.authors else latex_text(entry.design),  # To sort by.
        title=f"{{{latex_text(entry.design)}}}",
        howpublished=_address(source.address) if source.address else "",
        note="RTL" + f", commit {latex_text(source.commit or '')[:12]}" * bool(source.commit),
    )


def bibliography(entries: Iterable[Entry]) -> str:
    cited = {citation_key(entry): entry for entry in entries if entry.source}
    return "\n".join([_PREAMBLE, OURS, *(bibtex(cited[key]) for key in sorted(cited))])


def _address(address: str) -> str:
    if re.fullmatch(r"[\w./:@~+-]+", address, re.ASCII):
        return rf"\url{{{address}}}"
    return rf"\texttt{{{latex_text(address)}}}"


def _author(name: str) -> str:
    """BibTeX would take a name apart at a comma or an `and`."""
    whole = re.search(r"[,(]|\band\b", name, re.IGNORECASE)
    return f"{{{latex_text(name)}}}" if whole else latex_text(name)
