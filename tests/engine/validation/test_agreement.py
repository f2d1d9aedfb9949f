import math
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fcastudio.engine.validation.agreement import kendall_tau, sorting_rates

values = st.sampled_from([0.0, 1e-12, 1.0, 2.5, 3.0, 900.0, math.inf])


@given(st.lists(values, max_size=25))
def test_sorting_rates_count_pairs_with_ties_as_sorted(numbers):
    rates = sorting_rates(np.array(numbers))
    assert np.isnan(rates[:2]).all()
    for length in range(2, len(numbers) + 1):
        assert rates[length] == pytest.approx(np.mean([a >= b for a, b in combinations(numbers[:length], 2)]))


@given(st.lists(st.tuples(values, values), max_size=25))
def test_kendall_tau_follows_its_definition(points):
    signs = [[(a > b) - (a < b) for a, b in zip(*pair, strict=True)] for pair in combinations(points, 2)]
    x, y = np.reshape(signs, (-1, 2)).T
    expected = x @ y / math.sqrt((x @ x) * (y @ y)) if x.any() and y.any() else math.nan
    assert kendall_tau(*np.reshape(points, (-1, 2)).T) == pytest.approx(expected, nan_ok=True)


def test_rounding_makes_no_order():
    assert sorting_rates(np.array([5.0, 5.0 + 1e-13, 5.0 + 2e-13]))[-1] == 1
