"""ASIC benchmarks for authenticated-encryption hardware."""

from aebench.errors import AebenchError
from aebench.record import Record, read_record

__all__ = ["AebenchError", "Record", "read_record"]
