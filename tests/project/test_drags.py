import numpy as np
import pytest

from fcastudio.engine import bits
from fcastudio.project import drags
from tests.drawings import animals, assert_in_order, diagram_for, node_labelled
from tests.reference import random_context


@pytest.mark.parametrize("seed", range(5))
def test_no_sequence_of_drags_breaks_the_order(seed):
    diagram, rng = diagram_for(random_context(9, 7, 0.5, seed)), np.random.default_rng(seed)
    positions = diagram.positions
    for _ in range(200):
        moving, shift = rng.random(len(diagram)) < rng.random(), rng.normal(0, 3, 2)
        after = drags.dragged(positions, diagram.edges, moving, shift)
        assert_in_order(after, diagram.edges)
        assert after[:, 0] == pytest.approx(positions[:, 0] + moving * shift[0])
        assert np.array_equal(after[~moving], positions[~moving])
        positions = after


def test_above_and_below_follow_the_order():
    diagram = diagram_for(random_context(9, 7, 0.5))
    for node, intent in enumerate(diagram.intents):
        assert np.array_equal(
            drags.below([node], diagram.edges, len(diagram)), bits.is_subset(intent, diagram.intents)
        )
        assert np.array_equal(
            drags.above([node], diagram.edges, len(diagram)), bits.is_subset(diagram.intents, intent)
        )


def test_an_attributes_vector_moves_every_concept_that_has_it():
    diagram = diagram_for(animals())
    moving = drags.sharing_attribute(node_labelled(diagram, "fur"), diagram.intents)
    assert moving.tolist() == ["fur" in concept.intent for concept in diagram.order.concepts]


def test_snapping_lands_on_the_grid():
    position = np.array([0.1, 1.0])
    assert position + drags.snapped(position, np.array([0.8, -0.4])) == pytest.approx([1, 0.5])
