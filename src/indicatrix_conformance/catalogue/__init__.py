"""Declares what is checked: each measure's cases, the references, and their known divergences.

Every module here may list REFERENCES, ENTRIES and DIVERGENCES, which `load_inventory` gathers, and
FURTHER_WITNESSES: pairs of a measure's name and a witness to add to its entry.
"""
