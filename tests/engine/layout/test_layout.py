import subprocess
import sys

import numpy as np
import pytest

import fcastudio as fca
from fcastudio.engine import bits
from fcastudio.engine.layout import LAYOUTS, layout, quick_layout
from tests.engine.layout.drawings import (
    ORDERS,
    assert_valid,
    chain,
    crossings,
    cube,
    grid,
    least_clearance,
    vectors,
    whole,
)
from tests.reference import random_context


@pytest.mark.parametrize("method", LAYOUTS)
@pytest.mark.parametrize("name", ORDERS)
def test_every_edge_falls_and_no_two_nodes_touch(name, method, brief_search):
    order = ORDERS[name]()
    assert_valid(layout(order, method), order)


@pytest.mark.parametrize("name", ORDERS)
def test_the_quick_drawing_is_the_layered_one(name):
    order = ORDERS[name]()
    assert_valid(quick_layout(order), order)
    assert np.array_equal(quick_layout(order), layout(order, "layered"))


@pytest.mark.parametrize("method", LAYOUTS)
def test_threads_change_nothing(method, brief_search, monkeypatch):
    order, drawings = ORDERS["random"](), []
    for threads in "125":
        monkeypatch.setenv("FCASTUDIO_THREADS", threads)
        drawings.append(layout(order, method).tolist())
    assert drawings[0] == drawings[1] == drawings[2]


@pytest.mark.parametrize("dimension", [2, 3, 4])
def test_a_cube_is_symmetric_with_one_vector_for_each_direction(dimension):
    order = cube(dimension)
    positions = layout(order)
    assert len(np.unique(vectors(positions, order), axis=0)) == dimension
    assert sorted(positions.tolist()) == sorted((positions * (-1, 1)).tolist())
    assert least_clearance(positions, order) > 0.3


@pytest.mark.parametrize("method", ["best", "additive", "dimension"])
def test_a_planar_lattice_has_no_crossing(method):
    order = grid(3, 5)
    assert crossings(layout(order, method), order) == 0


def test_the_lines_of_a_grid_are_straight():
    order = grid(3, 5)
    assert len(np.unique(vectors(layout(order), order), axis=0)) == 2


@pytest.mark.parametrize("method", LAYOUTS)
def test_a_chain_is_upright(method):
    assert np.ptp(layout(chain(5), method)[:, 0]) == 0


@pytest.mark.parametrize("name", ["random", "filtered"])
def test_the_search_beats_the_quick_drawing(name):
    order = ORDERS[name]()
    positions = layout(order)
    assert crossings(positions, order) < crossings(quick_layout(order), order)
    assert least_clearance(positions, order) > 0.01 * np.ptp(positions, axis=0).max()


@pytest.mark.parametrize("draw", [quick_layout, layout])
def test_a_flat_order_is_no_thin_strip(draw, brief_search):
    width, height = np.ptp(draw(ORDERS["fan"]()), axis=0)
    assert width < 3 * height


def test_an_additive_position_is_the_sum_of_its_attributes_vectors():
    order = whole(random_context(8, 6, 0.5))
    intents = bits.unpack(order.concepts.intents, 6)[:-1].astype(float)
    positions = layout(order, "additive")[:-1]
    assert np.allclose(intents @ np.linalg.lstsq(intents, positions)[0], positions)


def test_two_extensions_show_a_two_dimensional_order_by_position_alone():
    order = grid(3, 4)
    x, y = layout(order, "dimension").T
    intents = order.concepts.intents
    assert np.array_equal(y - y[:, None] >= abs(x - x[:, None]), bits.is_subset(intents[:, None], intents))


def test_progress_rises_and_can_cancel():
    seen = []

    def progress(stage, fraction):
        seen.append(fraction)
        if fraction > 0.1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        layout(ORDERS["random"](), progress=progress)
    assert seen == sorted(seen)


def test_an_unknown_layout_is_named():
    with pytest.raises(fca.InputError, match=r"'round'.*layered"):
        layout(cube(2), "round")


def test_the_quick_drawing_needs_no_compiler():
    code = (
        "import sys, numpy; from fcastudio.engine.layout import layered;"
        "layered(numpy.array([[0, 1], [0, 2]]), 3); sys.exit('numba' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
