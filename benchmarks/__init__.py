"""Times Indicatrix beside its peers. See docs/performance.md."""
