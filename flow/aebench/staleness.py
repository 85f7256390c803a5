"""Whether a built-in design's record is still what this installation would give."""

from functools import cache

from aebench.catalog.design import built_in, load_design
from aebench.catalog.named import configs_in
from aebench.provenance import flow_digest, layout_digest, settings_digest
from aebench.record import Record
from aebench.targets.asic.settings import flow_settings
from aebench.targets.asic.technology import load_technology
from aebench.toolchain.tools import pinned_versions

_built_in = cache(built_in)
_design = cache(load_design)


def stale_reasons(record: Record) -> tuple[str, ...]:
    """What has changed since: RTL, workloads, settings, flow, layout or tools.

    Needs no tool or PDK. Nothing is known about a design or technology that is not built in.
    """
    if record.design not in _built_in() or record.tech not in configs_in("technologies"):
        return ()
    design, then = _design(record.design), record.provenance
    technology, settings = load_technology(record.tech), flow_settings()
    counted = record.metrics.cycles.workloads if record.metrics else design.workloads
    pinned = pinned_versions() if then.tools_from == "pinned" else {}
    changed = {
        "RTL": then.rtl_sha256 != design.rtl.digest(),
        "workloads": {n: (w.messages, w.message_bytes, w.ad_bytes) for n, w in counted.items()}
        != {n: (w.messages, w.message_bytes, w.ad_bytes) for n, w in design.workloads.items()},
        "settings": then.settings_sha256 != settings_digest(technology, settings),
        "flow": then.flow_sha256 != flow_digest(),
        "layout": then.layout_sha256 != layout_digest(technology, settings, record.stage),
        "tools": any(pinned.get(name, version) != version for name, version in then.tools.items()),
    }
    return tuple(reason for reason, differs in changed.items() if differs)
