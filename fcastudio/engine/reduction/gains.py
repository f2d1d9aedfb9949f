"""How many concepts a merge of two rows would remove.

A row is vital to a concept if the other rows of the extent share more than the intent. Merging rows a and b
removes just those concepts to which one of the two is vital while the other is outside the extent.
"""

from typing import NamedTuple

import numpy as np

from fcastudio.engine import bits
from fcastudio.engine.bits import Bits, Integers
from fcastudio.engine.context import Context
from fcastudio.engine.extents import Table, find_extent, over_sets
from fcastudio.engine.intrinsics import as_pointers, lowest_bit
from fcastudio.engine.kernel import bare_kernel, step
from fcastudio.engine.progress import Progress


class _Tally(NamedTuple):
    starts: Integers  # by row: where its partners start
    partners: Integers
    gains: Integers  # by partner
    members: Integers  # the extent in hand
    seen_in: Integers  # by row: the latest concept whose extent held it
    lacked_once: Bits  # the attributes that exactly one row of the extent lacks
    all_attributes: Bits


def merge_gains(context: Context, intents: Bits, pairs: Integers, progress: Progress) -> Integers:
    """For each of the (pairs, 2) rows, the number of `intents` that their merge would remove."""
    order = np.argsort(pairs.ravel(), kind="stable")
    count, words = context.rows.shape
    tally = _Tally(
        np.searchsorted(pairs.ravel()[order], np.arange(count + 1)),
        pairs.ravel()[order ^ 1],
        np.zeros(len(order), np.int64),
        np.zeros(count, np.int64),
        np.full(count, -1, np.int64),
        np.zeros(words, np.uint64),
        bits.full(len(context.attributes)),
    )
    over_sets(_add_gains, context, intents, context.rows, tally, stage="Choosing merges", progress=progress)
    return np.bincount(order // 2, tally.gains, len(pairs)).astype(np.int64)


@step
def _list_members(table: Table, end: int, concept: int, tally: _Tally) -> int:
    count = 0
    for entry in range(end):
        rest = table.members[entry]
        while rest:
            row = 64 * table.places[entry] + lowest_bit(rest)
            tally.members[count], tally.seen_in[row] = row, concept
            count, rest = count + 1, rest & (rest - np.uint64(1))
    return count


@step
def _find_lacked_once(rows: Bits, count: int, tally: _Tally) -> bool:
    found = False
    for word in range(rows.shape[1]):
        once = twice = np.uint64(0)
        for index in range(count):
            lacked = ~rows[tally.members[index], word]
            twice |= once & lacked
            once |= lacked
        tally.lacked_once[word] = once & ~twice & tally.all_attributes[word]
        found |= tally.lacked_once[word] != 0
    return found


@step
def _credit_vital_rows(rows: Bits, count: int, concept: int, tally: _Tally) -> None:
    for index in range(count):
        row, vital = tally.members[index], np.uint64(0)
        for word in range(rows.shape[1]):
            vital |= tally.lacked_once[word] & ~rows[row, word]
        if vital:
            for slot in range(tally.starts[row], tally.starts[row + 1]):
                tally.gains[slot] += tally.seen_in[tally.partners[slot]] != concept


@bare_kernel
def _add_gains(arrays: Table, intents: Bits, rows: Bits, tally: _Tally, done: int, allowance: int) -> int:
    table = as_pointers(arrays)
    while done * table.width < len(intents) and allowance > 0:
        count = _list_members(table, find_extent(table, intents[done * table.width :]), done, tally)
        if _find_lacked_once(rows, count, tally):
            _credit_vital_rows(rows, count, done, tally)
        done, allowance = done + 1, allowance - 4 * table.height - 4 * count * table.width - 50
    return done
