"""The one way to point at rows, columns and cells of the table."""

from typing import Literal

import numpy as np

from fcastudio.engine import bits
from fcastudio.engine.bits import Bits, Booleans, Integers

Tone = Literal["accent", "warning"]


class Mark:
    """Lights the names of some objects and attributes, and the cells where they meet.

    Lines are given by id, so a mark stays on them while the table is edited. With `cells`, only those cells
    are lit: it has a packed row for each of `object_ids`, with a bit for each of `attribute_ids`.
    With `names_only`, no cell is.
    """

    def __init__(
        self,
        object_ids: Integers,
        attribute_ids: Integers,
        tone: Tone = "accent",
        *,
        cells: Bits | None = None,
        names_only: bool = False,
    ) -> None:
        self.tone, self._cells, self.names_only = tone, cells, names_only
        self._objects, self._attributes = IdIndex(object_ids), IdIndex(attribute_ids)

    def lit(self, row_ids: Integers, column_ids: Integers) -> Booleans:
        """(1 + rows, 1 + columns): which of these cells are lit, the names first."""
        rows, columns = self._objects.find(row_ids), self._attributes.find(column_ids)
        lit = np.outer(np.append(True, rows >= 0), np.append(True, columns >= 0))
        if self._cells is not None:
            flags = bits.unpack(self._cells[rows[rows >= 0]], len(self._attributes))[:, columns[columns >= 0]]
            lit[1:, 1:][np.ix_(rows >= 0, columns >= 0)] = flags
            lit[0] = lit[:, 0] = False
        elif self.names_only:
            lit[1:, 1:] = False
        lit[0, 0] = False
        return lit


class IdIndex:
    def __init__(self, ids: Integers) -> None:
        self._order = np.argsort(ids) if (np.diff(ids) < 0).any() else None
        self._sorted = ids if self._order is None else ids[self._order]

    def __len__(self) -> int:
        return len(self._sorted)

    def find(self, ids: Integers) -> Integers:
        """The index of each id, or −1."""
        if not len(self._sorted):
            return np.full(len(ids), -1)
        places = np.searchsorted(self._sorted, ids).clip(max=len(self._sorted) - 1)
        return np.where(
            self._sorted[places] == ids, places if self._order is None else self._order[places], -1
        )
