"""The ways to write one caption, from the smallest to the fullest."""

from collections.abc import Iterator
from typing import NamedTuple

from fcastudio.figures.captions import Caption
from fcastudio.figures.text import LINE_HEIGHT, TextWidth, listed, wrapped
from fcastudio.project.abbreviation import shortened

PADDING = 3.0, 0.5
# The width in pixels and the rows of each step. Zooming in unlocks the later ones.
_STEPS = (110, 1), (130, 2), (150, 3), (170, 5), (190, 8), (240, 14), (320, 24)
USUAL_DETAIL = 5
_NARROW, _WIDEST = 75, 300  # for one name, shortened and at its longest
_WRAPS = 160, 110, 75, 50
_COST_OF_RESHAPING = 0.5, 0.4  # for any other shape than the first, and for each further line


class Wording(NamedTuple):
    lines: tuple[str, ...]
    quiet_from: int  # from this line on come "+n more" and the numbers, in a quieter colour
    width: float
    height: float
    cost: float


# Wordings that say the same in different shapes, the most natural first.
Level = list[Wording]


def levels_of(caption: Caption, detail: int, width: TextWidth) -> list[Level]:
    """The first says only how many names there are."""
    return [_level(caption, shown, shapes, width) for shown, shapes in _foldings(caption, detail, width)]


def _foldings(caption: Caption, detail: int, width: TextWidth) -> Iterator[tuple[int, list[list[str]]]]:
    """How many names are shown, and their lines in each shape."""
    yield 0, [[]]
    if not caption.total:
        return
    if width(caption.names[0]) > _NARROW:
        yield 1, [[shortened(caption.names[0], _NARROW, width)]]
    first = shortened(caption.names[0], 3 * _WIDEST, width)
    yield 1, [[shortened(line, _WIDEST, width) for line in wrapped(first, room, width)] for room in _WRAPS]
    names, shown = [shortened(name, _WIDEST, width) for name in caption.names], 1
    for room, rows in _STEPS[:detail]:
        count = sum(map(len, listed(names, room, width)[:rows]))
        if count == len(names) - 1 == caption.total - 1:
            count += 1  # "+1 more" would take that name's room
        if count > shown:
            shown = count
            yield count, [_with_commas(listed(names[:count], each, width)) for each in (room, room / 2)]


def _with_commas(rows: list[list[str]]) -> list[str]:
    """At the ends of lines too, or two names would read as one that is wrapped."""
    return [", ".join(row) + "," * (row is not rows[-1]) for row in rows]


def _level(caption: Caption, shown: int, shapes: list[list[str]], width: TextWidth) -> Level:
    hidden = caption.total - shown
    more = [f"+{hidden:,} more" if shown else f"+{hidden:,}"] if hidden else []
    distinct = list(dict.fromkeys(map(tuple, shapes)))
    return [_wording(names, (*more, *caption.numbers), distinct[0], width) for names in distinct]


def _wording(
    names: tuple[str, ...], rest: tuple[str, ...], natural: tuple[str, ...], width: TextWidth
) -> Wording:
    lines = (*names, *rest)
    size = max(map(width, lines)) + 2 * PADDING[0], len(lines) * LINE_HEIGHT + 2 * PADDING[1]
    cost = _COST_OF_RESHAPING[0] * (names != natural) + _COST_OF_RESHAPING[1] * (len(names) - len(natural))
    return Wording(lines, len(names), *size, cost)
