"""Saved places, and how they find their concepts again after an edit, a filter or a reduction."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from fcastudio.engine import bits
from fcastudio.engine.bits import Bits, Floats
from fcastudio.engine.order import Order
from fcastudio.project.diagram import Key, Place

# The least height of an edge that a drag or a repair leaves.
MIN_DROP = 0.1


def keys_of(intents: Bits, attribute_ids: Sequence[int]) -> list[Key]:
    ids = np.asarray(attribute_ids, np.int64)
    ascending = np.argsort(ids)
    rows, columns = np.nonzero(bits.unpack(intents, len(ids))[:, ascending])
    members = ids[ascending][columns].tolist()
    starts = np.searchsorted(rows, np.arange(len(intents) + 1)).tolist()
    return [tuple(members[start:end]) for start, end in pairwise(starts)]


def with_positions(places: Sequence[Place], keys: Sequence[Key], positions: Floats) -> tuple[Place, ...]:
    """Save these concepts' positions, and keep the places of concepts that are not in view."""
    drawn = set(keys)
    hidden = [place for place in places if place.intent not in drawn]
    return (*map(Place, keys, *positions.T.tolist()), *hidden)


def pinned_positions(order: Order, attribute_ids: Sequence[int], places: Sequence[Place]) -> Floats:
    """(concepts, 2): the saved position of each concept, or NaN. Every edge can point downwards."""
    pinned = np.full((len(order), 2), np.nan)
    if not places:
        return pinned
    known = set(map(int, attribute_ids))
    saved = {place.intent: (place.x, place.y) for place in places}
    free = {}
    for node, key in enumerate(keys_of(order.concepts.intents, attribute_ids)):
        if key in saved:
            pinned[node] = saved.pop(key)
        else:
            free[key] = node
    if free:
        orphans = {tuple(sorted(known.intersection(key))): point for key, point in saved.items()}
        for node, key in _heirs(order, attribute_ids, list(orphans), free).items():
            pinned[node] = orphans[key]
    pinned[~np.isfinite(pinned).all(axis=1)] = np.nan
    return _repaired(pinned, order)


def _heirs(
    order: Order, attribute_ids: Sequence[int], orphans: list[Key], free: dict[Key, int]
) -> dict[int, Key]:
    """Which free node takes over which unclaimed place.

    A place passes to its intent's closure. Where that has a place already, as after a cross was removed,
    it passes to a new concept with one attribute fewer.
    """
    context = order.labelled
    id_at = list(map(int, attribute_ids))
    column_of = {attribute: column for column, attribute in enumerate(id_at)}
    heirs: dict[int, Key] = {}
    vanished = []
    for key in sorted(orphans, key=len, reverse=True):
        intent = bits.from_indices([column_of[attribute] for attribute in key], len(id_at))
        closure = tuple(sorted(id_at[column] for column in bits.to_indices(context.closure(intent))))
        if closure in free and free[closure] not in heirs:
            heirs[free[closure]] = key
        elif closure != key:
            vanished.append(key)
    for key in vanished:
        smaller = (key[:index] + key[index + 1 :] for index in range(len(key)))
        heir = next((free[part] for part in smaller if part in free and free[part] not in heirs), None)
        if heir is not None:
            heirs[heir] = key
    return heirs


def _repaired(pinned: Floats, order: Order) -> Floats:
    """Lower each pinned node that is not below all that must stand above it."""
    heights = pinned[:, 1].tolist()
    free = np.isnan(pinned[:, 1]).tolist()
    heights = [-np.inf if is_free else height for height, is_free in zip(heights, free, strict=True)]
    for upper, lower in order.edges[np.argsort(order.edges[:, 1], kind="stable")].tolist():
        if free[upper] or free[lower]:
            heights[lower] = max(heights[lower], heights[upper] + MIN_DROP)
        elif heights[lower] <= heights[upper]:
            heights[lower] = heights[upper] + 5 * MIN_DROP
    return np.column_stack([pinned[:, 0], np.where(free, np.nan, heights)])
