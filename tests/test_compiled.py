"""Compiled code is kept, even when it cannot be kept beside the source."""

import os
import subprocess
import sys

import pytest

MODULE = """
from indicatrix.compiled import kernel

def double(x):
    return 2 * x

double.__module__ = "indicatrix.example"
print(kernel(double)(21))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the user's cache folder is named as on Linux")
@pytest.mark.parametrize("cache_is_writable", [True, False])
def test_a_read_only_install_compiles_once_and_says_so(tmp_path, cache_is_writable):
    source = tmp_path / "example.py"
    source.write_text(f"import sys; sys.modules['indicatrix.example'] = sys.modules[__name__]\n{MODULE}")
    # A file where a folder should go stops even root from writing there.
    (tmp_path / "__pycache__").touch()
    if not cache_is_writable:
        (tmp_path / "cache").touch()
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    environment["XDG_CACHE_HOME"] = str(tmp_path / "cache")
    first, second = (
        subprocess.run([sys.executable, source], env=environment, capture_output=True, text=True, check=True)
        for _ in range(2)
    )
    assert first.stdout == second.stdout == "42\n"
    assert "Compiling" in first.stderr
    assert ("Compiling" in second.stderr) != cache_is_writable
