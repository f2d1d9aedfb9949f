"""Orders to draw, and plain measures of a drawing."""

from itertools import combinations

import numpy as np

import fcastudio as fca
from fcastudio.engine.order import order_of
from tests.reference import contranominal, random_context


def whole(context):
    return order_of(fca.lattice(context))


def upper_part(context, count):
    """The concepts of most support: an order with a top and no bottom."""
    lattice = fca.lattice(context)
    return order_of(lattice.take(np.argsort(-lattice.support, kind="stable")[:count]))


def cube(dimension):
    return whole(contranominal(dimension))


def chain(length):
    return whole(fca.Context(np.tri(length)))


def grid(rows, columns):
    cells = [
        [*(np.arange(rows) <= row), *(np.arange(columns) <= column)]
        for row, column in np.ndindex(rows, columns)
    ]
    return whole(fca.Context(cells))


ORDERS = {
    "point": lambda: chain(1),
    "edge": lambda: chain(2),
    "chain": lambda: chain(40),
    "diamond": lambda: cube(2),
    "fan": lambda: upper_part(fca.Context(np.eye(30)), 31),
    "antichain": lambda: whole(fca.Context(np.eye(12))),
    "random": lambda: whole(random_context(12, 8, 0.45)),
    "filtered": lambda: upper_part(random_context(60, 12, 0.4), 40),
    "dense": lambda: cube(7),
    "too large to search": lambda: whole(random_context(60, 16, 0.4)),
}


def assert_valid(positions, order):
    assert positions.shape == (len(order), 2)
    assert np.isfinite(positions).all()
    assert (vectors(positions, order)[:, 1] > 0).all()
    gaps = np.linalg.norm(positions[:, None] - positions, axis=2) + np.eye(len(order))
    assert gaps.min() > 0.69


def vectors(positions, order):
    return positions[order.edges[:, 1]] - positions[order.edges[:, 0]]


def crossings(positions, order):
    def parts(a, b, c, d):
        return ((c - a) / (b - a)).imag * ((d - a) / (b - a)).imag < -1e-12

    segments = (positions @ [1, 1j])[order.edges].tolist()
    return sum(parts(*one, *other) and parts(*other, *one) for one, other in combinations(segments, 2))


def least_clearance(positions, order):
    """From a node to an edge that does not end in it."""
    points = positions @ [1, 1j]
    starts, ends = points[order.edges].T
    relative = (points[:, None] - starts) / (ends - starts)
    distances = abs(relative - np.clip(relative.real, 0, 1)) * abs(ends - starts)
    distances[order.edges.T, np.arange(len(starts))] = np.inf
    return distances.min()
