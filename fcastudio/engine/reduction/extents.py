"""Questions about the extents of many attribute sets at once."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fcastudio.engine import bits
from fcastudio.engine.bits import Bits, Booleans
from fcastudio.engine.context import Context
from fcastudio.engine.intrinsics import lowest_bit
from fcastudio.engine.kernel import bare_kernel, step
from fcastudio.engine.progress import Progress
from fcastudio.engine.reduction.metric import SLICE

ONE = np.uint64(1)


class Table(NamedTuple):
    rows: Bits
    columns: Bits
    all_objects: Bits
    all_attributes: Bits
    extent: Bits  # of the set in hand


def table_of(context: Context) -> Table:
    objects, attributes = context.shape
    return Table(context.rows, context.columns, bits.full(objects), bits.full(attributes), bits.full(objects))


def in_slices(context: Context, sets: Bits, stage: str, progress: Progress) -> Iterator[tuple[slice, Bits]]:
    """The sets in parts, each of which takes a kernel a few milliseconds."""
    stride = max(1, SLICE // (context.columns.size + context.rows.size // 8 + 1))
    for start in range(0, len(sets), stride):
        progress(stage, start / len(sets))
        part = slice(start, start + stride)
        yield part, sets[part].copy()


def closures(context: Context, sets: Bits, progress: Progress) -> Bits:
    table, closed = table_of(context), np.zeros(sets.shape, np.uint64)
    for part, some in in_slices(context, sets, "Closing attribute sets", progress):
        _close(table, some, closed[part])
    return closed


def are_closed(context: Context, sets: Bits, progress: Progress) -> Booleans:
    return np.asarray((closures(context, sets, progress) == sets).all(axis=1))


@step
def find_extent(table: Table, attributes: Bits) -> None:
    extent = table.extent
    for place in range(len(extent)):
        extent[place] = table.all_objects[place]
    for word in range(len(attributes)):
        rest = attributes[word]
        while rest:
            column = table.columns[64 * word + lowest_bit(rest)]
            rest &= rest - ONE
            for place in range(len(extent)):
                extent[place] &= column[place]


@bare_kernel
def _close(table: Table, sets: Bits, closed: Bits) -> None:
    for index in range(len(sets)):
        find_extent(table, sets[index])
        for word in range(sets.shape[1]):
            shared = table.all_attributes[word]
            for place in range(len(table.extent)):
                rest = table.extent[place]
                while rest and shared != sets[index, word]:
                    shared &= table.rows[64 * place + lowest_bit(rest), word]
                    rest &= rest - ONE
            closed[index, word] = shared
