"""The one pass over all pairs of points."""
