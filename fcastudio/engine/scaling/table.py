"""A many-valued table, stored by column."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from fcastudio.engine.bits import Booleans, Floats, Integers
from fcastudio.engine.errors import InputError
from fcastudio.engine.scaling import dates, units, words

Codes = NDArray[np.int32]


def texts_at(texts: Sequence[str], codes: Codes) -> tuple[str, ...]:
    """In short steps, so that other threads keep their turn."""
    found: list[str] = []
    for start in range(0, len(codes), 50_000):
        found += map(texts.__getitem__, codes[start : start + 50_000].tolist())
    return tuple(found)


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
        """The number that each text spells, or NaN. In a column of dates, the number of the day."""
        if self._days is not None:
            return self._days
        numbers, texts = np.empty(len(self.texts)), self.bare_texts
        for start in range(0, len(numbers), 500):
            numbers[start : start + 500] = words.to_numbers(texts[start : start + 500])
        return np.where(np.isfinite(numbers), numbers, np.nan)

    @cached_property
    def unit(self) -> str:
        """That which follows the numbers, if they have just one."""
        found = units.units_in(self.texts)
        return found[0] if len(found) == 1 else ""

    @cached_property
    def bare_texts(self) -> Sequence[str]:
        return [units.without_unit(text, self.unit) for text in self.texts] if self.unit else self.texts

    @cached_property
    def _days(self) -> Floats | None:
        return dates.to_days(self.texts) if dates.are_dates(self.texts) else None

    @property
    def is_dated(self) -> bool:
        return self._days is not None

    def number_text(self, number: float) -> str:
        return dates.day_text(number) if self.is_dated else f"{words.number_text(number)} {self.unit}".strip()

    @cached_property
    def errors(self) -> list[int]:
        """The texts that are a spreadsheet's error values."""
        others = np.flatnonzero(np.isnan(self.numbers)).tolist()
        return [index for index in others if words.is_error(self.texts[index])]

    @cached_property
    def missing(self) -> Booleans:
        """Which texts stand for a missing value."""
        others = np.flatnonzero(np.isnan(self.numbers)).tolist()
        short = {index: text.casefold() for index in others if len(text := self.texts[index]) < 5}
        doubtful = {index for index, word in short.items() if word in words.MISSING or word in words.DASHES}
        doubtful -= set(self.errors)
        word_count = len(others) - len(doubtful) - len(self.errors)
        if len(self.texts) - len(others) > word_count:
            meaning_missing = words.MISSING | words.DASHES
        elif word_count == sum(len(word) == 2 for index, word in short.items() if index not in doubtful) > 0:
            meaning_missing = words.MISSING  # among codes, NA is North America or Namibia
        else:
            meaning_missing = words.MISSING | {"na"}
        missing = np.zeros(len(self.texts), np.bool_)
        missing[[index for index in doubtful if short[index] in meaning_missing] + self.errors] = True
        return missing

    @property
    def strays(self) -> Booleans:
        """Which texts are neither numbers nor missing."""
        return np.isnan(self.numbers) & ~self.missing

    def cells(self) -> tuple[str, ...]:
        return self._cells

    @cached_property
    def _cells(self) -> tuple[str, ...]:
        return texts_at(self.texts, self.codes)

    def first_row(self, chosen: Booleans) -> int:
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
