"""The two attribute sets of a nested line diagram, and the lattice of each."""

import numpy as np

from fcastudio.engine import bits
from fcastudio.engine.bits import Integers
from fcastudio.engine.context import Context
from fcastudio.engine.errors import TooLargeError
from fcastudio.engine.lattice import lattice
from fcastudio.engine.order import Order, order_of
from fcastudio.engine.progress import Progress
from fcastudio.project.diagram import DiagramSettings, Key

MAX_PART = 128  # concepts in the outer lattice, and in the inner
_OUTER_ATTRIBUTES, _INNER_ATTRIBUTES = 2, 3
_ALL_NESTED = 9


def split_of(context: Context, attribute_ids: Integers, settings: DiagramSettings) -> tuple[Key, Key]:
    """The user's choice; or all of a few attributes, or those that halve the objects best."""
    if settings.nesting is not None:
        return settings.nesting
    if len(attribute_ids) <= _ALL_NESTED:
        chosen, outer = attribute_ids, (len(attribute_ids) + 2) // 3
    else:
        imbalance = np.abs(2 * bits.count(context.columns) - len(context.objects))
        # Of an attribute and its negation, one says it all.
        distinct = np.sort(np.unique(imbalance, return_index=True)[1])
        distinct = distinct if len(distinct) >= _ALL_NESTED else np.arange(len(imbalance))
        best = distinct[np.argsort(imbalance[distinct], kind="stable")]
        chosen, outer = attribute_ids[best[: _OUTER_ATTRIBUTES + _INNER_ATTRIBUTES]], _OUTER_ATTRIBUTES
    return tuple(sorted(chosen[:outer].tolist())), tuple(sorted(chosen[outer:].tolist()))


def part_order(context: Context, columns: Integers, progress: Progress) -> Order:
    """The lattice of these attributes alone. Its intents count them from 0."""
    rows = bits.transpose(context.columns[columns], len(context.objects))
    part = Context.from_rows(rows, context.objects, [context.attributes[column] for column in columns])
    try:
        return order_of(lattice(part, limit=MAX_PART, progress=progress), progress=progress)
    except TooLargeError:
        raise TooLargeError(
            f"These attributes give more than {MAX_PART} concepts, which is too many to nest. Choose fewer."
        ) from None
