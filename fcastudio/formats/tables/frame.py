"""Find the table among the cells: past its title, under its header, and above its footnotes."""

import re
from typing import NamedTuple

import numpy as np

from fcastudio.engine.bits import Booleans, Integers
from fcastudio.engine.errors import InputError
from fcastudio.engine.names import counted
from fcastudio.engine.progress import Progress
from fcastudio.engine.scaling import words
from fcastudio.formats.imported import AmbiguousError, quoted
from fcastudio.formats.tables.grid import Grid
from fcastudio.formats.tables.header import SAMPLE, find_start, title_rows
from fcastudio.formats.tables.numbers import looks_numeric
from fcastudio.project.origin import ReadOptions

_TOTAL = re.compile(r"(grand )?totals?:?|sum(me)?:?|(ins)?gesamt:?|average:?|Σ", re.IGNORECASE)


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


def find_frame(grid: Grid, options: ReadOptions, progress: Progress) -> Frame:
    start, has_header = find_start(grid) if options.header is None else _chosen_start(grid, options.header)
    notes = [skipped_note(grid, 0, start, "above")] if start else []
    body = grid.only(slice(start + has_header, None))
    if has_header and (repeats := _repeats_of(grid, start, body)).any():
        notes.append(f"Skipped {counted(int(repeats.sum()), 'repeat')} of the header.")
        body = body.only(~repeats)
    if has_header and _has_units(body):
        notes.append(skipped_note(body, 0, 1, "of units in"))
        body = body.only(slice(1, None))
    end = _end_of_table(body)
    end -= end > 2 and _is_total(body.row(end - 1))
    if end < len(body):
        notes.append(skipped_note(body, end, len(body), "below"))
        body = body.only(slice(end))
    names = _header_names(grid, start, body, options.separator, notes) if has_header else []
    width = max(len(names), int(body.widths.max(initial=0)))
    names += [""] * (width - len(names))
    used = np.array([bool(name) for name in names], np.bool_)
    unnamed = np.flatnonzero(~used)
    for _, block in body.blocks(unnamed, progress):
        used[unnamed] |= block.any(axis=0)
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


def _repeats_of(grid: Grid, header: int, body: Grid) -> Booleans:
    """Files that were joined bring their header again."""
    cells = grid.codes[grid.starts[header] :][: grid.widths[header]]
    same = (body.widths == len(cells)) & (np.count_nonzero(cells) > 1) & bool(cells[0])
    for position, code in enumerate(cells):
        if same.any():
            same[same] = body.codes[body.starts[same] + position] == code
    return same


def _has_units(body: Grid) -> bool:
    """A row under the header with no name, no number and no cross, and like no other row."""
    if len(body) < 3 or body.row(0)[0] or not body.column(0)[1:].all():
        return False
    cells, *others = body.block(slice(SAMPLE), np.arange(min(SAMPLE, int(body.widths[0]))))
    recurs = ((np.array(others) == cells) & (cells != 0)).any()
    return not recurs and not any(looks_numeric(cell) or words.mark(cell) for cell in body.row(0))


def _is_total(cells: list[str]) -> bool:
    label, *sums = filter(None, cells)
    is_sum = bool(_TOTAL.fullmatch(label)) and all(map(looks_numeric, sums))
    return is_sum and any(words.mark(cell) is None for cell in sums)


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


def _header_names(grid: Grid, start: int, body: Grid, separator: str | None, notes: list[str]) -> list[str]:
    """With an empty corner put in front where the file has none."""
    names, length = grid.row(start), int(grid.lengths[start])
    if len(body) and names[0] and not words.is_naming(names[0]) and (body.lengths == length + 1).all():
        if (body.widths > len(names)).any():
            if not _has_only_marks(body):
                notes.append(_corner_note(grid, start, separator))
            return ["", *names]
        if (body.filled < len(names)).any() and _has_only_marks(body):
            raise InputError(
                f"{grid.place(start)} has one cell fewer than the rows below, which end in an empty cell. "
                "If it lacks the corner cell, put a separator at its start; otherwise put one at its end."
            )
    if (too_wide := body.widths > length).any():
        row = int(too_wide.argmax())
        raise AmbiguousError(
            f"{body.place(row)} has {body.widths[row]:,} cells, but the header ({grid.place(start).lower()}) "
            f"has {length:,}. A text or number with a separator in it needs quotes. If each line is a name "
            "and a list of attributes, choose the shape “baskets”.",
            "shape",
        )
    return names


def _corner_note(grid: Grid, header: int, separator: str | None) -> str:
    """Among values, an unquoted comma in every row looks just like a header without its corner."""
    if separator == ",":
        raise InputError(
            f"{grid.place(header)} has one cell fewer than the rows below. If a text in them has a comma, "
            "put it in quotes. If the first column only lacks a heading, put a comma at the start of "
            "that line."
        )
    return "The header is one cell short, so the first column is taken to have no heading."


def _has_only_marks(body: Grid) -> bool:
    return all(words.mark(cell) is not None for row in body.first_rows() for cell in row[1:])
