import numpy as np
import pytest

import fcastudio as fca
from fcastudio.engine import bits
from fcastudio.engine.order import order_of


def context_of(seed):
    chance = np.random.default_rng(seed)
    shape = [(9, 6), (70, 5), (5, 70), (0, 3), (3, 0), (6, 130)][seed % 6]
    return fca.Context(chance.random(shape) < chance.uniform(0.3, 0.8))


@pytest.mark.parametrize("seed", range(18))
def test_neighbours_are_the_edges_of_the_lattice(seed):
    lattice = fca.lattice(context_of(seed))
    for index, concept in enumerate(lattice):
        for found, here, there in (
            (fca.lower_neighbours(concept), 0, 1),
            (fca.upper_neighbours(concept), 1, 0),
        ):
            expected = lattice.edges[lattice.edges[:, here] == index, there]
            assert sorted(zip(found.intents.tolist(), found.support.tolist(), strict=True)) == sorted(
                zip(lattice.intents[expected].tolist(), lattice.support[expected].tolist(), strict=True)
            )


@pytest.mark.parametrize("seed", range(18))
def test_the_bounds_hold_lstab(seed):
    lattice = fca.lattice(context_of(seed))
    for concept, lstab, delta in zip(lattice, lattice.lstab, lattice.delta, strict=True):
        low, high = fca.stability_bounds(concept)
        assert low - 1e-9 <= lstab <= high + 1e-9
        assert high == delta


def test_the_papers_example_has_bounds_1_and_3():
    matrix = np.hstack([np.eye(5), [[1], [1], [1], [1], [0]]])
    [concept] = [each for each in fca.concepts(fca.Context(matrix)) if each.intent == ("m6",)]
    assert fca.stability_bounds(concept) == (1, 3)


@pytest.mark.parametrize("seed", range(18))
def test_any_selection_gets_its_own_covering_relation(seed):
    lattice = fca.lattice(context_of(seed))
    chosen = np.random.default_rng(seed).permutation(len(lattice))[: 1 + 2 * len(lattice) // 3]
    order = order_of(lattice.take(chosen))
    intents = order.concepts.intents
    above = bits.is_subset(intents[:, None], intents[None]) & ~np.eye(len(order), dtype=bool)
    assert sorted(order.edges.tolist()) == np.argwhere(above & ~(above @ above)).tolist()
    assert np.array_equal(order_of(lattice.take(chosen[::-1])).concepts.intents, intents)
