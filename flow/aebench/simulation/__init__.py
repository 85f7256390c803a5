"""Verilator builds, interface drivers, workloads and switching activity."""
