import numpy as np
import pytest

from fcastudio.engine.layout import quick_layout
from fcastudio.engine.layout.anneal import Run, anneal
from fcastudio.engine.layout.cost import scale_for
from fcastudio.engine.layout.moves import free_moves
from fcastudio.engine.layout.structure import Structure
from tests.engine.layout.drawings import ORDERS, crossings


def annealed(order, start, steps, **changed):
    structure = Structure(order.edges, len(order))
    moves = free_moves(structure, np.ones(len(order), bool))
    scale = scale_for(30.0, structure)._replace(**changed)
    return anneal(start, structure.graph, moves, scale, Run(steps, 300.0, 0), np.zeros(2, np.int64))


@pytest.mark.parametrize("name", ["random", "filtered", "fan"])
def test_the_changes_of_all_moves_add_up_to_the_cost_of_the_result(name):
    order = ORDERS[name]()
    start = np.round(2 * quick_layout(order))
    found = annealed(order, start, 50_000_000)
    assert found.cost < annealed(order, start, 0).cost
    assert found.cost == pytest.approx(annealed(order, found.grid, 0).cost)


def test_crossings_are_counted_exactly():
    order = ORDERS["random"]()
    grid = np.round(2 * quick_layout(order))
    counted = annealed(order, grid, 0, crossing=1).cost - annealed(order, grid, 0, crossing=0).cost
    assert counted == pytest.approx(crossings(grid, order))
