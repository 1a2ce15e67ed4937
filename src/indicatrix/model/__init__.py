"""How a measure is declared and what its formula returns, with labels and errors. No Numba or SciPy loads."""
