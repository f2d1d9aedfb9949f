"""Numbers with a unit after them, such as "12 kg"."""

import re
from collections import Counter
from collections.abc import Sequence

# Only well-known units count, since "12A", "3rd" and "7 Elm" are no amounts.
_UNITS = (
    "[µμumk]?g|t|lbs?|oz|[nµμumck]?m|ft|in|inch(?:es)?|mi|miles?|[ck]?m[²³23]|sq ?ft|ha|[µμumcd]?[lL]|cc",
    "m?s|secs?|seconds?|mins?|minutes?|h|hrs?|hours?|days?|weeks?|months?|yrs?|years?|Jahre?|Tage?|ans?",
    "° ?[CF]?|km/h|mph|m/s|rpm|bpm|[kMG]?Hz|[kKMGT]B|dB|[kM]?Wh?|V|mAh|hp|k?cal|kJ|[hkM]?Pa|bar|psi|mmHg",
    "pp[mb]|(?:[µμum]?g|mmol)/(?:[dm]?[lL]|kg)|pcs|pts|px|kr|zł|Kč",
)
_SPELLINGS = "|".join(_UNITS)
_AMOUNT = re.compile(
    rf"([-−+]?[\d.,][\d.,'’\s]{{0,30}}?)\s*((?:{_SPELLINGS})|(?=\w\w)(?i:{_SPELLINGS}))\.?", re.UNICODE
)
_DECADE = re.compile(r"(?:1[5-9]|20)?\d0s")
_MEGA = re.compile("M(?:Wh?|Hz|Pa)")
_SAMPLE = 200


def units_in(texts: Sequence[str]) -> list[str]:
    """The commonest first, where most of the first texts with a digit are amounts."""
    sample = [text for text in texts[:_SAMPLE] if any(map(str.isdigit, text))]
    found = Counter(match[2] for text in sample if (match := _AMOUNT.fullmatch(text)))
    if 2 * found.total() <= len(sample) or all(map(_DECADE.fullmatch, sample)):
        return []
    spellings: dict[str, str] = {}
    for unit, _ in found.most_common():
        spellings.setdefault(_key(unit), unit)
    return list(spellings.values())


def is_unit(text: str) -> bool:
    return _AMOUNT.fullmatch(f"1 {text}") is not None


def without_unit(text: str, unit: str) -> str:
    match = _AMOUNT.fullmatch(text)
    return match[1] if match and _key(match[2]) == _key(unit) else text


def _key(unit: str) -> str:
    """The same for "year" and "Years", but not for "m" and "ms", or "mW" and "MW"."""
    if _MEGA.fullmatch(unit):
        return unit
    key = unit.casefold().replace(" ", "")
    return key.removesuffix("s") if len(key) > 2 and "/" not in key else key
