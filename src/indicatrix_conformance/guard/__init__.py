"""Detects change over time: a run that is worse than its baseline, or a reference whose answers moved."""
