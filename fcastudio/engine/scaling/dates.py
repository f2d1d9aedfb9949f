"""Dates as numbers: the days since the year 1, as `date.toordinal` counts them."""

import math
import re
from collections.abc import Sequence
from datetime import date

import numpy as np

from fcastudio.engine.bits import Floats

LAST_DAY = date.max.toordinal()

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_FORMS = (
    r"\d{4}([-/.])\d\d?\2\d\d?",
    r"\d\d?([-/.])\d\d?\3\d{4}",
    rf"\d\d?[- ]{_MONTH}[- ]\d{{4}}",
    rf"{_MONTH} \d\d?,? \d{{4}}",
)
_TIME = r"[T ]\d\d?:\d\d[\w :.+-]{0,30}"
_DATE = re.compile(f"({'|'.join(_FORMS)})(?:{_TIME})?", re.ASCII | re.IGNORECASE)
_SAMPLE = 200


def are_dates(texts: Sequence[str]) -> bool:
    sample = texts[:_SAMPLE]
    return 2 * sum(_DATE.fullmatch(text) is not None for text in sample) > len(sample)


def to_days(texts: Sequence[str]) -> Floats | None:
    """NaN for what is no date. None where, as in 01/02/2024, no text tells the day from the month."""
    written = [match[1] if (match := _DATE.fullmatch(text)) else "" for text in texts]
    distinct = {text: None for text in written if text}
    readings = [{text: _day(text, day_first) for text in distinct} for day_first in (True, False)]
    fitting = [sum(not math.isnan(day) for day in reading.values()) for reading in readings]
    if fitting[0] == fitting[1] and readings[0] != readings[1]:
        return None
    days = readings[fitting[1] > fitting[0]]
    return np.fromiter((days.get(text, math.nan) for text in written), np.float64, len(written))


def typed_day(text: str) -> float:
    """Of a date with the year first, or of the first day of a year or a month. NaN for any other text."""
    if not re.fullmatch(r"\d{4}(-\d\d?){0,2}-?", text, re.ASCII):
        return math.nan
    return _ordinal(*[*map(int, text.rstrip("-").split("-")), 1, 1][:3])


def day_text(day: float) -> str:
    return _date(day).isoformat()


def roundest_day(low: float, high: float) -> float:
    """Above `low` and up to `high`: the start of a year, else that of a month, else the day between."""
    middle = (low + high) // 2 + 1
    year, month = _date(middle).year, _date(middle).month
    for starts in (((year, 1), (year + 1, 1)), ((year, month), (year, month + 1))):
        if days := [day for start in starts if low < (day := _ordinal(*start, 1)) <= high]:
            return min(days, key=lambda day: abs(day - middle))
    return middle


def _date(day: float) -> date:
    return date.fromordinal(min(max(1, math.ceil(day)), LAST_DAY))


def _day(text: str, day_first: bool) -> float:
    if name := re.search("[a-z]{3}", text.lower()):
        day, year = re.findall(r"\d+", text)
        return _ordinal(int(year), _MONTHS.index(name[0]) + 1, int(day))
    first, second, third = re.split(r"[-/.]", text)
    if len(first) == 4:
        return _ordinal(int(first), int(second), int(third))
    # With full stops, the day comes first everywhere.
    day, month = (first, second) if day_first or "." in text else (second, first)
    return _ordinal(int(third), int(month), int(day))


def _ordinal(year: int, month: int, day: int) -> float:
    try:
        return float(date(year, month, day).toordinal())
    except ValueError:
        return math.nan
