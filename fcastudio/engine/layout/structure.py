"""What the search needs to know about an order: its diamonds, and the nodes that belong together."""

from collections import Counter, defaultdict
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from fcastudio.engine.bits import Booleans, Integers
from fcastudio.engine.layout.levels import dual

Pair = tuple[int, int]

LARGEST_BLOCK = 8


class Lists(NamedTuple):
    """List i is items[starts[i] : starts[i + 1]]."""

    starts: Integers
    items: Integers


class Graph(NamedTuple):
    size: int
    spine: Integers  # the nodes that are comparable with all others, such as top and bottom
    edges: Integers
    incident: Lists  # the edges at each node
    twins: Lists  # of each edge: those that face it in a diamond, or continue it in a grid


def lists_of(pairs: Integers, count: int) -> Lists:
    """From rows of (list, item)."""
    pairs = pairs[np.argsort(pairs[:, 0], kind="stable")]
    return Lists(np.searchsorted(pairs[:, 0], np.arange(count + 1)), pairs[:, 1].copy())


class Structure:
    """For orders of a few hundred nodes. Sets of nodes are the rows of boolean matrices."""

    def __init__(self, edges: Integers, size: int) -> None:
        self.edges, self.size = np.array(edges, np.int64, order="C"), size
        self.below = np.eye(size, dtype=np.bool_)  # [a, b]: b is a, or lies below it
        for upper, lower in edges[np.argsort(-edges[:, 0])].tolist():
            self.below[upper] |= self.below[lower]

    @cached_property
    def graph(self) -> Graph:
        ends = np.column_stack([self.edges.ravel(), np.arange(self.edges.size) // 2])
        incident, twins = lists_of(ends, self.size), lists_of(_twin_edges(self.edges), len(self.edges))
        spine = np.flatnonzero((self.below | self.below.T).all(axis=1))
        return Graph(self.size, spine, self.edges, incident, twins)

    @cached_property
    def attribute_sets(self) -> Booleans:
        """What lies below each meet-irreducible node: in a lattice, the concepts that have an attribute."""
        return _irreducible_ideals(self.edges, self.below)

    @cached_property
    def object_sets(self) -> Booleans:
        """What lies above each join-irreducible node."""
        return _irreducible_ideals(dual(self.edges, self.size), self.below.T[::-1, ::-1])[:, ::-1]

    def blocks(self, count: int) -> Booleans:
        """Up to `count` small intervals, such as edges, diamonds and cubes."""
        reach = self.below.astype(np.float32)
        sizes = reach @ reach
        ends = np.argwhere((sizes > 1) & (sizes <= LARGEST_BLOCK))
        uppers, lowers = np.random.default_rng(0).permutation(ends)[:count].T
        return self.below[uppers] & self.below.T[lowers]


def _irreducible_ideals(edges: Integers, below: Booleans) -> Booleans:
    below_all_uppers = np.ones_like(below)
    for upper, lower in edges.tolist():
        below_all_uppers[lower] &= below[upper]
    return below[(below_all_uppers != below).any(axis=1)]


def _twin_edges(edges: Integers) -> Integers:
    """Pairs of edges, both ways round, that should have the same vector."""
    falling, paths = defaultdict(list), defaultdict(list)
    for edge, (upper, lower) in enumerate(edges.tolist()):
        falling[upper].append((edge, lower))
    for first, (upper, middle) in enumerate(edges.tolist()):
        for second, lower in falling[middle]:
            paths[upper, lower].append((first, second))
    # Three or more paths between the same two nodes cannot all form parallelograms.
    diamonds = (sides for sides in paths.values() if len(sides) == 2)
    facing = [pair for (a, b), (c, d) in diamonds for pair in ((a, d), (d, a), (b, c), (c, b))]
    straight = _rails({sides[0] for sides in paths.values() if len(sides) == 1}, facing)
    straight += [(second, first) for first, second in straight]
    # A bend parts one pair where a skew diamond parts two, so it is listed twice.
    return np.array(facing + 2 * straight, np.int64).reshape(-1, 2)


def _rails(chains: set[Pair], facing: list[Pair]) -> list[Pair]:
    """The two-edge chains that run beside another and do not fork, as the lines of a grid do."""
    across = defaultdict(list)
    for edge, other in facing:
        across[edge].append(other)
    rails = [(a, b) for a, b in sorted(chains) if not chains.isdisjoint(product(across[a], across[b]))]
    starting, ending = Counter(a for a, _ in rails), Counter(b for _, b in rails)
    return [(a, b) for a, b in rails if starting[a] == ending[b] == 1]
