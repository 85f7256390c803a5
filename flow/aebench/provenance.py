"""What went into a job's figures, as fingerprints and versions."""

import os
from collections.abc import Mapping
from importlib import metadata
from typing import Any

from aebench.catalog.design import BUILT_IN, Design
from aebench.engine.fingerprint import data_fingerprint, fingerprint
from aebench.engine.parallel import THREADS
from aebench.job import Job
from aebench.pipeline import measure
from aebench.probes.base import Probe
from aebench.probes.registry import probes_for
from aebench.record import Provenance, Stage
from aebench.simulation.suite import built_in_model_sha256, tests_of
from aebench.simulation.verilator import TOOLS
from aebench.targets.base import Target
from aebench.toolchain.on_demand import ZIG
from aebench.toolchain.tools import Toolchain, identity


def design_fingerprints(design: Design) -> dict[str, str | None]:
    """By their keys in the record, as those of the next function."""
    return {
        "rtl_sha256": data_fingerprint(design.rtl),
        "tests_sha256": data_fingerprint(tests_of(design)),
        "model_sha256": built_in_model_sha256(design),
    }


def flow_fingerprints(target: Target[Any], stage: Stage) -> dict[str, str | None]:
    """The later stages have one of their own, so that work on them leaves `synth` current."""
    synth = target.flow("synth")
    return {
        "settings_sha256": data_fingerprint(synth),
        "flow_sha256": fingerprint(measure, Design, type(synth)),
        "layout_sha256": None if stage == "synth" else fingerprint(target.flow(stage)),
    }


def probe_sha256(probe: Probe[Any]) -> str:
    return fingerprint(type(probe))


def tools_sha256(source: str, versions: Mapping[str, str]) -> str:
    return fingerprint(identity(source, versions))


def job_tools(job: Job, target: Target[Any], tools: Toolchain) -> Toolchain:
    """Those that the job may use. Raises if one is missing."""
    front_end = ["yosys", *TOOLS, *(["ghdl"] if job.design.rtl.has_vhdl else [])]
    front_end += [ZIG] if job.design.rtl.firmware else []
    probing = (tool for probe in probes_for(job) for tool in probe.tools)
    return tools.only(*front_end, *target.tools(job.stage), *probing)


def provenance(job: Job, target: Target[Any], tools: Toolchain) -> Provenance:
    """All that is known before the job runs. `with_model` completes it."""
    versions = job_tools(job, target, tools).versions
    fingerprints = {
        **design_fingerprints(job.design),
        **flow_fingerprints(target, job.stage),
        "pdk_sha256": target.library_sha256(job.stage),
        "tools_sha256": tools_sha256(tools.source, versions),
        "probes": {probe.name: probe_sha256(probe) for probe in probes_for(job)},
    }
    seeded = ["simulation", "synthesis", *([] if job.stage == "synth" else ["placement"])]
    return Provenance.model_validate(
        fingerprints
        | {
            "job_sha256": data_fingerprint(fingerprints, job.clock_mhz, job.seed),
            "aebench": metadata.version("aebench"),
            "tools_from": tools.source,
            "tools": versions,
            "container_image": os.environ.get("AEBENCH_CONTAINER_IMAGE") or None,
            "threads": THREADS,
            "seeds": dict.fromkeys(seeded, job.seed),
            "steps": (),
        }
    )


def with_model(known: Provenance, model_sha256: str | None) -> Provenance:
    model_sha256 = known.model_sha256 or model_sha256
    job_sha256 = data_fingerprint(known.job_sha256, model_sha256)
    return known.model_copy(update={"model_sha256": model_sha256, "job_sha256": job_sha256})


def installation(job: Job, target: Target[Any], tools: Toolchain) -> dict[str, str]:
    """All that two machines must share to give the same figures for `job`, by its name in words."""
    known = provenance(job, target, tools)
    flow = known.flow_sha256, known.layout_sha256, known.probes, known.tools_sha256
    return {
        "aebench": known.aebench,
        "aebench's flow": data_fingerprint(flow)[:12],
        "aebench's settings": known.settings_sha256[:12],
        "aebench's models": fingerprint(sorted(BUILT_IN.rglob("*.py")))[:12],
        "the PDK": known.pdk_sha256[:12],
        "the source of the tools": known.tools_from,
        **known.tools,
    }
