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
_YEAR = r"\d\d(?:\d\d)?"
_FORMS = (
    r"\d{4}([-/.])\d\d?\2\d\d?",
    rf"\d\d?([-/.])\d\d?\3{_YEAR}",
    rf"\d\d?[- ]{_MONTH}[- ]{_YEAR}",
    rf"{_MONTH} \d\d?,? {_YEAR}",
)
_TIME = r"[T ]\d\d?:\d\d[\w :.+-]{0,30}"
_DATE = re.compile(f"({'|'.join(_FORMS)})(?:{_TIME})?", re.ASCII | re.IGNORECASE)
_SHORT_YEAR = re.compile(r"(?!\d{4}).*\D(\d\d)")
_VERSION = re.compile(r"(?:\d\.\d\d?|\d\d\.\d)\.\d\d")
_SAMPLE = 200


def are_dates(texts: Sequence[str]) -> bool:
    sample = texts[:_SAMPLE]
    found = sum(_DATE.fullmatch(text) is not None and not _VERSION.fullmatch(text) for text in sample)
    return 2 * found > len(sample)


def have_short_years(texts: Sequence[str]) -> bool:
    return any(
        (match := _DATE.fullmatch(text)) and _SHORT_YEAR.fullmatch(match[1]) for text in texts[:_SAMPLE]
    )


def to_days(texts: Sequence[str]) -> Floats | None:
    """NaN for what is no date. None where, as in 01/02/2024, no text tells the day from the month."""
    written = [match[1] if (match := _DATE.fullmatch(text)) else "" for text in texts]
    distinct = {text for text in written if text}
    if _may_start_with_years(distinct):
        return None
    full = _with_centuries(distinct)
    readings = [{text: _day(full[text], day_first) for text in distinct} for day_first in (True, False)]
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


def _may_start_with_years(texts: set[str]) -> bool:
    """As in 24-03-15 and 24-04-02, where the first number varies less than the last."""
    matches = [re.fullmatch(r"(\d\d)[-/](?:0\d|1[012])[-/]([0-2]\d|3[01])", text) for text in texts]
    firsts, lasts = ({match[part] for match in matches if match} for part in (1, 2))
    return all(matches) and len(firsts) <= len(lasts)


def _with_centuries(texts: set[str]) -> dict[str, str]:
    """Two-digit years run from 1930 to 2029, as in spreadsheets, unless that tears a run of them apart."""
    short = {text: int(match[1]) for text in texts if (match := _SHORT_YEAR.fullmatch(text))}
    years = sorted(set(short.values())) or [0]
    gaps = {year: (year - years[at - 1] - 1) % 100 + 1 for at, year in enumerate(years)}
    usual = min(years, key=lambda year: (year - 30) % 100)
    first = max(years, key=lambda year: gaps[year] * (3 if year == usual else 1))
    start = 1930 + (first - 30) % 100
    if first != usual and start + (100 - gaps[first]) / 2 > 2050:
        start -= 100  # the births of 1928 to 2005
    return {
        text: f"{text[:-2]}{start + (short[text] - first) % 100}" if text in short else text for text in texts
    }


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
