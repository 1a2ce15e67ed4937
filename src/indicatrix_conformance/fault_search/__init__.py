"""Searches for faults that the fixtures would miss, by mutation testing and by fuzzing."""
