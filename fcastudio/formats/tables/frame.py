"""Find the table among the cells: past its title, under its header, and above its footnotes."""

from typing import NamedTuple

import numpy as np

from fcastudio.engine.bits import Booleans, Integers
from fcastudio.engine.errors import InputError
from fcastudio.engine.names import counted
from fcastudio.engine.progress import Progress
from fcastudio.engine.scaling import words
from fcastudio.formats.imported import AmbiguousError, quoted
from fcastudio.formats.tables import footer
from fcastudio.formats.tables.grid import Grid
from fcastudio.formats.tables.header import find_start, title_rows
from fcastudio.formats.tables.subheadings import count_subheadings, with_groups
from fcastudio.project.origin import ReadOptions


class Frame(NamedTuple):
    body: Grid
    columns: Integers  # the positions that are in use
    names: list[str]  # of these columns; empty where the file gives none
    header: int  # its line, or 0
    notes: list[str]
    has_summary: bool  # totals or footnotes stood under it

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
    subheadings = body.only(slice(count_subheadings(grid.row(start), body) if has_header else 0))
    if len(subheadings):
        notes.append(skipped_note(body, 0, len(subheadings), "of units or labels in"))
        body = body.only(slice(len(subheadings), None))
    whole, body = body, _without_summary(body, grid.row(start)[-1], notes)
    names = _header_names(grid, start, body, options.separator, notes) if has_header else []
    if len(subheadings):
        names = with_groups(names, names, subheadings.row(0))
    elif has_header and start and grid.filled[start - 1] > 1:
        names = with_groups(names, grid.row(start - 1), names)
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
        body,
        columns,
        [names[index] for index in columns],
        int(grid.lines[start]) * has_header,
        notes,
        len(body) < len(whole),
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


def _without_summary(body: Grid, last_heading: str, notes: list[str]) -> Grid:
    above_notes = footer.start_of_footnotes(body)
    end = footer.start_of_totals(body.only(slice(above_notes)), last_heading)
    if end < len(body):
        notes.append(skipped_note(body, end, len(body), "below"))
        body = body.only(slice(end))
    if end < above_notes and (subtotals := footer.find_subtotals(body)).any():
        notes.append(skipped_note(body.only(subtotals), 0, int(subtotals.sum()), "of subtotals in"))
        body = body.only(~subtotals)
    return body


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
