"""Exact neighbours and ranks in one space: by k-d tree, by a filtered matrix product, or by a scan."""
