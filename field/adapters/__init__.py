"""Adapters for the implementations that are not references. Each calls an installed copy for its score."""
