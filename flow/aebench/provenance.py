"""What went into a job's figures, as hashes and versions."""

import os
from functools import cache
from importlib import metadata

from aebench.catalog.code import code_digest
from aebench.catalog.design import BUILT_IN
from aebench.engine.steps import THREADS
from aebench.files import hash_text, hash_tree
from aebench.job import Job
from aebench.locations import PACKAGE
from aebench.record import Provenance, Stage, StepUsage
from aebench.targets.asic.pdk import Pdk
from aebench.targets.asic.settings import FlowSettings
from aebench.targets.asic.technology import Technology
from aebench.toolchain.ghdl import obtain_ghdl
from aebench.toolchain.tools import Toolchain

# The code that can move a figure.
_FLOW = ("rtl", "targets", "probes", "simulation", "toolchain", "pipeline.py")
_LAYOUT = PACKAGE / "targets/asic/layout"


@cache
def flow_digest() -> str:
    return hash_text("".join(hash_tree(PACKAGE / part, without=_LAYOUT) for part in _FLOW))


def settings_digest(technology: Technology, settings: FlowSettings) -> str:
    return hash_text("".join(v.model_dump_json(exclude={"layout"}) for v in (technology, settings)))


def layout_digest(technology: Technology, settings: FlowSettings, stage: Stage) -> str | None:
    """Apart from the other two, so that work on the layout leaves `synth` records current."""
    if stage == "synth":
        return None
    texts = (value.model_dump_json(include={"layout"}) for value in (technology, settings))
    return hash_text(hash_tree(_LAYOUT) + "".join(texts))


def provenance(
    job: Job, tools: Toolchain, pdk: Pdk, steps: tuple[StepUsage, ...] = ()
) -> Provenance:
    names = [*job.tools(), *(["netgen"] if job.stage == "route" else [])]
    code = "".join(map(code_digest, (job.design.model, job.design.plan)))
    request = job.model_dump_json(exclude={"technology", "settings", "limits"})
    seeded = ["simulation", "synthesis", *([] if job.stage == "synth" else ["placement"])]
    vhdl = {"ghdl": obtain_ghdl().version} if job.design.rtl.has_vhdl else {}
    return Provenance(
        aebench=metadata.version("aebench"),
        rtl_sha256=job.design.rtl.digest(),
        settings_sha256=settings_digest(job.technology, job.settings),
        pdk_sha256=pdk.digest(layout=job.stage != "synth"),
        flow_sha256=flow_digest(),
        layout_sha256=layout_digest(job.technology, job.settings, job.stage),
        job_sha256=hash_text(request + code),
        tools_from=tools.source,
        tools={name: tools.versions[name] for name in names if name in tools.versions} | vhdl,
        container_image=os.environ.get("AEBENCH_CONTAINER_IMAGE") or None,
        threads=THREADS,
        seeds=dict.fromkeys(seeded, job.seed),
        steps=steps,
    )


def installation(job: Job, tools: Toolchain, pdk: Pdk) -> dict[str, str]:
    """All that two machines must share to give the same figures for `job`, by its name in words."""
    known = provenance(job, tools, pdk)
    return {
        "aebench": known.aebench,
        "aebench's flow": known.flow_sha256[:12],
        "aebench's layout": hash_tree(_LAYOUT)[:12],
        "aebench's models": hash_tree(BUILT_IN, "*.py")[:12],
        "the PDK": known.pdk_sha256[:12],
        "the source of the tools": known.tools_from,
        **known.tools,
    }
