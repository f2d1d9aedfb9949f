"""How many concepts a merge of two rows would remove.

A row is vital to a concept if the other rows of the extent share more than the intent. Merging rows a and b
removes just those concepts to which one of the two is vital while the other is outside the extent.
"""

from typing import NamedTuple

import numpy as np

from fcastudio.engine.bits import Bits, Integers
from fcastudio.engine.context import Context
from fcastudio.engine.kernel import bare_kernel, step
from fcastudio.engine.members import list_members
from fcastudio.engine.progress import Progress
from fcastudio.engine.reduction.extents import ONE, Table, find_extent, in_slices, table_of


class _Tally(NamedTuple):
    starts: Integers  # by row: where its partners start
    partners: Integers
    gains: Integers  # by partner
    members: Integers  # the extent in hand
    lacked_once: Bits  # the attributes that exactly one of its rows lacks


def merge_gains(context: Context, intents: Bits, pairs: Integers, progress: Progress) -> Integers:
    """For each of the (pairs, 2) rows, the number of `intents` that their merge would remove."""
    order = np.argsort(pairs.ravel(), kind="stable")
    count, words = context.rows.shape
    tally = _Tally(
        np.searchsorted(pairs.ravel()[order], np.arange(count + 1)),
        pairs.ravel()[order ^ 1],
        np.zeros(len(order), np.int64),
        np.zeros(count, np.int64),
        np.zeros(words, np.uint64),
    )
    table = table_of(context)
    for _, some in in_slices(context, intents, "Choosing merges", progress):
        _add_gains(table, some, tally)
    return np.bincount(order // 2, tally.gains, len(pairs)).astype(np.int64)


@step
def _find_lacked_once(table: Table, intent: Bits, count: int, tally: _Tally) -> bool:
    found = False
    for word in range(len(intent)):
        outside = table.all_attributes[word] & ~intent[word]
        once = twice = np.uint64(0)
        for index in range(count):
            lacked = outside & ~table.rows[tally.members[index], word]
            twice |= once & lacked
            once |= lacked
        tally.lacked_once[word] = once & ~twice
        found |= once != twice
    return found


@bare_kernel
def _add_gains(table: Table, intents: Bits, tally: _Tally) -> None:
    for concept in range(len(intents)):
        find_extent(table, intents[concept])
        count = list_members(table.extent, tally.members)
        if not _find_lacked_once(table, intents[concept], count, tally):
            continue
        for index in range(count):
            row, vital = tally.members[index], np.uint64(0)
            for word in range(intents.shape[1]):
                vital |= tally.lacked_once[word] & ~table.rows[row, word]
            if vital:
                for slot in range(tally.starts[row], tally.starts[row + 1]):
                    partner = tally.partners[slot]
                    tally.gains[slot] += not (table.extent[partner >> 6] >> np.uint64(partner & 63)) & ONE
