"""Find the table among the cells: past its title, under its header, and above its footnotes."""

import math
import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from fcastudio.engine.bits import Integers
from fcastudio.engine.errors import InputError
from fcastudio.engine.names import counted
from fcastudio.engine.progress import Progress
from fcastudio.engine.scaling import words
from fcastudio.formats.imported import AmbiguousError, quoted
from fcastudio.formats.tables.grid import Grid
from fcastudio.formats.tables.numbers import looks_numeric

_SAMPLE = 300


class Frame(NamedTuple):
    body: Grid
    columns: Integers  # the positions that are in use
    names: list[str]  # of these columns; empty where the file gives none
    header: int  # its line, or 0
    notes: list[str]

    @property
    def has_corner(self) -> bool:
        """Whether the header leaves the first column unnamed, as it does for a column of names."""
        return bool(self.header) and self.names[:1] == [""]

    def labels(self) -> list[str]:
        return [name or f"column {number}" for number, name in enumerate(self.names, 1)]


def find_frame(grid: Grid, header: int | None, progress: Progress) -> Frame:
    start, has_header = _find_start(grid) if header is None else _chosen_start(grid, header)
    notes = [skipped_note(grid, 0, start, "above")] if start else []
    body = grid.only(slice(start + has_header, None))
    if (end := _end_of_table(body)) < len(body):
        notes.append(skipped_note(body, end, len(body), "below"))
        body = body.only(slice(end))
    names = _header_names(grid, start, body) if has_header else []
    width = max(len(names), int(body.widths.max(initial=0)))
    names += [""] * (width - len(names))
    used = np.array([bool(name) for name in names], np.bool_)
    for _, block in body.blocks(np.flatnonzero(~used), progress):
        used[[not name for name in names]] |= block.any(axis=0)
    if has_header and width and not len(body):
        used[0] = True  # the corner of a table without objects
    columns = np.flatnonzero(used)
    return Frame(
        body, columns, [names[index] for index in columns], int(grid.lines[start]) * has_header, notes
    )


def skipped_note(grid: Grid, start: int, end: int, where: str) -> str:
    text = quoted(" ".join(filter(None, grid.row(start))))
    return f"Skipped {counted(end - start, grid.unit.lower())} {where} the table, starting with {text}."


def _chosen_start(grid: Grid, header: int) -> tuple[int, bool]:
    if header == 0:
        return title_rows(grid), False
    start = int(np.searchsorted(grid.lines, header))
    if start == len(grid):
        raise InputError(f"{grid.unit} {header:,} cannot be the header: the table ends before it.")
    return start, True


def title_rows(grid: Grid) -> int:
    """Rows of one cell on top of a table whose other rows all have more."""
    lengths = grid.lengths[:_SAMPLE]
    if len(lengths) > 5 and (lengths[1:] == lengths[1]).all() and abs(lengths[0] - lengths[1]) > 1:
        return 1  # a title with the separator in it
    alone = grid.filled[:_SAMPLE] == 1
    count = int(alone.argmin())
    is_short = grid.lengths[:count] < grid.lengths[count]
    return (
        count if not alone[count:].any() and (is_short.all() or grid.filled[count:_SAMPLE].min() > 2) else 0
    )


def _find_start(grid: Grid) -> tuple[int, bool]:
    """The first row of the table, and whether it is a header."""
    filled, widths = grid.filled[:_SAMPLE], grid.widths[:_SAMPLE]
    fullest = int(filled.max())
    # A header fills all its cells but the corner. A title or a remark fills few.
    is_title = (filled == 1) & (widths < widths.max()) | (filled > 1) & (2 * filled <= fullest)
    is_title |= (filled == 1) & (fullest > 2)
    first = int(is_title.argmin())
    if first and _is_header(grid, first):
        return first, True
    if first and _is_header(grid, first) is None and filled[first] >= fullest - 1:
        return first, True
    start = title_rows(grid) if grid.row(0)[0] else 0
    return start, _is_header(grid, start) is not False


def _is_header(grid: Grid, index: int) -> bool | None:
    """Whether this row differs in kind from those below it. None where nothing tells."""
    row = grid.row(index)[:_SAMPLE]
    below = grid.block(slice(index + 1, index + _SAMPLE), np.arange(len(row)))
    margin = next((column for column, cell in enumerate(row) if cell or below[:, column].any()), 0)
    row, below = row[margin:], below[:, margin:]
    columns = [[grid.texts[code] for code in codes if code] for codes in below.T.tolist()]
    if not row[0] and len(columns[0]) == len(below):
        return True
    if len(below) and (grid.lengths[index + 1 : index + _SAMPLE] == grid.lengths[index] + 1).all():
        return True
    votes = [_vote(cell, column) for cell, column in zip(row, columns, strict=True) if cell]
    numbers = [words.to_number(cell) for cell in row[1:]]
    counts_up = len(numbers) > 2 and len({high - low for low, high in pairwise(numbers)}) == 1
    if counts_up and numbers[1] > numbers[0] and math.isnan(words.to_number(row[0])) and None in votes[:1]:
        return True  # such as years
    if len(row) > 1 and all(words.mark(cell) is not None for cell in row[1:]) and True not in votes[1:]:
        return words.is_naming(row[0]) or (not len(below) and not row[0])
    if True in votes:
        return 3 * votes.count(True) >= votes.count(False) or words.is_naming(row[0])
    return False if False in votes and not words.is_naming(row[0]) else None


def _vote(cell: str, column: list[str]) -> bool | None:
    """Whether a cell looks like the heading of these cells."""
    present = [text for text in column if text.casefold() not in words.MISSING]
    distinct = {words.fold(text) for text in present}
    if words.fold(cell) in distinct:
        return False
    if not present or cell.casefold() in words.MISSING | words.DASHES:
        return None
    if all(words.mark(text) is not None for text in distinct):
        return words.mark(cell) is None
    if 5 * sum(map(looks_numeric, present)) >= 4 * len(present):
        return not looks_numeric(cell)
    if re.search(r"\d", cell) and _pattern(cell) in map(_pattern, distinct):
        return False
    return True if 2 * len(distinct) <= len(present) else None


def _pattern(text: str) -> str:
    return re.sub(r"\d+", "0", words.fold(text))


def _end_of_table(body: Grid) -> int:
    """Footnotes are rows of one cell, set off by an empty row, under rows that all have more."""
    several = np.flatnonzero(body.filled > 1)
    end = int(several[-1]) + 1 if len(several) else len(body)
    if end == len(body) or body.lines[end] == body.lines[end - 1] + 1:
        return len(body)
    # In a table of crosses and blanks, such a row may be an object without crosses.
    is_full = (body.filled[:end] >= body.filled.max() - 1).mean() > 0.9 and body.filled.max() > 3
    is_short = body.lengths[end] < body.lengths[:end].min()
    is_remark = re.match(r"[*#]|\w+:\s", body.row(end)[-1])
    return end if is_full or is_short or is_remark else len(body)


def _header_names(grid: Grid, start: int, body: Grid) -> list[str]:
    """With an empty corner put in front where the file has none."""
    names, length = grid.row(start), int(grid.lengths[start])
    if len(body) and names[0] and (body.lengths == length + 1).all():
        if (body.widths > len(names)).any():
            return ["", *names]
        if not words.is_naming(names[0]) and (body.filled < len(names)).any() and _has_only_marks(body):
            raise AmbiguousError(
                f"{grid.place(start)} has one cell fewer than the rows below, which end in an empty cell. "
                "If it lacks the corner cell, put a separator at its start; otherwise put one at its end.",
                "header",
            )
    if (too_wide := body.widths > length).any():
        row = int(too_wide.argmax())
        raise AmbiguousError(
            f"{body.place(row)} has {body.widths[row]:,} cells, but the header ({grid.place(start).lower()}) "
            f"has {length:,}. A text with a separator in it needs quotes. If each line is a name and a list "
            "of attributes, choose the shape “baskets”.",
            "shape",
        )
    return names


def _has_only_marks(body: Grid) -> bool:
    rows = range(min(len(body), _SAMPLE))
    return all(words.mark(cell) is not None for row in rows for cell in body.row(row)[1:])
