"""Graphs, shapes and persistence of point sets."""
