"""Timing-driven detailed routing on the track grid. cpp/router.h describes the method."""
