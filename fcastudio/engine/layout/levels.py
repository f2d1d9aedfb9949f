"""Lengths of chains in an order, which bound how high or low a node can be drawn."""

import numpy as np

from fcastudio.engine.bits import Floats, Integers

STAGE = "Arranging concepts"


def push_down(heights: Floats, edges: Integers, gap: float) -> Floats:
    """The least y ≥ `heights` at which every edge falls by `gap` or more."""
    pushed = heights.tolist()
    by_upper = edges[np.argsort(edges[:, 0], kind="stable")]
    for upper, lower in zip(by_upper[:, 0].tolist(), by_upper[:, 1].tolist(), strict=True):
        if pushed[lower] < pushed[upper] + gap:
            pushed[lower] = pushed[upper] + gap
    return np.array(pushed, np.float64)


def push_up(heights: Floats, edges: Integers, gap: float) -> Floats:
    """The greatest y ≤ `heights` at which every edge falls by `gap` or more."""
    return -push_down(-heights[::-1], dual(edges, len(heights)), gap)[::-1]


def dual(edges: Integers, size: int) -> Integers:
    """The order upside down, with its nodes numbered from the other end."""
    return size - 1 - edges[:, ::-1]


def has_bottom(edges: Integers, size: int) -> bool:
    return len(np.unique(edges[:, 0])) == size - 1


def levels(edges: Integers, size: int) -> Integers:
    """Each node's row: midway between top and bottom, or as high as it can be where there is no bottom."""
    highest = push_down(np.zeros(size), edges, 1)
    if not has_bottom(edges, size):
        return highest.astype(np.int64)
    lowest = push_up(np.full(size, highest.max()), edges, 1)
    return (highest + lowest).astype(np.int64) // 2
