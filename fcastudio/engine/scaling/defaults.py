"""The scales that a table gets unless the user chooses others."""

import math
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from fcastudio.engine.progress import Progress, silent
from fcastudio.engine.scaling import items, words
from fcastudio.engine.scaling.cuts import with_cuts
from fcastudio.engine.scaling.scale import Scale, Scaling
from fcastudio.engine.scaling.table import Column, Table

_MOST_CODES = 10
_MOST_CATEGORIES = 250


def default_scaling(table: Table, name_column: str | None, progress: Progress = silent) -> Scaling:
    scales = []
    for position, column in enumerate(table.columns):
        progress("Choosing scales", position / len(table.columns))
        scales.append(Scale(column.name, "ignore") if column.name == name_column else default_scale(column))
    # An empty column is an attribute among crosses, but only an unanswered question among values.
    empty = {column.name for column in table.columns if column.texts == ("",)}
    kinds = [scale.kind for scale in scales if scale.kind != "ignore" and scale.column not in empty]
    if 2 * kinds.count("yes/no") < len(kinds):
        scales = [replace(scale, kind="ignore") if scale.column in empty else scale for scale in scales]
    return Scaling(name_column, tuple(scales))


def default_scale(column: Column) -> Scale:
    rows, distinct = len(column.codes), len(column.texts)
    if is_yes_no(column):
        return Scale(column.name, "yes/no")
    if separator := items.clear_separator(column):
        return Scale(column.name, "list", separator=separator)
    if is_identifier(column) and rows > _MOST_CODES:
        return Scale(column.name, "ignore")
    if _is_measurement(column):
        return with_cuts(Scale(column.name, "bins"), column, "quantile")
    if distinct > _MOST_CATEGORIES or (distinct > 30 and distinct > 0.8 * rows) or _holds_comments(column):
        return Scale(column.name, "ignore")
    # "AA", "Aa" and "aa" are three values: nobody keeps a column of one value in several spellings.
    spellings = [text for text in column.texts if text.isalpha()]
    only_case = (
        len(spellings) > 1 and len({text.casefold() for text in spellings}) == 1 and len(spellings[0]) < 3
    )
    return Scale(column.name, "nominal", match_case=only_case)


def is_yes_no(column: Column) -> bool:
    if len(column.texts) > 30:
        return False
    pairs = zip(column.texts, column.missing, strict=True)
    return words.are_marks([text for text, is_missing in pairs if not text or not is_missing])


def is_identifier(column: Column) -> bool:
    """Row numbers, or nearly unique whole numbers or words under a heading such as "id"."""
    rows = len(column.codes)
    if len(column.texts) < 0.8 * rows or (column.numbers % 1 > 0).any():
        return False
    if words.is_naming(column.name):
        return True
    numbers = column.numbers[column.codes]
    return rows > 3 and numbers[0] in (0, 1) and bool((np.diff(numbers) == 1).all())


def find_name_column(table: Table) -> str | None:
    """Nearly unique words that come first or are headed as names; else an identifier, or unique words."""
    first, *others = table.columns
    if not others:
        return None
    if _holds_names(first) and not first.is_dated:
        return first.name
    headed = _headed_as_names(others)
    is_alone = sum(not is_yes_no(column) for column in table.columns) == 1
    unique = [column for column in others if len(column.texts) == table.row_count]
    unique = [column for column in unique if is_alone or _are_labels(column.texts)]
    candidates = headed + [first] * (is_identifier(first) or _holds_names(first))
    return next((column.name for column in candidates + list(filter(_holds_names, unique))), None)


def names_beside_index(table: Table) -> str | None:
    """The column of names, where R or pandas has put its row numbers in front of it."""
    index, *others = table.columns
    if len(others) < 2 or not all(map(str.isdigit, index.texts)):
        return None
    unique = [column for column in others[:1] if len(column.texts) == table.row_count and not column.is_dated]
    candidates = [*_headed_as_names(others), *filter(_holds_names, unique)]
    return next((column.name for column in candidates), None)


def _are_labels(texts: Sequence[str]) -> bool:
    """Too many to differ by chance, and too short for comments."""
    return len(texts) > _MOST_CODES and all(text[:1].isalpha() and len(text) <= 40 for text in texts[:1000])


def _headed_as_names(columns: list[Column]) -> list[Column]:
    return [column for column in columns if is_identifier(column) and _holds_names(column)]


def _holds_names(column: Column) -> bool:
    share = 0.5 if words.is_naming(column.name) else 0.75
    if len(column.texts) < share * len(column.codes) or is_yes_no(column):
        return False
    if not words.is_naming(column.name) and (column.unit or items.clear_separator(column)):
        return False
    sample = column.texts[:1000]
    return 2 * sum(math.isnan(words.to_number(text)) for text in sample) > len(sample)


def _holds_comments(column: Column) -> bool:
    """Mostly empty, and otherwise phrases that hardly repeat."""
    present = [column.texts[index] for index in np.flatnonzero(~column.missing)]
    rows = int(column.counts[~column.missing].sum())
    is_sparse = 2 * rows <= len(column.codes) and len(present) > max(2, 0.8 * rows)
    return is_sparse and 2 * sum(len(text.split()) > 2 for text in present) > len(present)


def _is_measurement(column: Column) -> bool:
    """Numbers, but for a few slips, that are too many or too fine to be codes or small counts."""
    present = ~np.isnan(column.numbers)
    numbers, rows = np.unique(column.numbers[present]), int(column.counts[present].sum())
    if len(numbers) <= 2 or 4 * column.counts[column.strays].sum() > rows:
        return False
    if any(len(text) > 3 and text[0] == "0" and text.isdigit() for text in column.texts[:1000]):
        return False  # postcodes and the like
    if words.is_coding(column.name) and not (numbers % 1).any():
        return False
    if len(numbers) > _MOST_CODES:
        return True
    small_counts = not (numbers % 1).any() and np.abs(numbers).max() <= _MOST_CODES
    return not small_counts and 2 * len(numbers) > rows


def carried_over(scaling: Scaling, table: Table, progress: Progress = silent) -> tuple[Scaling, list[str]]:
    """These scales for a newer version of their table, and notes on the columns that came or went."""
    old = {scale.column: scale for scale in scaling.scales}
    respelt = {words.fold(name): scale for name, scale in old.items() if name not in table.by_name}
    scales, notes = [], []
    for column in table.columns:
        progress("Choosing scales", None)
        scale = old.pop(column.name, None) or respelt.pop(words.fold(column.name), None)
        if scale is not None:
            scales.append(_fitted(scale, column))
        elif column.name == scaling.name_column:
            scales.append(Scale(column.name, "ignore"))
        else:
            scales.append(default_scale(column))
            notes.append(f"Column “{column.name}” is new, and has the default scale.")
    notes += [
        f"Column “{scale.column}” is not in the table, so its scale is unused." for scale in respelt.values()
    ]
    name_column = scaling.name_column
    if name_column is not None and name_column not in table.by_name:
        name_column = {words.fold(name): name for name in table.by_name}.get(words.fold(name_column))
    return Scaling(name_column, tuple(scales)), notes


def _fitted(scale: Scale, column: Column) -> Scale:
    """A scale that lacks its cut points gets them from the column."""
    scale = replace(scale, column=column.name)
    if scale.uses_cuts and not scale.cuts:
        return with_cuts(scale, column, "quantile" if scale.cutting == "values" else scale.cutting)
    return scale
