"""Names cut short, so that they can still be told apart."""

import re
from bisect import bisect
from collections.abc import Callable

_SIGN = re.compile("( [=<≤≥] )")
_BOUND = re.compile(r"[−\d.,+%e-]{1,12}")  # a number or a date
_LEAST_WORD = 4
_LEAST_WITH_END = 12


def shortened(name: str, room: float, width: Callable[[str], float]) -> str:
    """The longest abbreviation that fits."""
    if width(name) <= room:
        return name
    too_long = bisect(range(len(name)), room, key=lambda letters: width(abbreviated(name, letters)))
    return abbreviated(name, too_long - 1)


def abbreviated(name: str, letters: int) -> str:
    """A scaled attribute such as "12 ≤ alcohol < 13" keeps its signs and bounds, and some of each word."""
    if len(name) <= letters:
        return name
    parts = _SIGN.split(name, maxsplit=2)
    words = [index for index in range(0, len(parts), 2) if not _BOUND.fullmatch(parts[index])]
    if len(parts) == 1 or not words:
        return _without_middle(name, letters)
    spare = letters - len(name) + sum(len(parts[index]) for index in words)
    if spare < sum(min(_LEAST_WORD, len(parts[index])) for index in words):
        return f"{parts[words[0]][: max(2, letters - 1)]}…"
    for done, index in enumerate(sorted(words, key=lambda index: len(parts[index]))):
        parts[index] = _word(parts[index], spare // (len(words) - done))
        spare -= len(parts[index])
    return "".join(parts)


def _word(text: str, letters: int) -> str:
    if len(text) <= letters or letters >= _LEAST_WITH_END:
        return _without_middle(text, letters)
    return f"{text[: letters - 1]}…"


def _without_middle(text: str, letters: int) -> str:
    """Similar names tend to differ at one end."""
    kept = max(2, letters - 1)
    return text if len(text) <= kept + 1 else f"{text[: kept // 2]}…{text[kept // 2 - kept :]}"
