"""A many-valued table, stored by column."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from fcastudio.engine.bits import Floats, Integers
from fcastudio.engine.errors import InputError
from fcastudio.engine.scaling.words import to_number

Codes = NDArray[np.int32]


class CellError(InputError):
    """A fault in one cell of a table. A reader turns `row` and `column` into a place in its file."""

    def __init__(self, column: str, row: int, cause: str) -> None:
        super().__init__(f"Column “{column}”, row {row + 1:,}: {cause}")
        self.column, self.row, self.cause = column, row, cause


@dataclass(frozen=True, eq=False)
class Column:
    """Row i holds `texts[codes[i]]`. Numbers are spelt as Python spells them."""

    name: str
    texts: tuple[str, ...]
    codes: Codes

    @classmethod
    def from_cells(cls, name: str, cells: Iterable[str]) -> Self:
        known: dict[str, int] = {}
        codes = np.array([known.setdefault(cell, len(known)) for cell in cells], np.int32)
        return cls(name, tuple(known), codes)

    @cached_property
    def counts(self) -> Integers:
        """How many rows hold each text."""
        return np.bincount(self.codes, minlength=len(self.texts))

    @cached_property
    def numbers(self) -> Floats:
        """The number that each text spells, or NaN."""
        return np.fromiter(map(to_number, self.texts), np.float64, len(self.texts))

    def cells(self) -> tuple[str, ...]:
        return tuple(np.array(self.texts, object)[self.codes].tolist())

    def first_row(self, chosen: NDArray[np.bool_]) -> int:
        """The first row that holds one of the chosen texts."""
        return int(chosen[self.codes].argmax())


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of one length, whose names differ."""

    columns: tuple[Column, ...]

    @classmethod
    def from_cells(cls, columns: Mapping[str, Iterable[str]]) -> Self:
        return cls(tuple(Column.from_cells(name, cells) for name, cells in columns.items()))

    @property
    def row_count(self) -> int:
        return len(self.columns[0].codes) if self.columns else 0

    @cached_property
    def by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    def column(self, name: str) -> Column:
        if name not in self.by_name:
            raise InputError(f"The table has no column “{name}”.")
        return self.by_name[name]
