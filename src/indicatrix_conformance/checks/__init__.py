"""Judges those answers: comparisons with references, behaviour checks and tiers, gathered into a report."""
