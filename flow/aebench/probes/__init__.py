"""Probes check or measure an implementation. registry.py lists them."""
