"""The result record: `<out>/<tech>/<stage>/<design>.json`. docs/records.md describes each field."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from aebench.errors import RequestError
from aebench.files import read_text, write_atomically

SCHEMA = 1
DEFAULT_SEED = 1

Stage = Literal["synth", "place", "route"]


class RecordError(RequestError):
    """Records cannot be read, or cannot answer what is asked of them."""


class _Section(BaseModel):
    # Keys that a later version added are kept, not refused.
    model_config = ConfigDict(frozen=True, extra="allow", populate_by_name=True, defer_build=True)


class OperationCycles(_Section):
    direction: Literal["encryption", "decryption"]
    message_bytes: int
    ad_bytes: int
    cycles: int


class WorkloadCycles(_Section):
    messages: int
    message_bytes: int
    ad_bytes: int
    cycles: int


class Cycles(_Section):
    encrypt_per_block: float
    decrypt_per_block: float
    ad_per_block: float | None  # A bare cipher has no AD.
    key_setup: int
    sustained_per_message: float
    operations: tuple[OperationCycles, ...]
    workloads: dict[str, WorkloadCycles] = Field(default_factory=dict)
    reloads_key: bool = False  # Every operation then includes loading the key.
    passes: int = 1  # How many times the host sends a message that is to be encrypted.


class Power(_Section):
    """Milliwatts, split by cause and again by kind of cell."""

    internal_mw: float
    switching_mw: float
    leakage_mw: float
    clock_mw: float
    sequential_mw: float
    combinational_mw: float

    @property
    def dynamic_mw(self) -> float:
        return self.internal_mw + self.switching_mw

    @property
    def total_mw(self) -> float:
        return self.dynamic_mw + self.leakage_mw


class Glitch(_Section):
    """From a simulation with delays of a sample of the workload."""

    power_mw: float  # The record's `power_mw` times `ratio`.
    ratio: float  # Of the sample's two figures.
    sample_power_mw: float
    sample_zero_delay_mw: float
    sample_messages: int
    sample_cycles: int


class PathPoint(_Section):
    pin: str
    cell: str
    arrival_ns: float


class SearchPoint(_Section):
    recipe: str
    area_um2: float
    period_ns: float


class Metrics(_Section):
    area_um2: float
    area_kge: float
    fmax_mhz: float
    clock_mhz: float
    block_bits: int
    cycles_per_block: float
    throughput_mbps: float
    throughput_at_clock_mbps: float
    tap_ns_kge: float
    power_mw: float
    mbps_per_mw: float
    energy_pj_per_bit: float

    tap_per_bit_ns_kge: float
    throughput_sustained_mbps: float
    throughput_by_bytes_mbps: dict[int, float]
    power_10mhz_mw: float
    power: Power
    power_interval_mw: tuple[float, float] | None = None  # 95%, over groups of keys.
    glitch: Glitch | None = None
    cycles: Cycles
    cells: int
    flip_flops: int
    die_area_um2: float | None = None
    utilisation: float | None = None
    fmax_register_mhz: float | None = None
    fmax_slow_mhz: float | None = None
    critical_path: tuple[PathPoint, ...]
    synthesis_points: tuple[SearchPoint, ...]


class Checks(_Section):
    netlist_vectors: int
    netlist_operations: int
    annotated_pins: int
    total_pins: int
    workload_cycles: int
    activity: Literal["zero-delay"] = "zero-delay"
    checked_against: Literal["model", "rtl"] = "model"  # Beside the known answers.
    wrapper: str | None = None  # A top module that was simulated, but not counted.
    hold_slack_ns: float | None = None
    hold_slack_by_corner_ns: dict[str, float] | None = None
    drc_errors: int | None = None
    antenna_violations: int | None = None
    lvs: Literal["passed", "not run"] | None = None
    lvs_errors: int | None = None


class StepUsage(_Section):
    step: str
    seconds: float
    peak_memory_mb: float


class Provenance(_Section):
    aebench: str
    rtl_sha256: str
    settings_sha256: str
    pdk_sha256: str
    flow_sha256: str
    layout_sha256: str | None = None  # Of the code and settings that `synth` does not use.
    job_sha256: str | None = None  # Of the whole request, with model and known answers.
    tools_from: str
    tools: dict[str, str]
    container_image: str | None = None
    threads: int
    seeds: dict[str, int]
    steps: tuple[StepUsage, ...]


class Record(_Section):
    version: int = Field(default=SCHEMA, alias="schema")
    design: str
    group: str
    interface: str
    interface_version: int = 1
    tech: str
    stage: Stage
    requested_clock_mhz: float | None
    seed: int
    status: Literal["ok", "failed"]
    error: str | None
    metrics: Metrics | None
    checks: Checks | None
    provenance: Provenance

    def write(self, path: Path) -> None:
        write_atomically(path, self.model_dump_json(by_alias=True, indent=1) + "\n")


def record_path(
    out: Path, tech: str, stage: Stage, design: str, clock_mhz: float | None, seed: int
) -> Path:
    """A run with its own clock or seed gets a suffix, which no design's name can hold."""
    name = design
    if clock_mhz is not None:
        name += f"+{str(float(clock_mhz)).removesuffix('.0')}mhz"
    if seed != DEFAULT_SEED:
        name += f"+seed{seed}"
    return out / tech / stage / f"{name}.json"


def read_record(path: Path) -> Record:
    try:
        record = Record.model_validate_json(read_text(path))
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"]))
        raise RecordError(
            f"{path} is not a record of schema {SCHEMA}: {where} {fault['msg']}"
        ) from None
    if record.version > SCHEMA:
        raise RecordError(f"{path} has schema {record.version}; it needs a newer aebench.")
    return record
