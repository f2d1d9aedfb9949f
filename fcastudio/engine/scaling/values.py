"""The values of a column: its texts, with other spellings merged and missing ones set aside."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fcastudio.engine.bits import Floats, Integers
from fcastudio.engine.scaling import units, words
from fcastudio.engine.scaling.scale import Scale
from fcastudio.engine.scaling.table import Column

MISSING = -1

_RANGE = re.compile(
    r"(?:(under|below|less than|up to|<=?|≤)|(over|above|more than|>=?|≥))?"
    r" ?[$€£]?(-?\d+(?:,\d{3})*(?:\.\d+)?)"
)


class Values(NamedTuple):
    """From low to high. `numbers` is None unless every value is a number."""

    labels: Sequence[str]
    numbers: Floats | None
    counts: Integers
    of_text: Integers  # for each text of the column its value, or MISSING


def values_of(column: Column, scale: Scale) -> Values:
    if scale.text_is_missing or not column.strays.any():
        return _numbers(column)
    return _words(column, scale)


def _numbers(column: Column) -> Values:
    present = np.flatnonzero(~np.isnan(column.numbers))
    numbers, first, inverse = np.unique(column.numbers[present], return_index=True, return_inverse=True)
    of_text = np.full(len(column.texts), MISSING)
    of_text[present] = inverse
    labels = [_number_label(column, index) for index in present[first].tolist()]
    return Values(labels, numbers, _counts(column, of_text, len(labels)), of_text)


def _number_label(column: Column, index: int) -> str:
    # Whole numbers may be codes, whose leading zeros matter.
    text = column.texts[index]
    return text if text.isdigit() or column.unit else column.number_text(float(column.numbers[index]))


def _words(column: Column, scale: Scale) -> Values:
    present = np.flatnonzero(~column.missing).tolist()
    keys = {index: key_of(column.texts[index], scale) for index in present}
    counts = column.counts.tolist()
    spelling: dict[str, str] = {}
    for index in sorted(present, key=counts.__getitem__, reverse=True):
        spelling.setdefault(keys[index], " ".join(column.texts[index].split()))
    ranked = _in_order(list(spelling), [key_of(word, scale) for word in scale.order])
    rank = {key: position for position, key in enumerate(ranked)}
    of_text = np.full(len(column.texts), MISSING)
    of_text[present] = [rank[keys[index]] for index in present]
    return Values([spelling[key] for key in ranked], None, _counts(column, of_text, len(ranked)), of_text)


def key_of(text: str, scale: Scale) -> str:
    return text if scale.match_case else words.fold(text)


def _in_order(keys: list[str], chosen: Sequence[str]) -> list[str]:
    """The chosen order, or that of a well-known scale of words or ranges; else numbers, then the alphabet."""
    order = chosen or next((known for known in words.ORDERS if set(keys) <= set(known)), ())
    rank = {key: position for position, key in enumerate(order or _as_ranges(keys))}

    def place(key: str) -> tuple[int, float, str]:
        number = words.to_number(key)
        return rank.get(key, len(rank)), number if number == number else np.inf, key

    return sorted(keys, key=place)


def _as_ranges(keys: list[str]) -> list[str]:
    """In order if each starts with a number, as "under 18", "18-24" and "5 - great" do. Otherwise none."""
    starts = {}
    for key in keys:
        if not (match := _RANGE.match(key)):
            return []
        starts[key] = float(match[3].replace(",", "")), bool(match[2]) - bool(match[1]), key
    return [] if len(units.units_in(keys)) > 1 else sorted(keys, key=starts.__getitem__)


def _counts(column: Column, of_text: Integers, size: int) -> Integers:
    present = of_text != MISSING
    return np.bincount(of_text[present], column.counts[present], size).astype(np.int64)
