"""Declares what is checked: each measure's cases, the references, and their known divergences.

Every module here may list REFERENCES, ENTRIES and DIVERGENCES, which `load_inventory` gathers.
"""
