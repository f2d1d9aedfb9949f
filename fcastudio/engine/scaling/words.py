"""What the text of a cell means: a number, a yes, a no, or nothing. The sets hold folded case."""

import math
import re

YES = frozenset(
    "x × ✓ ✔ ✔️ ☑ ☒ ✅ √ ● • * + 1 true t yes y ja j wahr oui vrai sí si verdadero да истина".split()
)
NO = frozenset("- – — . ☐ 0 false f no n nein falsch non faux falso нет ложь".split()) | {""}
# A cross, unless it stands against a tick.
CROSSED_OUT = frozenset("✗ ✘ ✕ ✖ ❌".split())
MISSING = frozenset("? n/a n.a. #n/a #na #nv nan null <na> \\n".split()) | {""}
# Missing among numbers, but possibly a value among words.
DASHES = frozenset("- – — -- . .. na none".split())

_SCALES_OF_WORDS = (
    "none, very low, low, medium, moderate, high, very high",
    "tiny, very small, small, medium, large, big, very large, huge",
    "xxs, xs, s, m, l, xl, xxl",
    "never, rarely, seldom, sometimes, often, usually, always",
    "very bad, very poor, bad, poor, fair, average, good, very good, excellent",
    "strongly disagree, disagree, neutral, agree, strongly agree",
)
ORDERS = tuple(tuple(words.split(", ")) for words in _SCALES_OF_WORDS)

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)


def to_number(text: str) -> float:
    """NaN unless the text is a plain, finite number."""
    number = float(text) if len(text) < 100 and _NUMBER.fullmatch(text) else math.nan
    return number if math.isfinite(number) else math.nan


def number_text(number: float) -> str:
    return f"{number + 0.0:.15g}"


def fold(text: str) -> str:
    """One spelling for texts that differ only in case and spacing."""
    return " ".join(text.casefold().split())


def mark(text: str) -> bool | None:
    """True for a cross, False for none, None for any other text."""
    word = text.casefold()
    if word in YES or word in CROSSED_OUT:
        return True
    if word in NO:
        return False
    return {1.0: True, 0.0: False}.get(to_number(text))
