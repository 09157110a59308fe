import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from maxent.learning import inference


@given(st.integers(0, 1000), st.integers(1, 6))
def test_standard_errors_come_from_the_inverse_in_any_units(seed, size):
    random = np.random.default_rng(seed)
    design = random.normal(size=(40, size))
    units = 10.0 ** random.integers(-6, 7, size)
    expected = np.sqrt(np.diag(np.linalg.inv(design.T @ design))) / units
    scaled = design * units
    assert_allclose(inference.standard_errors(scaled.T @ scaled), expected, rtol=1e-9)


def test_twin_and_unused_weights_have_no_error_but_their_sum_and_the_rest_do():
    design = np.random.default_rng(0).normal(size=(40, 2))
    expected = np.sqrt(np.diag(np.linalg.inv(design.T @ design)))
    wide = np.column_stack([design, design[:, 1], np.zeros(40)])
    information = wide.T @ wide
    assert_allclose(inference.standard_errors(information), [expected[0], *[np.nan] * 3], rtol=1e-9)
    summed = inference.standard_errors(information, contrasts=np.array([[0.0, 1, 1, 0]]))
    assert_allclose(summed, expected[1:], rtol=1e-9)
    directions = inference.flat_directions(information)
    assert directions.shape == (4, 2)
    assert_allclose(wide @ directions, 0, atol=1e-12)


@pytest.mark.parametrize(
    ("free", "expected"), [([True, False], [0.5, np.nan]), ([False, False], [np.nan, np.nan])]
)
def test_a_held_weight_is_taken_as_known(free, expected):
    errors = inference.standard_errors(np.array([[4.0, 1], [1, 2]]), free=np.array(free))
    assert_allclose(errors, expected, rtol=1e-12)


def test_textbook_values():
    assert inference.aic(-10, 3) == 26
    assert inference.bic(-10, 3, math.e**2) == pytest.approx(26)
    assert inference.likelihood_ratio_test(-13, -10, 2) == pytest.approx((6, math.exp(-3)))
    assert inference.likelihood_ratio_test(-10, -10.000001, 1) == (0, 1)
    assert math.isnan(inference.likelihood_ratio_test(-13, -10, 0)[1])
    p_values = inference.wald_p_values(np.array([-3.919928, 1]), np.array([2, np.nan]))
    assert_allclose(p_values, [0.05, np.nan], rtol=1e-5)
