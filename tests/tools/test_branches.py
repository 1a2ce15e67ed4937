import json

from tools.branches.instrument import instrument
from tools.branches.instrumented_copy import InstrumentedCopy
from tools.numerical_code import INDICATRIX, NumericalCode, matches

MODULE = '''"""A module."""
def walk(items, limit):
    """A function."""
    total = 0
    for place in range(limit):
        total += place if place % 2 else (-1 if place else 5)
    for item in items:
        if item > 3:
            continue
        elif item < 0:
            break
        try:
            total += 6 // item
        except ZeroDivisionError:
            total += 100
    return total
'''

CALL_KERNEL = """
import sys
sys.path.insert(0, sys.argv[1])
import numpy as np
from toykit.kernels import distances
points = np.arange(2.0 * int(sys.argv[2])).reshape(2, -1)
print([distances(points)[0, 1].item(), len(distances.stats.cache_hits)])
"""


def run(text, *arguments):
    rewritten, sites = instrument("module.py", text, 7)
    reached = set()
    names = {"_reach_branch": reached.add}
    exec(rewritten.replace("from branch_flags import reach as _reach_branch", ""), names)
    assert (names["__doc__"], names["walk"].__doc__) == ("A module.", "A function.")
    return names["walk"](*arguments), [site[:3] for site in sites if site.flag not in reached]


def test_instrumented_code_gives_the_same_value_and_flags_what_it_ran():
    assert run(MODULE, [4, 0, 2, -1, 1], 3) == (108, [])
    value, missed = run(MODULE, [2], 0)
    assert value == 3
    assert [source for _, _, source in missed] == [
        "for place in range(limit)",
        "… if place % 2 else …: true",
        "… if place % 2 else …: false",
        "… if place else …: true",
        "… if place else …: false",
        "if item > 3: true",
        "if item < 0: true",
        "except ZeroDivisionError",
    ]


def test_branches_keep_their_names_when_lines_move():
    moved = MODULE.replace("def walk", "\n\nLIMIT = 3\ndef walk").replace("item > 3", "(item\n>3)")
    assert run(moved, [2], 0) == run(MODULE, [2], 0)


def test_kernels_raise_flags_in_another_process_and_also_from_the_cache(toykit, tmp_path, run_python):
    code = NumericalCode(toykit, ("kernels.py",))
    never = ["def unrelated"]
    for width, hits, missed in ((4, 0, "true"), (121, 1, "false")):
        copy = InstrumentedCopy(code, tmp_path)
        assert copy.coverage().reached == 0
        assert json.loads(run_python(CALL_KERNEL, tmp_path, width)) == [width**1.5, hits]
        coverage = copy.coverage()
        assert [each.source for each in coverage.unreached] == [f"if points.shape[1] > 100: {missed}", *never]
        assert (coverage.reached, coverage.total) == (8, 10)


def test_the_copy_loses_a_file_that_the_package_has_lost(toykit, tmp_path):
    (tmp_path / "toykit").mkdir()
    (tmp_path / "toykit" / "old.py").touch()
    InstrumentedCopy(NumericalCode(toykit), tmp_path)
    assert not (tmp_path / "toykit" / "old.py").exists()


def test_every_kernel_counts_as_numerical_code_and_every_exclusion_names_a_file():
    sources = INDICATRIX.package_sources()
    with_kernels = {file for file, text in sources.items() if "kernel\ndef " in text or "@inlined" in text}
    assert with_kernels <= INDICATRIX.sources().keys()
    assert all(any(matches(file, (each,)) for file in sources) for each in INDICATRIX.excluded)
