"""Columns of arrays as Python values, a batch at a time, for lists of hundreds of thousands of rows."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fcastudio.engine import bits
from fcastudio.engine.bits import Bits

_CELLS_AT_ONCE = 200_000


def names_in(sets: Bits, names: Sequence[str]) -> Iterator[list[str]]:
    """The members of each set."""
    table, step = np.array(list(names), object), max(1, _CELLS_AT_ONCE // max(1, len(names)))
    for start in range(0, len(sets), step):
        batch = sets[start : start + step]
        members = table[bits.unpack(batch, len(names)).nonzero()[1]].tolist()
        ends = np.cumsum(bits.count(batch)).tolist()
        yield from (members[first:end] for first, end in pairwise([0, *ends]))


def values_in(column: NDArray[Any]) -> Iterator[Any]:
    """None stands for NaN."""
    for start in range(0, len(column), _CELLS_AT_ONCE):
        batch = column[start : start + _CELLS_AT_ONCE]
        values = batch.astype(object)
        values[np.isnan(batch)] = None
        yield from values.tolist()
