"""A paper's own figures: configs/published/NAME.toml."""

import math
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from aebench.record import Stage
from aebench_analysis import quantities as q
from aebench_analysis.quantities import QUANTITIES, Quantity


class PublishedTable(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    title: str
    clock_mhz: float | None = None
    columns: tuple[str, ...]
    rows: dict[str, tuple[float, ...]]  # By our design's name; nan where the paper has none.
    quoted: dict[str, str] = Field(default_factory=dict)  # Other authors' cores, described.

    @model_validator(mode="after")
    def _whole_rows(self) -> Self:
        for design, row in self.rows.items():
            if len(row) != len(self.columns) or any(value <= 0 for value in row):
                raise ValueError(f"the row {design} needs {len(self.columns)} positive figures")
        return self

    def cell(self, design: str, column: str) -> float | None:
        value = dict(zip(self.columns, self.rows.get(design, ()), strict=False)).get(column)
        return None if value is None or math.isnan(value) else value


class Published(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    source: str
    platform: str
    differences: str = ""  # Why its figures are not like ours.
    tech: str | None = None  # Where its figures can stand beside ours.
    stage: Stage = "synth"
    power_clock_stated: bool = True
    area_units: dict[str, str] = Field(default_factory=dict)  # Columns that stand for area.
    tables: tuple[PublishedTable, ...] = ()

    @model_validator(mode="after")
    def _known_columns(self) -> Self:
        columns = {column for table in self.tables for column in table.columns}
        if unknown := columns - QUANTITIES.keys() - self.area_units.keys():
            raise ValueError(f"the column {min(unknown)} is no quantity, and not in area_units")
        return self

    @property
    def credit(self) -> str:
        origin = f"Published figures ({self.platform}) are from {self.source}."
        return f"{origin} {self.differences}".strip()

    def figure(
        self, design: str, quantity: Quantity, clock_mhz: float | None, area: str = q.AREA.key
    ) -> float | None:
        """The figure of the paper's own core, as printed or as follows from what is printed."""

        def printed(column: str) -> float | None:
            tables = (t for t in self.tables if t.clock_mhz == clock_mhz and design not in t.quoted)
            return next(filter(None, (table.cell(design, column) for table in tables)), None)

        def quotient(above: float | None, below: float | None) -> float | None:
            return above / below if above and below else None

        throughput = printed(q.THROUGHPUT.key if clock_mhz else q.THROUGHPUT_AT_FMAX.key)
        derived = {
            q.AREA: printed(area),
            q.LUTS: printed(area) if self.area_units else None,
            q.PERIOD: quotient(1000, printed(q.FMAX.key)),
            q.THROUGHPUT: throughput,
            q.THROUGHPUT_PER_AREA: quotient(throughput, printed(area)),
            q.THROUGHPUT_PER_LUT: quotient(throughput, printed(area)) if self.area_units else None,
            # Only ranks are taken of these, and the unknown clock may be a common one.
            q.POWER_10MHZ: None if self.power_clock_stated else printed(q.POWER.key),
        }
        return printed(quantity.key) or derived.get(quantity)

    def ratios(
        self, base: str, variant: str, quantity: Quantity, clock_mhz: float | None
    ) -> dict[str, float]:
        """Variant over base under a heading, once for each of the paper's measures of area."""
        if quantity.power_exponent and not self.power_clock_stated:
            return {}
        areas = {"Published": q.AREA.key}
        on_area = q.AREA, q.THROUGHPUT_PER_AREA, q.LUTS, q.THROUGHPUT_PER_LUT
        if self.area_units and quantity in on_area:
            areas = {f"Published, by {unit}": key for key, unit in self.area_units.items()}
        found = {}
        for heading, area in areas.items():
            old, new = (self.figure(d, quantity, clock_mhz, area) for d in (base, variant))
            if old and new:
                found[heading] = new / old
        return found
