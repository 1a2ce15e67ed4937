"""Presents a report: in the terminal, as a page with its badge, and for CI systems."""
