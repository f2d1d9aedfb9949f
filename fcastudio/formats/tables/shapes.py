"""Decide what a grid of cells is (crosses, values, pairs or baskets), and read it as that."""

from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from fcastudio.engine.context import Context
from fcastudio.engine.errors import InputError
from fcastudio.engine.progress import Progress
from fcastudio.engine.scaling import Table, defaults, words
from fcastudio.formats.imported import Imported
from fcastudio.formats.tables import crosses, footer, lists, many_valued
from fcastudio.formats.tables.frame import Frame, find_frame
from fcastudio.formats.tables.grid import Grid
from fcastudio.formats.tables.numbers import looks_numeric
from fcastudio.formats.tables.split_numbers import check_split_numbers
from fcastudio.project.origin import ReadOptions, Shape


@dataclass(frozen=True, eq=False)
class Unscaled:
    """A table of values, which has yet to be scaled."""

    table: Table
    name_column: str | None
    options: ReadOptions
    frame: Frame
    margins: tuple[str, ...]  # columns of row numbers or totals, which get no attributes by default


def read_grid(grid: Grid, options: ReadOptions, as_values: bool, progress: Progress) -> Imported | Unscaled:
    """`as_values` stands in for a shape where the options name none."""
    if not len(grid):
        return Imported(Context([]), replace(options, shape="crosses"), ["The table is empty."])
    shape = options.shape or ("values" if as_values else None)
    if options.separator == "," and options.decimal != "." and shape in (None, "values"):
        check_split_numbers(grid)
    if shape == "baskets" or (shape is None and lists.are_baskets(grid)):
        return lists.read_baskets(grid, options, progress)
    frame = find_frame(grid, options, progress)
    if shape == "pairs" or (shape is None and lists.are_pairs(frame)):
        return lists.read_pairs(grid, frame, options, progress)
    return _read_columns(frame, options, shape, progress)


def _read_columns(
    frame: Frame, options: ReadOptions, shape: Shape | None, progress: Progress
) -> Imported | Unscaled:
    is_chosen = options.name_column is not None
    name_column = _chosen_column(frame, options.name_column) if is_chosen else _names_of_crosses(frame)
    used = replace(options, header=frame.header, name_column=0 if name_column is None else name_column + 1)
    others = np.delete(frame.columns, [] if name_column is None else name_column)
    if shape is None and not len(others) and not words.is_naming(frame.names[0]):
        raise InputError("No table was found: the lines are not divided into cells.")
    if shape == "crosses" or (shape is None and crosses.are_crosses(frame.body, others, progress)):
        context = crosses.read_crosses(frame, name_column, progress)
        if shape is None:
            crosses.check_plausible(frame, context)
        labels = many_valued.distinct_labels(frame)
        return Imported(context, replace(used, shape="crosses"), frame.notes, headings=labels)
    if not is_chosen and not frame.has_corner:
        name_column = None
    table = many_valued.read_table(frame, name_column, options, progress)
    name = None if name_column is None else table.columns[name_column].name
    if name is None and not is_chosen:
        name = defaults.find_name_column(table)
    elif not is_chosen:
        name = defaults.names_beside_index(table) or name
    used = replace(used, shape="values", name_column=name or 0)
    return Unscaled(table, name, used, frame, _margins(frame, table, name))


def _margins(frame: Frame, table: Table, name_column: str | None) -> tuple[str, ...]:
    first, last = table.columns[0], table.columns[-1]
    is_index = frame.has_corner and all(map(str.isdigit, first.texts)) and len(first.texts) == table.row_count
    is_grand = footer.GRAND_TOTAL.fullmatch(last.name) and (
        frame.has_summary or last.name.casefold() != "all"
    )
    # Beside other values, a plain "Total" may well be what the analysis is about.
    others = (column for column in table.columns[is_index:-1] if column.name != name_column)
    is_total = is_grand or (footer.TOTAL.fullmatch(last.name) and all(map(defaults.is_yes_no, others)))
    is_sum = bool(is_total) and len(table.columns) > 3 and not (last.strays.any() or defaults.is_yes_no(last))
    return (first.name,) * is_index + (last.name,) * is_sum


def _chosen_column(frame: Frame, choice: int | str | None) -> int | None:
    labels = many_valued.distinct_labels(frame)
    if choice in labels:
        return labels.index(str(choice))
    if isinstance(choice, int) and 0 <= choice <= len(labels):
        return choice - 1 if choice else None
    raise InputError(f"The table has no column “{choice}” to take the names from.")


def _names_of_crosses(frame: Frame) -> int | None:
    """Were the table one of crosses, its first column would name the objects, unless it holds values."""
    if frame.has_corner or words.is_naming(frame.names[0]) or not len(frame.body) or len(frame.columns) == 1:
        return 0
    codes = frame.body.column(frame.columns[0])[:1000]
    texts = frame.body.names(np.unique(codes))
    if 2 * len(texts) <= len(codes) or words.are_marks(texts):
        return None
    if not all(looks_numeric(text) for text in texts if text):
        return 0
    # Numbers are names where they count the rows, as years do and ages do not.
    steps = np.diff(words.to_numbers(frame.body.names(codes)))
    return 0 if (steps == 1).all() else None
