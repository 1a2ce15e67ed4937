"""What a measure is and what it returns. Nothing here loads Numba or SciPy."""
