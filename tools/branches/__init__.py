"""Measures which branches of the numerical code a run reaches, in Python and in compiled kernels alike."""
