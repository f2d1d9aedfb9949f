import numpy as np
import pytest

from fcastudio.engine.context import Context
from fcastudio.engine.simplification import ArrowFinder, arrow_relations, clarify, reduce_context
from tests.reference import as_integers, awkward_contexts, contranominal, random_context

CONTEXTS = awkward_contexts()
on_awkward_contexts = pytest.mark.parametrize("context", CONTEXTS.values(), ids=CONTEXTS)


def down_arrows(rows, width):
    larger = {row: [other for other in set(rows) if row & other == row != other] for row in set(rows)}
    arrows = {
        row: [
            not row >> member & 1 and all(other >> member & 1 for other in above) for member in range(width)
        ]
        for row, above in larger.items()
    }
    return [arrows[row] for row in rows]


def irreducible(rows, width):
    """The first of each distinct row that is not the intersection of those above it."""
    return [
        index
        for index, arrows in enumerate(down_arrows(rows, width))
        if any(arrows) and rows.index(rows[index]) == index
    ]


def intents(context):
    found = {(1 << len(context.attributes)) - 1}
    for row in as_integers(context.rows):
        found |= {row & intent for intent in found}
    return found


@on_awkward_contexts
def test_arrows_follow_their_definition(context):
    height, width = context.shape
    arrows = arrow_relations(context)
    assert arrows.down.tolist() == down_arrows(as_integers(context.rows), width)
    assert arrows.up.T.tolist() == down_arrows(as_integers(context.columns), height)


def test_a_block_of_arrows_is_part_of_the_whole():
    context, objects, attributes = random_context(200, 9, 0.5), np.array([150, 3, 70]), np.array([8, 0])
    whole, block = arrow_relations(context), ArrowFinder(context).block(objects, attributes)
    assert whole.down.tolist() == down_arrows(as_integers(context.rows), 9)
    assert np.array_equal(block.down, whole.down[np.ix_(objects, attributes)])
    assert np.array_equal(block.up, whole.up[np.ix_(objects, attributes)])


@on_awkward_contexts
def test_clarifying_keeps_the_first_of_equal_lines(context):
    result, rows, columns = clarify(context), as_integers(context.rows), as_integers(context.columns)
    assert result.object_fates.tolist() == [rows.index(row) for row in rows]
    assert result.attribute_fates.tolist() == [columns.index(column) for column in columns]
    assert result.context.shape == (len(set(rows)), len(set(columns)))


@on_awkward_contexts
def test_reducing_keeps_the_irreducible_lines_and_the_lattice(context):
    result, (height, width) = reduce_context(context), context.shape
    assert result.kept_objects.tolist() == irreducible(as_integers(context.rows), width)
    assert result.kept_attributes.tolist() == irreducible(as_integers(context.columns), height)
    assert len(intents(result.context)) == len(intents(context))
    assert reduce_context(result.context).context == result.context


def test_a_power_set_reduces_to_the_contranominal_scale():
    subsets = Context([[number >> member & 1 for member in range(4)] for number in range(15, -1, -1)])
    assert np.array_equal(reduce_context(subsets).context.matrix, contranominal(4).matrix)


@pytest.mark.parametrize("method", [clarify, reduce_context, arrow_relations])
def test_it_can_be_cancelled(method):
    def cancel(stage, fraction):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        method(random_context(632, 1023, 0.3), progress=cancel)
