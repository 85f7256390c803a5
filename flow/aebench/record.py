"""The result record: `<out>/<tech>/<stage>/<design>.json`. docs/records.md describes each field."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from aebench.errors import RequestError
from aebench.files import read_text, write_atomically
from aebench.migrations import migrated

SCHEMA = 2
DEFAULT_SEED = 1
COMPARISON_MHZ = 10.0  # The clock of `power_10mhz_mw`.
GENERIC_TECH = "generic"  # Its library is a model, so its figures are those of no real process.
CLOCK_TREE = "clock tree"  # The row of `metrics.modules` that is no module.

Stage = Literal["synth", "place", "route"]


class RecordError(RequestError):
    """Records cannot be read, or cannot answer what is asked of them."""


class NotARecordError(RecordError):
    """Nothing in a file suggests that it ever was a record."""


class NotJsonError(NotARecordError):
    """The file is not even JSON, so it may be what is left of any file."""


CostUnit = Literal["kGE", "LUTs"]


@dataclass(frozen=True)
class Cost:
    """The size of a core, in its target's own unit."""

    value: float
    unit: CostUnit


class _Section(BaseModel):
    # Keys that a later version added are kept, not refused.
    # A figure that is not a number would pass every comparison.
    model_config = ConfigDict(
        frozen=True, extra="allow", populate_by_name=True, defer_build=True, allow_inf_nan=False
    )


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

    power_mw: float  # The record's `power_zero_delay_mw` times `ratio`.
    ratio: float
    precision: float | None = None  # Half the ratio's 95% interval, as a share of the ratio.
    sample_power_mw: float
    sample_zero_delay_mw: float
    sample_messages: int  # Those that its cycles belong to.
    sample_cycles: int


class PathPoint(_Section):
    pin: str
    cell: str
    arrival_ns: float


class SearchPoint(_Section):
    recipe: str
    area_um2: float
    period_ns: float


class Module(_Section):
    name: str
    area_um2: float
    power_mw: float


class Resources(_Section):
    """Of an FPGA."""

    luts: int
    flip_flops: int
    latches: int
    block_rams: int


class Metrics(_Section):
    """A figure that the target's tools cannot give is None."""

    block_bits: int
    cycles_per_block: float
    cycles: Cycles

    area_um2: float | None = None
    area_kge: float | None = None
    cells: int | None = None
    flip_flops: int | None = None
    latches: int | None = None  # With those in clock gates.
    die_area_um2: float | None = None
    utilisation: float | None = None
    modules: tuple[Module, ...] | None = None
    luts: int | None = None
    block_rams: int | None = None
    slices: int | None = None
    # Of a co-design: its accelerator alone, and its firmware on the processor alone.
    accelerator: Resources | None = None
    software_cycles: Cycles | None = None

    fmax_mhz: float | None = None
    clock_mhz: float | None = None
    fmax_register_mhz: float | None = None
    fmax_slow_mhz: float | None = None
    throughput_mbps: float | None = None
    throughput_at_clock_mbps: float | None = None
    throughput_sustained_mbps: float | None = None
    throughput_by_bytes_mbps: dict[int, float] | None = None
    tap_ns_kge: float | None = None
    tap_per_bit_ns_kge: float | None = None

    # `checks.activity` says whether these include glitches.
    power_mw: float | None = None
    power_10mhz_mw: float | None = None
    power: Power | None = None
    power_interval_mw: tuple[float, float] | None = None  # 95%.
    mbps_per_mw: float | None = None
    energy_pj_per_bit: float | None = None
    power_zero_delay_mw: float | None = None
    glitch: Glitch | None = None

    shares: int | None = None
    random_bits_per_bit: float | None = None
    critical_path: tuple[PathPoint, ...] | None = None
    synthesis_points: tuple[SearchPoint, ...] | None = None


class Corner(_Section):
    """As a Liberty file states it. What it leaves out is None."""

    name: str
    voltage_v: float | None
    temperature_c: float | None

    def __str__(self) -> str:
        stated = ((self.voltage_v, "V"), (self.temperature_c, "°C"))
        values = ", ".join(f"{value:g} {unit}" for value, unit in stated if value is not None)
        return f"{self.name} ({values})" if values else self.name


class Checks(_Section):
    """A check that does not apply, or that the record predates, is None."""

    netlist_vectors: int
    netlist_operations: int
    checked_against: Literal["model", "rtl"] = "model"  # Beside the known answers.
    wrapper: str | None = None  # A top module that was simulated, but not counted.
    not_counted: tuple[str, ...] = ()  # What else the core needs: `FIFO`, `random source`.
    waived: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # What the designer should know, though it fails no check.
    equivalence: Literal["proved", "simulated"] | None = None
    activity: Literal["delays", "zero-delay"] | None = None
    annotated_pins: int | None = None
    total_pins: int | None = None
    workload_cycles: int | None = None
    slew_violations: int | None = None
    capacitance_violations: int | None = None
    corners: dict[str, Corner] | None = None  # Those timed. The figures are those of `typical`.
    hold_slack_ns: float | None = None
    hold_slack_by_corner_ns: dict[str, float] | None = None
    drc_errors: int | None = None
    antenna_violations: int | None = None
    lvs: Literal["passed", "not run"] | None = None  # Only schema 1 has `not run`.
    lvs_errors: int | None = None


class Algorithm(_Section):
    key_bits: int
    nonce_bits: int
    tag_bits: int
    misuse_resistant: bool
    # Where the key is several keys, such as a cipher's and a MAC's: the shortest.
    subkey_bits: int | None = Field(default=None, exclude_if=lambda bits: bits is None)


class Origin(_Section):
    """Where an outside core comes from."""

    authors: tuple[str, ...] = ()
    address: str | None = None
    commit: str | None = None
    patched: bool = False
    checked: bool = False  # The RTL's files were compared with the commit's.
    changed: tuple[str, ...] = ()  # Those that differ from it.
    added: tuple[str, ...] = ()  # Those that it lacks, such as a wrapper.

    def __str__(self) -> str:
        commit = f"commit {self.commit[:12]}" if self.commit else ""
        place = " at ".join(filter(None, (self.address, commit)))
        state = "patched" if self.patched else "unpatched" if self.commit else ""
        if self.changed:
            state += f" in {', '.join(self.changed)}"
        if self.added:
            state += f", with {', '.join(self.added)} added"
        if self.commit and not self.checked:
            state += " (as the manifest states; not checked)"
        return "; ".join(filter(None, (", ".join(self.authors), place, state)))


class SweepPoint(_Section):
    """A record's place in a sweep, from 1 for the least area. A trial that failed has none."""

    point: int | None
    points: int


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
    # A record that was migrated from schema 1 has none of the next four.
    tests_sha256: str | None = None  # Of the known answers, the workloads and the framing.
    model_sha256: str | None = None  # Of the model and the plan.
    tools_sha256: str | None = None
    probes: dict[str, str] | None = None  # The fingerprint of each probe that ran.
    job_sha256: str | None = None  # Of all these, and of the request.
    tools_from: str
    tools: dict[str, str]
    container_image: str | None = None
    threads: int
    seeds: dict[str, int]
    steps: tuple[StepUsage, ...]


class Record(_Section):
    version: int = Field(default=SCHEMA, alias="schema")
    design: str
    built_in: bool | None = None  # Schema 1 does not tell.
    source: Origin | None = None
    group: str
    interface: str
    interface_version: int = 1
    algorithm: Algorithm | None = None
    tech: str
    stage: Stage
    requested_clock_mhz: float | None
    seed: int
    sweep: SweepPoint | None = None
    status: Literal["ok", "failed"]
    error: str | None
    metrics: Metrics | None
    checks: Checks | None
    provenance: Provenance

    @property
    def cost(self) -> Cost | None:
        """None for a failed record."""
        m = self.metrics
        if m and m.luts is not None:
            return Cost(m.luts, "LUTs")
        return Cost(m.area_kge, "kGE") if m and m.area_kge is not None else None

    @property
    def with_glitches(self) -> bool:
        """Whether `metrics.power_mw`, and all that follows from it, includes glitches."""
        return self.checks is not None and self.checks.activity == "delays"

    @property
    def waived(self) -> tuple[str, ...]:
        """The tests that the core failed, and whose failure its manifest accepts."""
        return self.checks.waived if self.checks else ()

    @property
    def caveats(self) -> tuple[str, ...]:
        m, checks = self.metrics, self.checks
        return caveats(self.waived, m.shares or 1, checks.not_counted) if m and checks else ()

    def power_factor(self, *, glitch: bool) -> float | None:
        """Power with or without glitches over `metrics.power_mw`, if the record has that kind."""
        m = self.metrics
        if m is None or not m.power_mw:
            return None
        if glitch == self.with_glitches:
            return 1.0
        if glitch:
            return m.glitch.ratio if m.glitch else None
        return m.power_zero_delay_mw / m.power_mw if m.power_zero_delay_mw else None

    def write(self, path: Path | str) -> None:
        write_atomically(Path(path), self.model_dump_json(by_alias=True, indent=1) + "\n")


def caveats(waived: Sequence[str], shares: int, not_counted: Sequence[str]) -> tuple[str, ...]:
    """In a few words each, what must be said wherever a core's figures go."""
    said = {
        f"fails {' + '.join(waived)} (waived)": bool(waived),
        f"{shares} shares": shares > 1,
        "two-pass": "FIFO" in not_counted,
        f"{' and '.join(not_counted)} not counted": bool(not_counted),
    }
    return tuple(words for words, applies in said.items() if applies)


def record_path(
    out: Path | str, tech: str, stage: Stage, design: str, clock_mhz: float | None, seed: int
) -> Path:
    """A run with its own clock or seed gets a suffix, which no design's name can hold."""
    name = design
    if clock_mhz is not None:
        name += f"+{str(float(clock_mhz)).removesuffix('.0')}mhz"
    if seed != DEFAULT_SEED:
        name += f"+seed{seed}"
    return Path(out, tech, stage, f"{name}.json")


def read_record(path: Path | str) -> Record:
    """A record of this schema or, migrated, of an earlier one. The file is not changed."""
    text = read_text(Path(path))
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        if any(f'"{key}"' in text for key in ("schema", "requested_clock_mhz", "provenance")):
            raise RecordError(f"{path} is a damaged record: {error}") from None
        raise NotJsonError(f"{path} is not a record: {error}") from None
    if not _meant_as_record(data):
        raise NotARecordError(f"{path} is not a record.")
    version = data.get("schema", 1)
    if type(version) is not int or version < 1:
        raise RecordError(f"{path} is a damaged record: there is no schema {version!r}.")
    if version > SCHEMA:
        raise RecordError(f"{path} has schema {version}; it needs a newer aebench.")
    try:
        return Record.model_validate(migrated(data))
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"]))
        raise RecordError(f"{path} is a damaged record: {where}: {fault['msg']}.") from None


def _meant_as_record(data: object) -> bool:
    """Other programs' JSON may well have a `schema`, a `design` or a `status`, but not many."""
    if not isinstance(data, dict):
        return False
    shared = len(data.keys() & Record.model_fields.keys() - {"version"})
    return shared > (0 if isinstance(data.get("schema"), int) else 5)
