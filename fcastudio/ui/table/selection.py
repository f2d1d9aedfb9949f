"""The cursor and the selected block.

As in a spreadsheet, names are cells too: row NAME holds those of the attributes, and column NAME those of the
objects. The cursor can also stand one line past the end, where typing adds a line.
"""

from dataclasses import dataclass

import numpy as np

from fcastudio.engine.bits import Integers
from fcastudio.project.sheet import COLUMNS, ROWS

NAME = -1

Cell = tuple[int, int]  # (row, column)


def cell_at(side: int, position: int, across: int) -> Cell:
    return (position, across) if side == ROWS else (across, position)


def named_side(cell: Cell) -> int | None:
    """ROWS for an object's name, COLUMNS for an attribute's, and None for a cross or the corner."""
    if (cell[ROWS] == NAME) == (cell[COLUMNS] == NAME):
        return None
    return ROWS if cell[COLUMNS] == NAME else COLUMNS


@dataclass(frozen=True, eq=False)
class Block:
    """Every cell where one of the rows meets one of the columns."""

    cursor: Cell
    reach: Cell  # the corner that Shift moves
    spans: tuple[Integers, Integers]  # ascending
    whole: int | None = None  # the side whose lines were selected whole

    @classmethod
    def between(cls, cursor: Cell, reach: Cell | None = None) -> "Block":
        reach = reach or cursor
        return cls(cursor, reach, (_span(cursor[ROWS], reach[ROWS]), _span(cursor[COLUMNS], reach[COLUMNS])))

    @classmethod
    def of_lines(cls, side: int, positions: Integers, shape: Cell, start: int | None = None) -> "Block":
        """Whole lines with their names, and the cursor on the name of `start`."""
        first, last, across = int(positions[0]), int(positions[-1]), _span(NAME, shape[1 - side] - 1)
        start = first if start is None else start
        reach = cell_at(side, first if start == last else last, NAME)
        spans = (positions, across) if side == ROWS else (across, positions)
        return cls(cell_at(side, start, NAME), reach, spans, side)

    @classmethod
    def everything(cls, shape: Cell) -> "Block":
        return cls.between((NAME, NAME), (shape[ROWS] - 1, shape[COLUMNS] - 1))

    @property
    def is_single(self) -> bool:
        return len(self.spans[ROWS]) == len(self.spans[COLUMNS]) == 1

    def lines(self, side: int, shape: Cell) -> Integers:
        """The selected lines that exist in a table of this shape."""
        first, stop = np.searchsorted(self.spans[side], [0, shape[side]])
        return self.spans[side][first:stop]

    def has_names(self, side: int) -> bool:
        return bool(self.spans[1 - side][0] == NAME)

    def contains(self, cell: Cell) -> bool:
        return all(cell[side] in self.spans[side] for side in (ROWS, COLUMNS))

    def extended(self, reach: Cell, shape: Cell) -> "Block":
        if self.whole is None or not shape[self.whole]:
            return Block.between(self.cursor, reach)
        start, end = self.cursor[self.whole], min(max(0, reach[self.whole]), shape[self.whole] - 1)
        return Block.of_lines(self.whole, _span(start, end), shape, start)


def _span(start: int, end: int) -> Integers:
    return np.arange(min(start, end), max(start, end) + 1)
