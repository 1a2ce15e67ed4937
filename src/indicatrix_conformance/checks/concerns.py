"""Works out what a case puts to the test, before any answer is looked at."""

from fnmatch import fnmatchcase
from weakref import WeakKeyDictionary

import numpy as np

from indicatrix_conformance.catalogue.concerns import FIXTURE_CONCERNS
from indicatrix_conformance.entries import Case
from indicatrix_conformance.generated import AnyFixture
from indicatrix_conformance.levels import Concern

# Points have a large offset when they lie this many times their own extent from the origin.
LARGE_OFFSET = 1e3
# Their units are extreme when that extent is above this, or below its reciprocal.
EXTREME_EXTENT = 1e6

# Looking at a large fixture takes time, and hundreds of cases share it.
_KNOWN: WeakKeyDictionary[AnyFixture, Concern] = WeakKeyDictionary()


def concern_of(case: Case, fixture: AnyFixture, options: set[str]) -> Concern:
    """Find the concern of a case, for a measure that takes these `options`."""
    if fixture not in _KNOWN:
        _KNOWN[fixture] = _of_fixture(fixture)
    if (own := _KNOWN[fixture]) != Concern.ORDINARY:
        return own
    if "k" in options and 2 * case.options.get("k", np.inf) >= len(fixture.layout):
        return Concern.LIMITS_OF_K
    # A tie interval allows every order of ties, so what is left to test there is the definition.
    if "order" in options and not case.ambiguous and fixture.has_ties:
        return Concern.TIES
    return Concern.ORDINARY


def _of_fixture(fixture: AnyFixture) -> Concern:
    """The concern that the catalogue declares for a fixture, or else the one that its numbers show."""
    for concern, patterns in FIXTURE_CONCERNS.items():
        if any(fnmatchcase(fixture.name, pattern) for pattern in patterns):
            return concern
    for points in (fixture.data, fixture.layout):
        if points.size and (extent := np.ptp(points, axis=0).max()):
            if np.abs(points).max() > LARGE_OFFSET * extent:
                return Concern.OFFSETS
            if not 1 / EXTREME_EXTENT <= extent <= EXTREME_EXTENT:
                return Concern.UNITS
    return Concern.ORDINARY
