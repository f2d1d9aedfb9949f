"""Numbers as people write them: decimal commas, grouped digits, per cent and currency signs."""

import math
import re
from typing import Literal

import numpy as np

from fcastudio.engine.progress import Progress
from fcastudio.engine.scaling import Column, items, words
from fcastudio.engine.scaling.table import CellError

Decimal = Literal[".", ","]

_SIGNS = r"(?:[%‰$€£¥₹₽]|R\$|CHF|EUR|USD|GBP)"
_WRAPPED = re.compile(
    rf"([-−+(]?)\s*{_SIGNS}?\s*([-−+]?[\d.,][\d.,'’\s]*(?:[eE][-+]?\d+)?)\s*{_SIGNS}?([-)]?)"
)
_DECIMAL_COMMA = re.compile(r"-?[0-9]{1,30},(?![0-9]{3}$)[0-9]{1,30}")  # not "1,234"
_GROUPED = {
    decimal: re.compile(
        rf"[-+]?[1-9]\d{{0,2}}(?:[{group}'’\s]\d{{2,3}})*[{group}'’\s]\d{{3}}(?:[{decimal}]\d*)?"
    )
    for decimal, group in (".,", ",.")
}


class UnclearNumberError(CellError):
    """The cell is one number with a decimal point, and another with a decimal comma."""


def plain(text: str, decimal: Decimal) -> str | None:
    """As Python spells it, or None if it is not a number with this decimal sign."""
    match = _WRAPPED.fullmatch(text) if len(text) < 50 else None
    if not match or (match[1] == "(") != (match[3] == ")"):
        return None
    digits, group = match[2].strip().replace("−", "-"), "," if decimal == "." else "."
    if _GROUPED[decimal].fullmatch(digits):
        digits = re.sub(rf"[{group}'’\s]", "", digits)
    if group in digits:
        return None
    number = ("-" if match[1] not in "+" or match[3] else "") + digits.replace(",", ".")
    return None if math.isnan(words.to_number(number)) else number


def looks_numeric(text: str) -> bool:
    return plain(text, ".") is not None or plain(text, ",") is not None


def respell_numbers(
    columns: list[Column], decimal: Decimal | None, separator: str | None, progress: Progress
) -> list[Column]:
    """The columns, with plain numbers in those that mostly hold numbers.

    "1,234" has two meanings. Other cells of its column decide, else those of the whole table.
    """
    swapped = [None if decimal == "." else _swap_commas(column, progress) for column in columns]
    readings = [
        {} if swap else _readings(column, decimal, separator, progress)
        for column, swap in zip(columns, swapped, strict=True)
    ]
    signs: list[set[Decimal]] = [
        {","} if swap else _telling_signs(column, reading)
        for column, swap, reading in zip(columns, swapped, readings, strict=True)
    ]
    everywhere = set().union(*signs)
    respelt = []
    for column, swap, reading, own in zip(columns, swapped, readings, signs, strict=True):
        progress("Reading numbers", None)
        known = {decimal} if decimal else own or everywhere
        respelt.append(_respell(column, reading, known, separator) if reading else swap or column)
    return respelt


def _swap_commas(column: Column, progress: Progress) -> Column | None:
    """The usual case, done quickly: plain numbers with a decimal comma and nothing else."""
    progress("Reading numbers", None)
    if not any(map(_DECIMAL_COMMA.fullmatch, column.texts[:100])) or any(
        "." in text for text in column.texts
    ):
        return None
    swapped = Column(column.name, tuple([text.replace(",", ".") for text in column.texts]), column.codes)
    return None if swapped.strays.any() else swapped


Readings = dict[int, tuple[str | None, str | None]]  # for a text: with a decimal point, with a comma


def _readings(column: Column, decimal: Decimal | None, separator: str | None, progress: Progress) -> Readings:
    """Of the texts that are not plainly numbers, where most of the column is numbers."""
    progress("Reading numbers", None)
    doubtful = np.isnan(column.numbers)
    sample = (column.bare_texts[index] for index in np.flatnonzero(doubtful)[:200])
    texts = [text for text in sample if not words.is_missing(text) and text.casefold() not in words.DASHES]
    if 2 * (sum(map(looks_numeric, texts)) + int((~doubtful).sum())) <= len(texts):
        return {}
    if items.clear_separator(column):
        return {}  # "1,3" beside "1,2,4" lists the numbers of answers
    if decimal == "," or separator == ";" or any("," in text for text in texts):
        doubtful |= ["." in text for text in column.texts]
    readings = {}
    for done, index in enumerate(np.flatnonzero(doubtful).tolist()):
        if done % 1000 == 0:
            progress("Reading numbers", None)
        reading = plain(column.bare_texts[index], "."), plain(column.bare_texts[index], ",")
        if reading != (None, None):
            readings[index] = reading
    return readings


def _telling_signs(column: Column, readings: Readings) -> set[Decimal]:
    signs: set[Decimal] = {
        "." if point else "," for point, comma in readings.values() if not (point and comma)
    }
    fractions = (index for index in np.flatnonzero(column.numbers % 1 > 0) if index not in readings)
    return signs | {"."} if next(fractions, None) is not None else signs


def _respell(column: Column, readings: Readings, known: set[Decimal], separator: str | None) -> Column:
    texts = list(column.texts)
    for index, (point, comma) in readings.items():
        # Where commas separate the cells, a comma inside a number groups its digits.
        if point and comma and point != comma and len(known) != 1 and (known or separator != ","):
            raise UnclearNumberError(
                column.name,
                int((column.codes == index).argmax()),
                f"“{texts[index]}” may be {point} or {comma}. Choose the decimal sign.",
            )
        texts[index] = f"{(comma or point) if known == {','} else (point or comma)} {column.unit}".strip()
    merged = Column.from_cells(column.name, texts)
    return Column(column.name, merged.texts, merged.codes[column.codes])
