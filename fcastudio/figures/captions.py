"""What stands at each node.

With reduced labels, an attribute stands at the highest drawn concepts that have it, and an object at the
lowest. So the usual reading holds in a filtered order too: a concept has the attributes at or above it, and
the objects at or below it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fcastudio.engine import bits
from fcastudio.engine.bits import Bits, Integers
from fcastudio.engine.concepts import ScoredConcepts
from fcastudio.engine.context import Context
from fcastudio.engine.order import Order
from fcastudio.engine.progress import Progress
from fcastudio.figures.text import printable
from fcastudio.project.diagram import DiagramSettings, Side
from fcastudio.project.wording import lstab_text, share_text

MAX_NAMES = 60  # in one label, however far one zooms in
MAX_NAMED_OBJECTS = 100  # beyond this, counts say more than names
_WORDS_AT_ONCE = 2**21


class Caption(NamedTuple):
    node: int
    side: Side
    names: tuple[str, ...]  # the first of `total`
    total: int
    numbers: tuple[str, ...] = ()  # a line each, under the names


class Members(NamedTuple):
    """How many objects or attributes each node has, and the first of them."""

    counts: Integers
    first: dict[int, list[int]]

    def names(self, node: int, all_names: Sequence[str]) -> tuple[str, ...]:
        return tuple(printable(all_names[index]) for index in self.first.get(node, ()))

    def after(self, own: "Members") -> "Members":
        """With each node's own members first, as a folded list shows only the first."""
        both = {node: dict.fromkeys([*own.first.get(node, ()), *first]) for node, first in self.first.items()}
        return Members(self.counts, {node: list(members)[:MAX_NAMES] for node, members in both.items()})


def attributes_at(intents: Bits, edges: Integers, most: int = MAX_NAMES) -> Members:
    """The attributes of each intent that no upper neighbour has."""
    members = Members(np.zeros(len(intents), np.int64), {})
    _add(members, _without_neighbours(intents, edges[:, 1], edges[:, 0]), 0, most)
    return members


def objects_at(context: Context, intents: Bits, edges: Integers, most: int, progress: Progress) -> Members:
    """The objects of each extent that no lower neighbour has. All are counted, and `most` listed."""
    members = Members(np.zeros(len(intents), np.int64), {})
    holders = [np.flatnonzero(column) for column in bits.unpack(intents, len(context.attributes)).T]
    everything = bits.full(len(context.objects))
    stride = max(1, _WORDS_AT_ONCE // (len(intents) + len(edges) + 1))
    for start in range(0, len(everything), stride):
        progress("Labelling", start / len(everything))
        extents = np.tile(everything[start : start + stride], (len(intents), 1))
        for nodes, column in zip(holders, context.columns[:, start : start + stride], strict=True):
            if len(nodes):
                extents[nodes] &= column
        _add(members, _without_neighbours(extents, edges[:, 0], edges[:, 1]), 64 * start, most)
    return members


def _without_neighbours(sets: Bits, nodes: Integers, neighbours: Integers) -> Bits:
    own = sets.copy()
    if len(nodes):
        by_node = np.argsort(nodes, kind="stable")
        owners, starts = np.unique(nodes[by_node], return_index=True)
        own[owners] &= ~np.bitwise_or.reduceat(sets[neighbours[by_node]], starts)
    return own


def _add(members: Members, sets: Bits, offset: int, most: int) -> None:
    found = bits.count(sets)
    for node in np.flatnonzero((found > 0) & (members.counts < most)).tolist():
        indices = bits.to_indices(sets[node])[: most - members.counts[node]]
        members.first.setdefault(node, []).extend((indices + offset).tolist())
    members.counts[:] += found


def object_mode(settings: DiagramSettings, context: Context, most_named: int = MAX_NAMED_OBJECTS) -> str:
    """Pass the unreduced context, so that a reduction does not turn counts into names."""
    if settings.object_labels != "auto":
        return settings.object_labels
    return "reduced" if len(context.objects) <= most_named else "count"


def count_text(count: int, context: Context, mode: str) -> tuple[str, ...]:
    """The line that gives a number of objects, if this mode has one."""
    if mode == "percent":
        return (share_text(count, len(context.objects)),)
    return (f"{count:,}",) if mode == "count" else ()


def lstab_at(concepts: ScoredConcepts, node: int) -> str:
    return lstab_text(float(concepts.lstab_low[node]), float(concepts.lstab_high[node]))


def captions_of(
    order: Order, attributes: Members, objects: Members, settings: DiagramSettings
) -> list[Caption]:
    """The most important first: attributes before objects, and larger concepts before smaller."""
    concepts, context = order.concepts, order.labelled
    mode = object_mode(settings, concepts.context)
    upper, lower = [], []
    for node in np.argsort(-concepts.support, kind="stable").tolist():
        if settings.attribute_labels != "none" and attributes.counts[node]:
            names = attributes.names(node, context.attributes)
            upper.append(Caption(node, "attributes", names, int(attributes.counts[node])))
        names = objects.names(node, context.objects)
        numbers = count_text(int(concepts.support[node]), concepts.context, mode)
        if settings.lstab_labels:
            numbers = (*numbers, f"LStab {lstab_at(concepts, node)}")
        if names or numbers:
            lower.append(Caption(node, "objects", names, int(objects.counts[node]) if names else 0, numbers))
    return upper + lower
