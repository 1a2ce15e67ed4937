import numpy as np
import pytest

from indicatrix.inputs.matrix import column_bounds

SHAPES = [(2, 1), (3, 2), (200, 1), (83, 2), (60, 3), (19, 9), (7, 32), (9, 50)]


@pytest.mark.parametrize("shape", SHAPES)
def test_each_cell_can_be_its_columns_least_or_greatest(shape):
    table = np.random.default_rng(0).normal(size=shape)
    for cell in np.ndindex(shape):
        table[cell] = 1.01 * np.abs(table).max() * (-1) ** sum(cell)
        assert np.array_equal(column_bounds(table), (table.min(axis=0), table.max(axis=0)))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
def test_a_value_that_is_not_finite_marks_its_own_column_alone(shape, bad):
    for row, column in np.ndindex(shape):
        table = np.ones(shape)
        table[row, column] = bad
        assert np.flatnonzero(~np.isfinite(column_bounds(table)).all(axis=0)).tolist() == [column]
