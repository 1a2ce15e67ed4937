from contextlib import nullcontext

import numpy as np
import pytest

import indicatrix as ix
from indicatrix.inputs.matrix import Matrix
from indicatrix.spaces.coordinates import unit_of


@pytest.mark.parametrize(
    ("largest", "small_step", "small_steps", "refused"),
    [
        (2e200, 1.9e65, 2001, True),
        (2e200, 2.1e65, 2001, False),
        (2e200, 1.9e65, 2000, False),
        (2.1e100, 1e-50, 2001, True),
        (2e100, 1e-50, 2001, False),
    ],
)
def test_placeholders_are_refused_once_over_a_quarter_of_the_steps_would_vanish(
    largest, small_step, small_steps, refused
):
    """The column has 8,001 steps. One vanishes below 1e-135 of a range that is over 2e100."""
    column = np.append(
        np.resize([0, small_step], small_steps + 1), np.resize([largest, 0], 8001 - small_steps)
    )
    with pytest.raises(ix.InputError, match="placeholder") if refused else nullcontext():
        assert unit_of(Matrix.of(column[:, None])) > 1
