from itertools import combinations

import numpy as np
import pytest

from fcastudio.engine import bits
from fcastudio.engine.layout import LAYOUTS, layout, quick_layout
from tests.engine.layout.drawings import ORDERS, assert_valid, chain, cube, vectors


@pytest.mark.parametrize("method", LAYOUTS)
@pytest.mark.parametrize("share", [0.1, 0.6, 0.95, 1])
@pytest.mark.parametrize("name", ["point", "fan", "random", "filtered", "too large to search"])
def test_pins_stay_and_the_rest_fits_in(name, share, method, brief_search):
    order = ORDERS[name]()
    pinned = quick_layout(order) * (-1.37, 1.1) + (40.1, -7.3)
    held = np.random.default_rng(1).random(len(order)) < share
    pinned[~held] = np.nan
    given = pinned.copy()
    positions = layout(order, method, pinned=pinned)
    assert np.array_equal(positions[held], pinned[held])
    assert np.array_equal(pinned, given, equal_nan=True)
    assert_valid(positions, order)


def test_a_new_node_completes_its_parallelograms():
    order = cube(3)
    drawn = bits.unpack(order.concepts.intents, 3) @ np.array([[-2, 1.5], [0, 2], [2, 1.5]]) + (10.3, 4.1)
    pinned = drawn.copy()
    pinned[4] = np.nan
    assert np.allclose(layout(order, pinned=pinned), drawn)


def test_free_nodes_share_a_narrow_gap():
    pinned = np.full((6, 2), np.nan)
    pinned[[0, -1]] = (0, 0), (5, 0.1)
    assert_valid(layout(chain(6), pinned=pinned), chain(6))


@pytest.mark.parametrize("name", ["random", "too large to search"])
@pytest.mark.parametrize(("node", "y"), [(0, 1000), (-1, -1000), (5, 1e300), (5, np.inf)])
def test_one_misplaced_pin_moves_alone(name, node, y):
    order = ORDERS[name]()
    pinned = quick_layout(order)
    pinned[node, 1] = y
    positions = quick_layout(order, pinned)
    assert (positions != pinned).any(axis=1).sum() == 1
    assert_valid(positions, order)


@pytest.mark.parametrize("seed", range(10))
def test_as_few_pins_move_as_can_be(seed):
    order = cube(3)
    pinned = np.column_stack([np.arange(8), np.random.default_rng(seed).integers(5, size=8)]).astype(float)
    intents, y = order.concepts.intents, pinned[:, 1]

    def agree(nodes):
        return all(y[a] < y[b] for a, b in combinations(nodes, 2) if bits.is_subset(intents[a], intents[b]))

    most = max(size for size in range(9) for nodes in combinations(range(8), size) if agree(nodes))
    positions = quick_layout(order, pinned)
    assert (positions == pinned).all(axis=1).sum() == most
    assert (vectors(positions, order)[:, 1] > 0).all()


def test_pins_on_one_spot_are_parted(brief_search):
    order = ORDERS["random"]()
    assert_valid(layout(order, pinned=np.zeros((len(order), 2))), order)
