"""Manifests, known-answer files, models and studies: all that a user writes."""
