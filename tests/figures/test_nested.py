import numpy as np
import pytest

from fcastudio.engine.context import Context
from fcastudio.engine.errors import TooLargeError
from fcastudio.figures.figure import figure_of
from fcastudio.figures.geometry import overlapping
from tests.drawings import diagram_for, node_labelled, project_of
from tests.reference import Reference, as_integers, contranominal, random_context


def nested(context, outer, inner):
    ids = project_of(context).sheet.attribute_ids
    return diagram_for(
        context, view="nested", nesting=(tuple(ids[outer].tolist()), tuple(ids[inner].tolist()))
    )


@pytest.mark.parametrize("seed", range(4))
def test_the_full_nodes_are_the_concepts_of_the_chosen_attributes(seed):
    context = random_context(12, 8, 0.5, seed)
    diagram = nested(context, slice(0, 3), slice(3, 6))
    chosen = Context(context.matrix[:, :6])
    assert sorted(as_integers(diagram.intents[~diagram.dimmed])) == Reference(chosen).intents
    for name, row in zip(context.objects, as_integers(chosen.rows), strict=True):
        assert as_integers(diagram.intents)[node_labelled(diagram, name)] == row


@pytest.mark.parametrize("seed", range(4))
def test_each_box_holds_its_copy_and_keeps_clear_of_the_others(seed):
    scene = figure_of(nested(random_context(12, 7, 0.5, seed), slice(0, 4), slice(4, 7))).scene
    boxes, edges = scene.bubbles
    copies = scene.points.reshape(len(boxes), -1, 2)
    assert ((copies > boxes[:, None, :2]) & (copies < boxes[:, None, 2:])).all()
    assert np.array_equal(overlapping(boxes, boxes), np.eye(len(boxes), dtype=bool))
    assert (edges[:, 1] < edges[:, 3]).all()


def test_too_large_a_part_is_refused():
    with pytest.raises(TooLargeError, match="Choose fewer"):
        nested(contranominal(30), slice(0, 2), slice(2, 30))
