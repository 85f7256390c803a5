"""Targets turn verified RTL into an implementation. registry.py lists them."""
