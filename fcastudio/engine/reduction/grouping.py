"""JBOS, junction based on object similarity (Dias and Vieira, 2010).

The first remaining object starts a group. The others join it, most similar to that object first and ties
in row order, until one is not similar enough to every member or the group has α members.
"""

from numbers import Integral, Real
from typing import NamedTuple

import numpy as np

from fcastudio.engine.bits import Bits, Booleans, Floats, Integers
from fcastudio.engine.context import Context
from fcastudio.engine.errors import InputError
from fcastudio.engine.kernel import bare_kernel, step
from fcastudio.engine.progress import Progress, silent
from fcastudio.engine.reduction.metric import (
    POSITION_MASK,
    SLICE,
    Metric,
    Search,
    distance_limit,
    find_nearest,
    metric_of,
    new_search,
)
from fcastudio.engine.reduction.partitions import label_rows
from fcastudio.engine.reduction.result import Reduction, merged
from fcastudio.engine.reduction.weights import Weights, checked_weights

# Most groups are small, so a search keeps few candidates at first, and more as its group grows.
FEWEST_CANDIDATES, MOST_CANDIDATES = 6, 256
# The slots of `_Work.state`.
FIRST, END, SPENT, GROUP, SIZE, STORED = range(6)


def jbos(
    context: Context,
    epsilon: float,
    alpha: int | None = None,
    weights: Weights = None,
    *,
    progress: Progress = silent,
) -> Reduction:
    """Merge objects whose similarity is at least ε, in groups of at most α."""
    values = checked_weights(context.attributes, weights)
    return merged(context, Grouper(context.rows, values).group(epsilon, alpha, progress), values, progress)


class _Work(NamedTuple):
    # By position, from FIRST to END: the objects that wait for a group, and SPENT that have one.
    waiting: Bits  # (words, objects)
    objects: Integers
    taken: Booleans
    # The open group has SIZE objects, whose STORED distinct rows are here.
    members: Bits  # (words, objects)
    none_taken: Booleans
    kinds: Integers  # by object; equal for equal rows
    last_group: Integers  # by kind
    group_of: Integers  # by object
    state: Integers


class Grouper:
    """Groups one table under one set of weights, for any ε and α."""

    def __init__(self, rows: Bits, weights: Floats) -> None:
        self.rows, self.metric = rows, metric_of(weights)
        self.kinds = label_rows(rows)

    def group(self, epsilon: float, alpha: int | None, progress: Progress) -> Integers:
        """The number of each object's group. Groups are numbered in the order of their first objects."""
        _check(epsilon, alpha)
        count, words = self.rows.shape
        work = _Work(
            self.rows.T.copy(),
            np.arange(count),
            np.zeros(count, np.bool_),
            np.zeros((words, count), np.uint64),
            np.zeros(count, np.bool_),
            self.kinds,
            np.full(count, -1),
            np.zeros(count, np.int64),
            np.array([0, count, 0, -1, 0, 0]),
        )
        searches = new_search(words, MOST_CANDIDATES), new_search(words, 1)
        limit, most = distance_limit(float(epsilon)), int(min(alpha or count, count))
        while left := int(work.state[END] - work.state[FIRST] - work.state[SPENT]):
            progress("Merging similar objects", 1 - (left / count) ** 2)
            _group_some(self.metric, work, limit, most, *searches)
        return work.group_of


def _check(epsilon: object, alpha: object) -> None:
    if not (isinstance(epsilon, Real) and 0 <= float(epsilon) <= 1):
        raise InputError(f"ε is a similarity, so it must be from 0 to 1, not {epsilon}.")
    if alpha is not None and not (isinstance(alpha, Integral) and int(alpha) >= 1):
        raise InputError(
            f"α is the size of the largest group, so it must be a whole number from 1, not {alpha}."
        )


@step
def _join(work: _Work, position: int) -> None:
    state, member = work.state, work.objects[position]
    work.taken[position] = True
    work.group_of[member] = state[GROUP]
    state[SPENT] += 1
    state[SIZE] += 1
    if work.last_group[work.kinds[member]] != state[GROUP]:
        work.last_group[work.kinds[member]] = state[GROUP]
        for word in range(len(work.waiting)):
            work.members[word, state[STORED]] = work.waiting[word, position]
        state[STORED] += 1


@step
def _fits(metric: Metric, work: _Work, position: int, limit: int, search: Search) -> bool:
    """A member is too far from a row just where it is near to that row's complement."""
    if work.last_group[work.kinds[work.objects[position]]] == work.state[GROUP]:
        return True
    for word in range(len(work.waiting)):
        search.probe[word] = ~work.waiting[word, position]
    span, bound = (0, work.state[STORED]), metric.total - limit - 1
    return find_nearest(metric, work.members, work.none_taken, span, bound, len(search.found), search) == 0


@step
def _drop_spent(work: _Work) -> None:
    """Let FIRST be a waiting object, and close the gaps once an eighth of the positions are spent."""
    state = work.state
    while state[FIRST] < state[END] and work.taken[state[FIRST]]:
        state[FIRST] += 1
        state[SPENT] -= 1
    if 8 * state[SPENT] > state[END] - state[FIRST]:
        kept = state[FIRST]
        for position in range(state[FIRST], state[END]):
            if not work.taken[position]:
                work.objects[kept], work.taken[kept] = work.objects[position], False
                for word in range(len(work.waiting)):
                    work.waiting[word, kept] = work.waiting[word, position]
                kept += 1
        state[END], state[SPENT] = kept, 0


@bare_kernel
def _group_some(metric: Metric, work: _Work, limit: int, alpha: int, near: Search, far: Search) -> None:
    """Carry on for one slice of time. A group may stay open from one call to the next."""
    state, effort = work.state, 0
    while effort < SLICE and state[FIRST] < state[END]:
        if state[SIZE] == 0:
            state[GROUP] += 1
            state[STORED] = 0
            for word in range(len(work.waiting)):
                near.probe[word] = work.waiting[word, state[FIRST]]
            _join(work, state[FIRST])
        wanted = min(alpha - state[SIZE], FEWEST_CANDIDATES * state[SIZE], MOST_CANDIDATES)
        span = state[FIRST], state[END]
        found = find_nearest(metric, work.waiting, work.taken, span, limit, wanted, near) if wanted else 0
        joined = 0
        while joined < found and _fits(metric, work, near.found[joined] & POSITION_MASK, limit, far):
            _join(work, near.found[joined] & POSITION_MASK)
            joined += 1
        if joined < wanted or state[SIZE] == alpha:
            state[SIZE] = 0
        _drop_spent(work)
        effort += len(work.waiting) * (span[1] - span[0] + joined * state[STORED])
