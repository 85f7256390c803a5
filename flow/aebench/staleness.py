"""Whether a built-in design's record is still what this installation would give."""

from functools import cache

from aebench.catalog.design import built_in, load_design
from aebench.catalog.named import configs_in
from aebench.probes.registry import PROBES
from aebench.provenance import design_fingerprints, flow_fingerprints, probe_sha256, tools_sha256
from aebench.record import Record, Stage
from aebench.targets.registry import load_technology, target_for
from aebench.toolchain.tools import pinned_versions

_REASONS = {
    "rtl_sha256": "RTL",
    "tests_sha256": "known answers or workloads",
    "model_sha256": "model or plan",
    "settings_sha256": "settings",
    "flow_sha256": "flow",
    "layout_sha256": "layout",
}
_OF_DESIGN = "rtl_sha256", "tests_sha256", "model_sha256"
_built_in = cache(built_in)


def stale_reasons(record: Record) -> tuple[str, ...]:
    """What has changed since it was made. A probe that has been added since is no change.

    Needs no tool or PDK. Nothing is known about a design or technology that is not built in.
    """
    known = record.built_in is not False and record.design in _built_in()
    return published_reasons(record) if known else ()


def published_reasons(record: Record) -> tuple[str, ...]:
    """Likewise, but an outside core is judged too, by all except its own files."""
    if record.tech not in configs_in("technologies"):
        return ()
    then = record.provenance
    if then.probes is None:
        return ("record schema",)  # Schema 1 has hashes of another kind.
    ours = record.built_in is not False and record.design in _built_in()
    design = _design(record.design) if ours else {key: getattr(then, key) for key in _OF_DESIGN}
    now = design | _flow(record.tech, record.stage)
    reasons = [reason for key, reason in _REASONS.items() if getattr(then, key) != now.get(key)]
    probes = _probes()
    reasons += [f"{name} probe" for name, made in then.probes.items() if made != probes.get(name)]
    if then.tools_from == "pinned":
        versions = {tool: pinned_versions().get(tool, was) for tool, was in then.tools.items()}
        reasons += ["tools"] * (then.tools_sha256 != tools_sha256("pinned", versions))
    return tuple(reasons)


@cache
def _probes() -> dict[str, str]:
    return {probe.name: probe_sha256(probe) for probe in PROBES}


@cache
def _design(name: str) -> dict[str, str | None]:
    return design_fingerprints(load_design(name))


@cache
def _flow(tech: str, stage: Stage) -> dict[str, str | None]:
    target = target_for(load_technology(str(configs_in("technologies")[tech])))
    return flow_fingerprints(target, stage) if stage in target.stages else {}
