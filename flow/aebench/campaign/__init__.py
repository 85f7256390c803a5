"""Schedules jobs, here or on a cluster, and stores their outcomes."""
