"""How far a low-dimensional layout can be trusted."""
