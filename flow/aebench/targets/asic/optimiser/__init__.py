"""Sizing, buffering and local remapping for area × period. cpp/main.cpp describes the method."""
