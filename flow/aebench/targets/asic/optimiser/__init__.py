"""Sizing, buffering and local remapping for area × period. cpp/passes.h describes the method."""
