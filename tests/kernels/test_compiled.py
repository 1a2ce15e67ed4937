"""Compiled code is kept, even when it cannot be kept beside the source, and never outlives its sources."""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import indicatrix
from indicatrix.kernels.cache import imports_of

PACKAGE = Path(indicatrix.__file__).parent

MODULE = """
from indicatrix.kernels.compiled import kernel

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


def run(program, **environment):
    command = [sys.executable, "-B", "-c", program]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


def test_an_edit_recompiles_the_kernels_that_it_can_reach_and_no_others(tmp_path):
    package = shutil.copytree(PACKAGE, tmp_path / "indicatrix", ignore=shutil.ignore_patterns("__pycache__"))
    (package / "factor.py").write_text("FACTOR = 2")
    (package / "step.py").write_text(
        "from indicatrix.kernels.compiled import inlined\n"
        "from indicatrix.factor import FACTOR\n"
        "scaled = inlined(lambda x: FACTOR * x)"
    )
    (package / "example.py").write_text(
        "from indicatrix import step\n"
        "from indicatrix.kernels.compiled import kernel\n"
        "@kernel\n"
        "def answer(x): return step.scaled(x)"
    )

    def answer_after(file, old, new):
        (package / file).write_text((package / file).read_text().replace(old, new))
        program = "from indicatrix.example import answer; print(answer(21))"
        done = run(program, PYTHONPATH=str(tmp_path), NUMBA_CACHE_DIR=str(tmp_path / "cache"))
        return done.stdout.strip(), "Compiling" in done.stderr

    assert answer_after("factor.py", "2", "3") == ("63", True)
    assert answer_after("cli/program.py", "import", "import ") == ("63", False)
    assert answer_after("step.py", "*", "+") == ("24", True)
    assert answer_after("factor.py", "3", "4") == ("25", True)
    assert len(list((tmp_path / "cache").rglob("*.nbc"))) == 1


def test_the_cache_sees_every_import_of_the_modules_that_kernels_can_reach():
    paths = {".".join(p.relative_to(PACKAGE.parent).with_suffix("").parts): p for p in PACKAGE.rglob("*.py")}
    paths = {name.removesuffix(".__init__"): path for name, path in paths.items()}
    waiting = {
        name for name, path in paths.items() if "indicatrix.kernels.compiled" in path.read_text("utf-8")
    }
    checked = set()
    while waiting:
        module, imported = waiting.pop(), set()
        for node in ast.walk(ast.parse(paths[module].read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, module
                names = [f"{node.module}.{alias.name}" for alias in node.names]
                imported |= {name if name in paths else node.module for name in names}
        assert imported & set(paths) <= imports_of(module), module
        checked.add(module)
        waiting |= imports_of(module) - checked
    assert "indicatrix.kernels.simd" in checked
    assert not any(module.startswith("indicatrix.cli") for module in checked)


OTHER_PEOPLES_CODE = """
import logging, numba
from numba.core import event
from numba.experimental import jitclass

def listeners():
    return sum(map(len, event._registered.values()))

before = listeners()
import indicatrix as ix
ix.stress([[0, 1], [2, 5], [3, 3]], [[0], [1], [3]])
assert listeners() == before
logging.getLogger("indicatrix").addFilter(lambda record: 1 / 0)

@jitclass([("x", numba.float64)])
class Box:
    def __init__(self, x):
        self.x = x * x + x - 1

print(Box(2.0).x)
"""


def test_scoring_leaves_other_peoples_numba_code_alone():
    # The second run starts from a warm cache.
    assert [run(OTHER_PEOPLES_CODE).stdout for _ in range(2)] == ["5.0\n"] * 2


def test_without_the_compiler_a_score_names_the_setting():
    program = (
        "import indicatrix as ix; print(ix.stress.__name__); ix.stress([[0], [2], [3]], [[0], [1], [3]])"
    )
    done = run(program, NUMBA_DISABLE_JIT="1")
    assert done.stdout == "stress\n"
    assert "InputError: NUMBA_DISABLE_JIT is set" in done.stderr
