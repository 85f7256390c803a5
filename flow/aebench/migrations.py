"""Brings the JSON of a stored record up to the present schema."""

from typing import Any

Json = dict[str, Any]


def migrated(record: Json) -> Json:
    return _from_schema_1(record) if record.get("schema", 1) == 1 else record


def _from_schema_1(record: Json) -> Json:
    """Its power is without glitches, also where `metrics.glitch` holds a second figure."""
    changes: Json = {"schema": 2}
    if isinstance(metrics := record.get("metrics"), dict):
        changes["metrics"] = metrics | {"power_zero_delay_mw": metrics.get("power_mw")}
    if isinstance(checks := record.get("checks"), dict):
        changes["checks"] = checks | {"activity": "zero-delay"}
    return record | changes
