"""Lattice-aware merging: again and again, join the groups that remove most concepts for the loss they add."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fcastudio.engine import bits
from fcastudio.engine.bits import Bits, Floats, Integers
from fcastudio.engine.context import Context
from fcastudio.engine.enumeration import TooManyConceptsError, concepts, count_concepts
from fcastudio.engine.extents import are_closed
from fcastudio.engine.progress import Progress
from fcastudio.engine.reduction.gains import merge_gains
from fcastudio.engine.reduction.metric import metric_of, nearest_rows, weigh
from fcastudio.engine.reduction.partitions import (
    first_members,
    in_row_order,
    label_rows,
    shared_rows,
    unnamed,
)

STAGE = "Choosing merges"
# While the lattice is larger than this, merges are chosen by their loss alone.
MOST_LISTED = 400_000
PARTNERS = 10
# Rounding must not carry a sum of losses past its bound, or hold it back from one that it just meets.
SLACK = 1e-12


class Goal(NamedTuple):
    """Stop before the weighted loss passes `loss`, or once `size` concepts or fewer are left."""

    loss: float = 1.0
    size: int = 0


@dataclass(frozen=True, eq=False)
class Grouping:
    group_of: Integers
    context: Context
    prices: Floats  # what it adds to the loss when a group loses one unit of weight
    loss: float

    def size_within(self, limit: int, progress: Progress) -> int:
        """The number of concepts, or limit + 1 if there are more."""
        try:
            return count_concepts(self.context, limit=limit, progress=progress)
        except TooManyConceptsError:
            return limit + 1


class Merger:
    def __init__(self, context: Context, weights: Floats, progress: Progress) -> None:
        self._metric, self._progress = metric_of(weights), progress
        held = weigh(self._metric, context.rows)
        prices = 1 / np.where(held > 0, held * len(held), np.inf)
        self._singles = Grouping(np.arange(len(held)), context, prices, 0.0)
        self.start = self.grouping(label_rows(context.rows))

    def grouping(self, group_of: Integers) -> Grouping:
        return self._joined(self._singles, group_of)

    def merge(self, grouping: Grouping, goal: Goal, thrift: float) -> Grouping:
        """Merges are ranked by concepts removed / loss added ** thrift."""
        best, intents = grouping, self._listed(grouping, None)
        while len(grouping.context.rows) > 1 and not self._is_small_enough(grouping, intents, goal):
            pairs = self._choose(grouping, intents, goal, thrift)
            if not len(pairs):
                break
            grouping = self._apply_enough(grouping, pairs, goal)
            before, intents = intents, self._listed(grouping, intents)
            # A merge that removes nothing is worth its loss only if a later one does.
            if before is None or intents is None or len(intents) < len(before):
                best = grouping
        return best

    def _listed(self, grouping: Grouping, before: Bits | None) -> Bits | None:
        if before is not None:
            return before[are_closed(grouping.context, before, self._progress)]
        # Each concept costs a pass over the columns, so fewer are listed where those are long.
        limit = min(MOST_LISTED, 4 * 10**9 // len(grouping.context.rows))
        try:
            return concepts(grouping.context, limit=limit, progress=self._progress).intents
        except TooManyConceptsError:
            return None

    def _is_small_enough(self, grouping: Grouping, intents: Bits | None, goal: Goal) -> bool:
        if intents is not None:
            return len(intents) <= goal.size
        return goal.size > 0 and grouping.size_within(goal.size, self._progress) <= goal.size

    def _choose(self, grouping: Grouping, intents: Bits | None, goal: Goal, thrift: float) -> Integers:
        """The next merges, best first. No group is in two of them."""
        room = goal.loss - grouping.loss + SLACK
        pairs = self._candidates(grouping.context.rows)
        costs = self._costs(grouping, pairs)
        pairs, costs = pairs[costs <= room], costs[costs <= room]
        if intents is None:
            # A longer row has more subsets, so it tends to make more concepts.
            gains = (bits.count(grouping.context.rows)[pairs].sum(axis=1) + 1.0) ** 2
        else:
            gains = merge_gains(grouping.context, intents, pairs, self._progress).clip(
                0.1, len(intents) - goal.size
            )
        ranks = np.argsort((costs + SLACK) ** thrift / gains, kind="stable")
        chosen = ranks[_disjoint(pairs[ranks], _batch_size(len(grouping.context.rows), intents))]
        return pairs[chosen[np.cumsum(costs[chosen]) <= room]]

    def _candidates(self, rows: Bits) -> Integers:
        count = len(rows)
        partners = min(count - 1, max(PARTNERS, 4_000 // count))
        nearest = nearest_rows(self._metric, rows, partners, STAGE, self._progress)
        own = np.arange(count)[:, None]
        self._progress(STAGE, None)
        codes = np.sort((np.minimum(own, nearest) * count + np.maximum(own, nearest)).ravel())
        return np.stack(np.divmod(codes[np.diff(codes, prepend=-1) > 0], count), axis=1)

    def _costs(self, grouping: Grouping, pairs: Integers) -> Floats:
        rows, costs = grouping.context.rows, np.zeros(len(pairs))
        for own, other in pairs.T, pairs.T[::-1]:
            self._progress(STAGE, None)
            costs += grouping.prices[own] * weigh(self._metric, rows[own] & ~rows[other])
        return costs

    def _apply_enough(self, grouping: Grouping, pairs: Integers, goal: Goal) -> Grouping:
        """All these merges, or the fewest of them that reach the size that is wanted."""
        best, too_few, enough = self._apply(grouping, pairs), 0, len(pairs)
        if enough == 1 or not self._is_small_enough(best, None, goal):
            return best
        while enough - too_few > 1:
            middle = (too_few + enough) // 2
            trial = self._apply(grouping, pairs[:middle])
            if self._is_small_enough(trial, None, goal):
                best, enough = trial, middle
            else:
                too_few = middle
        return best

    def _apply(self, grouping: Grouping, pairs: Integers) -> Grouping:
        target = np.arange(len(grouping.context.rows))
        target[pairs[:, 1]] = pairs[:, 0]
        return self._joined(grouping, in_row_order(target))

    def _joined(self, grouping: Grouping, labels: Integers) -> Grouping:
        """Join the groups that have one label, and then any with equal rows, as that costs nothing."""
        shared = shared_rows(grouping.context.rows, labels)
        lost = weigh(self._metric, grouping.context.rows & ~shared[labels])
        kinds = label_rows(shared)
        return Grouping(
            kinds[labels][grouping.group_of],
            unnamed(shared[first_members(kinds)], grouping.context),
            np.bincount(kinds[labels], grouping.prices).astype(np.float64),
            grouping.loss + float((grouping.prices * lost).sum()),
        )


def _batch_size(groups: int, intents: Bits | None) -> int:
    """One merge at a time is best. The more a round costs, the more merges it makes."""
    effort = (MOST_LISTED / 2 if intents is None else len(intents)) * (1 + groups / 5_000) + groups**2 / 200
    return max(1, int(groups * min(0.3, effort**0.5 / 10_000)))


def _disjoint(pairs: Integers, most: int) -> Integers:
    """The indices of the first pairs that share no group, looking no further down than is fair."""
    used: set[int] = set()
    chosen = []
    for index, (first, second) in enumerate(zip(*pairs[: 3 * PARTNERS * most].T.tolist(), strict=True)):
        if first not in used and second not in used:
            used.update((first, second))
            chosen.append(index)
            if len(chosen) == most:
                break
    return np.array(chosen, np.int64)
