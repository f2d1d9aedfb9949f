"""What the user should know about a scaled table, and might not see in its attributes."""

import numpy as np

from fcastudio.engine.names import abridge
from fcastudio.engine.scaling import dates, words
from fcastudio.engine.scaling.scaled_table import ScaledTable
from fcastudio.engine.scaling.table import Column


def remarks(scaled: ScaledTable) -> list[str]:
    giving = {column for column, _ in scaled.attribute_keys} | {scaled.scaling.name_column}
    idle = [f"“{column.name}”" for column in scaled.table.columns if column.name not in giving]
    unclear = [
        f"“{column.name}”"
        for column in scaled.table.columns
        if column.name != scaled.scaling.name_column and dates.are_dates(column.texts) and not column.is_dated
    ]
    merged, slips = [], []
    for scale in scaled.scaling.scales:
        column = scaled.table.column(scale.column)
        if (
            scale.kind == "nominal"
            and scale.column != scaled.scaling.name_column
            and len(column.texts) < 1000
        ):
            merged += [] if scale.match_case else _merged_spellings(column)
            slips += _slips(column)
    return [
        f"{sentence}: {abridge(examples, len(examples), 4)}."
        for sentence, examples in (
            ("These columns give no attributes", idle),
            ("Day and month cannot be told apart, so these dates count as words", unclear),
            ("Other spellings count as the same value", merged),
            ("Possible typing errors among yes and no", slips),
        )
        if examples
    ]


def _merged_spellings(column: Column) -> list[str]:
    first: dict[str, str] = {}
    pairs = [(first.setdefault(words.fold(text), text), text) for text in column.texts]
    return [f"“{usual[:30]}” and “{other[:30]}”" for usual, other in pairs if usual != other]


def _slips(column: Column) -> list[str]:
    is_odd = np.array([mark is None for mark in words.marks(column.texts)], np.bool_) & ~column.missing
    if column.counts[is_odd].sum() != 1 or len(column.codes) < 10 or column.numbers[is_odd][0] == 2:
        return []  # a single 2 is more likely a count
    return [f"“{column.texts[is_odd.argmax()][:30]}” in column “{column.name}”"]
