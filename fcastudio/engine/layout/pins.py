"""Fit a drawing around nodes whose places are given."""

from itertools import count, product
from math import dist, floor

import numpy as np

from fcastudio.engine.bits import Booleans, Floats, Integers
from fcastudio.engine.layout.layered import neighbour_mean
from fcastudio.engine.layout.levels import push_down, push_up

CLEARANCE = 0.7
LEAST_FALL = 1e-6
EDGE_FALL = 0.5
BLENDING_ROUNDS = 30


def is_pinned(pins: Floats) -> Booleans:
    return np.isfinite(pins).all(axis=1)


def usable_pins(pinned: Floats, edges: Integers) -> Floats:
    """The pins without those that contradict the order or share a spot."""
    pins = np.where(is_pinned(pinned)[:, None], pinned, np.nan)
    held = is_pinned(pins)
    pins[push_down(np.where(held, pins[:, 1], -np.inf), edges, LEAST_FALL) > pins[:, 1]] = np.nan
    return pins


def fit(drawing: Floats, pins: Floats, edges: Integers) -> Floats:
    held = is_pinned(pins)
    if held.all():
        return pins
    shift = np.where(held[:, None], pins - drawing, 0)
    if held.mean() >= 0.5:
        for _, axis in product(range(BLENDING_ROUNDS), range(2)):
            shift[~held, axis] = neighbour_mean(shift[:, axis], edges)[~held]
    fitted = np.where(held[:, None], pins, drawing + shift)
    fitted[:, 1] = _ordered_heights(fitted[:, 1], held, edges)
    return _separated(fitted, held)


def _ordered_heights(wished: Floats, held: Booleans, edges: Integers) -> Floats:
    """Near the wished heights, with every edge falling. Free chains share the room between their pins."""
    floors = np.where(held, wished, np.inf)
    ceilings = np.where(held, wished, -np.inf)
    heights = np.zeros(len(wished))
    highest, lowest = push_down(ceilings, edges, 0), push_up(floors, edges, 0)
    steps_left = -push_up(np.zeros(len(wished)), edges[~held[edges[:, 0]]], 1)
    uppers: list[list[int]] = [[] for _ in wished]
    for upper, lower in edges[~held[edges[:, 1]]].tolist():
        uppers[lower].append(upper)
    heights[held] = wished[held]
    for node in np.flatnonzero(~held).tolist():
        ceiling = max((heights[upper] for upper in uppers[node]), default=highest[node])
        fall = min(EDGE_FALL, (lowest[node] - ceiling) / (steps_left[node] + 1))
        heights[node] = min(max(wished[node], ceiling + fall), lowest[node] - fall * steps_left[node])
    return heights


def _separated(positions: Floats, held: Booleans) -> Floats:
    """Slide each free node sideways to the nearest clear spot."""
    cells: dict[tuple[int, int], list[tuple[float, float]]] = {}

    def is_clear(x: float, y: float) -> bool:
        around = product(range(floor(x) - 1, floor(x) + 2), range(floor(y) - 1, floor(y) + 2))
        return all(dist((x, y), other) >= CLEARANCE for cell in around for other in cells.get(cell, ()))

    for node in np.argsort(~held, kind="stable").tolist():
        x, y = positions[node].tolist()
        if not held[node]:
            spots = (x + side * steps / 2 for steps in count() for side in (1, -1))
            positions[node, 0] = x = next(spot for spot in spots if is_clear(spot, y))
        cells.setdefault((floor(x), floor(y)), []).append((x, y))
    return positions
