"""Weighted distance between rows, in whole numbers, and the search for the nearest rows.

The distance of two rows is the weight of the attributes on which they differ: (1 − sim) · WHOLE.
"""

from typing import NamedTuple

import numpy as np

from fcastudio.engine import bits
from fcastudio.engine.bits import Bits, Booleans, Floats, Integers
from fcastudio.engine.concepts import TOLERANCE
from fcastudio.engine.intrinsics import popcount
from fcastudio.engine.kernel import bare_kernel, step
from fcastudio.engine.progress import Progress

WHOLE = 1 << 60
# Distances tie when they round to the same multiple of 2³⁰, a billionth of the whole. The rounding is
# off-centre, so that no simple fraction lies on an edge.
TIE_BITS, TIE_OFFSET = 30, 410_132_882
# A row that was found is one number, which sorts by distance and then by position.
POSITION_BITS = 32
POSITION_MASK = (1 << POSITION_BITS) - 1
BLOCK = 256
# The words that a kernel reads before it returns for a progress report.
SLICE = 20_000_000


class Metric(NamedTuple):
    tables: Integers  # (bytes in a row, 256): the weight of each value of each byte
    planes: Bits  # (words, 4): the binary digits of the weights, rounded down to 0..15 units
    unit: int
    total: int


class Search(NamedTuple):
    """The working arrays of `find_nearest`."""

    probe: Bits  # the row whose neighbours are wanted
    lower: Integers  # a lower bound, in units, for each row of a block
    found: Integers


def metric_of(weights: Floats) -> Metric:
    scaled = np.zeros(64 * bits.word_count(len(weights)), np.int64)
    scaled[: len(weights)] = weights / weights.sum() * WHOLE
    members = (np.arange(256) >> np.arange(8)[:, None]) & 1
    unit = _best_unit(scaled[scaled > 0])
    digits = (np.minimum(scaled // unit, 15) >> np.arange(4)[:, None]) & 1
    return Metric(scaled.reshape(-1, 8) @ members, bits.pack(digits == 1).T.copy(), unit, int(scaled.sum()))


def _best_unit(weights: Integers) -> int:
    """The unit that rounds least away. A few heavy attributes must not round all the others to zero."""
    tops = np.unique(np.sort(weights)[:: -max(1, len(weights) // 32)]).tolist()
    return max(
        (max(1, top // 15) for top in tops),
        key=lambda unit: float((np.minimum(weights // unit, 15) * unit / np.sqrt(weights)).sum()),
        default=1,
    )


def distance_limit(epsilon: float) -> int:
    """The greatest distance at which sim ≥ ε."""
    return int((1 - epsilon + TOLERANCE) * WHOLE)


def new_search(words: int, most: int) -> Search:
    return Search(np.zeros(words, np.uint64), np.zeros(BLOCK, np.int64), np.zeros(most, np.int64))


def weigh(metric: Metric, sets: Bits) -> Floats:
    """Each set's share of the whole weight."""
    weights = np.zeros(len(sets), np.int64)
    _weigh(metric, np.require(sets, requirements=["C", "W"]), weights)
    return weights / WHOLE


def nearest_rows(metric: Metric, rows: Bits, count: int, stage: str, progress: Progress) -> Integers:
    """(rows, count): for each row the nearest others, of which there must be that many."""
    nearest = np.zeros((len(rows), count), np.int64)
    columns, taken = rows.T.copy(), np.zeros(len(rows), np.bool_)
    search, stride = new_search(rows.shape[1], count), max(1, SLICE // rows.size)
    for first in range(0, len(rows), stride):
        progress(stage, None)
        _nearest_rows(metric, columns, taken, search, first, nearest[first : first + stride])
    return nearest


@step
def _weigh_word(metric: Metric, word: int, members: np.uint64) -> int:
    weight = 0
    for byte in range(8):
        weight += metric.tables[8 * word + byte, (members >> np.uint64(8 * byte)) & np.uint64(255)]
    return weight


@step
def _bound_block(metric: Metric, columns: Bits, start: int, size: int, search: Search) -> int:
    """Fill `search.lower` and return its least. These loops compile to vector instructions."""
    lower = search.lower
    for place in range(size):
        lower[place] = 0
    for word in range(len(search.probe)):
        own, others, planes = search.probe[word], columns[word, start:], metric.planes[word]
        ones, twos, fours, eights = planes[0], planes[1], planes[2], planes[3]
        for place in range(size):
            differing = others[place] ^ own
            low = popcount(differing & ones) + 2 * popcount(differing & twos)
            lower[place] += low + 4 * popcount(differing & fours) + 8 * popcount(differing & eights)
    least = WHOLE
    for place in range(size):
        least = min(least, lower[place])
    return least


@step
def _insert(found: Integers, count: int, entry: int) -> None:
    """Into the ascending found[:count], in place of its last."""
    place = count - 1
    while place > 0 and found[place - 1] > entry:
        found[place] = found[place - 1]
        place -= 1
    found[place] = entry


@step
def find_nearest(
    metric: Metric,
    columns: Bits,
    taken: Booleans,
    span: tuple[int, int],
    bound: int,
    wanted: int,
    search: Search,
) -> int:
    """Put into `search.found` up to `wanted` rows within `bound` of the probe, and return how many.

    `columns` is (words, rows). Only the positions of `span` that are not taken are looked at.
    """
    count = 0
    for start in range(span[0], span[1], BLOCK):
        if bound < 0:
            break
        size = min(BLOCK, span[1] - start)
        if _bound_block(metric, columns, start, size, search) * metric.unit > bound:
            continue
        for position in range(start, start + size):
            if search.lower[position - start] * metric.unit > bound or taken[position]:
                continue
            distance = 0
            for word in range(len(search.probe)):
                distance += _weigh_word(metric, word, columns[word, position] ^ search.probe[word])
            if distance <= bound:
                count = min(count + 1, wanted)
                _insert(search.found, count, (distance + TIE_OFFSET) >> TIE_BITS << POSITION_BITS | position)
                if count == wanted:
                    bound = (search.found[count - 1] >> POSITION_BITS << TIE_BITS) - TIE_OFFSET - 1
    return count


@bare_kernel
def _weigh(metric: Metric, sets: Bits, weights: Integers) -> None:
    for index in range(len(sets)):
        for word in range(sets.shape[1]):
            weights[index] += _weigh_word(metric, word, sets[index, word])


@bare_kernel
def _nearest_rows(
    metric: Metric, columns: Bits, taken: Booleans, search: Search, first: int, nearest: Integers
) -> None:
    for index in range(len(nearest)):
        row = first + index
        for word in range(len(columns)):
            search.probe[word] = columns[word, row]
        taken[row] = True
        span = 0, len(taken)
        for rank in range(find_nearest(metric, columns, taken, span, metric.total, nearest.shape[1], search)):
            nearest[index, rank] = search.found[rank] & POSITION_MASK
        taken[row] = False
