"""How functions become machine code, and the compiled routines that know nothing of points or measures."""
