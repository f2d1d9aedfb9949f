"""What the user should know about a scaled table, and might not see in its attributes."""

from collections.abc import Iterable

import numpy as np

from fcastudio.engine.names import abridge, counted
from fcastudio.engine.scaling import dates, units, words
from fcastudio.engine.scaling.scaled_table import ScaledTable
from fcastudio.engine.scaling.table import Column


def remarks(scaled: ScaledTable) -> list[str]:
    giving = {column for column, _ in scaled.attribute_keys}
    scales = [scale for scale in scaled.scaling.scales if scale.column != scaled.scaling.name_column]
    columns = [column for column in scaled.table.columns if column.name != scaled.scaling.name_column]
    used = [column for column in columns if column.name in giving]
    by_value = [(scale, scaled.table.column(scale.column)) for scale in scales if scale.kind == "nominal"]
    nominal = [column for _, column in by_value if len(column.texts) < 1000]
    exact = {scale.column for scale in scales if scale.match_case}
    found = {
        "These columns give no attributes": _names(column for column in columns if column.name not in giving),
        "The order of day, month and year is unclear, so these dates count as words": _names(
            column for column in columns if dates.are_dates(column.texts) and not column.is_dated
        ),
        "Two-digit years are read as": [text for column in used for text in _short_years(column)],
        "These columns mix units, so they count as words": [
            text for column in columns for text in _mixed_units(column)
        ],
        "These columns mix numbers and words, so each value is an attribute": _names(
            column for column in nominal if column.strays.any() and np.isfinite(column.numbers).sum() > 10
        ),
        "Spreadsheet errors count as missing": [text for column in used for text in _errors(column)],
        "Other spellings count as the same value": [
            text for column in nominal if column.name not in exact for text in _merged_spellings(column)
        ],
        "Many names repeat, and each row is an object of its own": _names(
            column
            for column in scaled.table.columns
            if column.name == scaled.scaling.name_column and len(column.texts) < 0.8 * len(column.codes)
        ),
        "Possible typing errors among yes and no": [text for column in nominal for text in _slips(column)],
    }
    return [f"{sentence}: {abridge(each, len(each), 4)}." for sentence, each in found.items() if each]


def _names(columns: Iterable[Column]) -> list[str]:
    return [f"“{column.name}”" for column in columns]


def _short_years(column: Column) -> list[str]:
    if not (column.is_dated and dates.have_short_years(column.texts) and np.isfinite(column.numbers).any()):
        return []
    first, last = (dates.day_text(end(column.numbers))[:4] for end in (np.nanmin, np.nanmax))
    return [f"{first if first == last else f'{first} to {last}'} in “{column.name}”"]


def _mixed_units(column: Column) -> list[str]:
    found = units.units_in(column.texts)
    return [f"“{column.name}” ({abridge(found, len(found), 3)})"] if len(found) > 1 else []


def _errors(column: Column) -> list[str]:
    if not column.errors:
        return []
    count = int(column.counts[column.errors].sum())
    return [f"{counted(count, 'cell')} like {column.texts[column.errors[0]]} in “{column.name}”"]


def _merged_spellings(column: Column) -> list[str]:
    first: dict[str, str] = {}
    pairs = [(first.setdefault(words.fold(text), text), text) for text in column.texts]
    return [f"“{usual[:30]}” and “{other[:30]}”" for usual, other in pairs if usual != other]


def _slips(column: Column) -> list[str]:
    is_odd = np.array([mark is None for mark in words.marks(column.texts)], np.bool_) & ~column.missing
    if column.counts[is_odd].sum() != 1 or len(column.codes) < 10 or column.numbers[is_odd][0] == 2:
        return []  # a single 2 is more likely a count
    if column.counts[~column.missing].sum() == 1:
        return []
    return [f"“{column.texts[is_odd.argmax()][:30]}” in column “{column.name}”"]
