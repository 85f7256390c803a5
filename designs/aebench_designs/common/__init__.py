"""Circuits and model helpers that several designs share."""
