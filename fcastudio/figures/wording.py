"""The ways to write one caption, from the smallest to the fullest."""

from collections.abc import Iterable
from typing import NamedTuple

from fcastudio.figures.captions import Caption
from fcastudio.figures.text import LINE_HEIGHT, TextWidth, listed, shortened, wrapped

PADDING = 3.0, 0.5
# The width in pixels and the rows of each step. Zooming in unlocks the later ones.
_STEPS = (110, 1), (130, 2), (150, 3), (170, 5), (190, 8), (240, 14), (320, 24)
USUAL_DETAIL = 5
_NARROW, _WIDE, _WIDEST = 75, 160, 300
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
    """The first may say only how many names there are."""

    def level(shapes: Iterable[list[str]], shown: int) -> Level:
        hidden = caption.total - shown
        more = [f"+{hidden:,} more" if shown else f"+{hidden:,}"] if hidden else []
        distinct = list(dict.fromkeys(map(tuple, shapes)))
        return [_wording(names, (*more, *caption.numbers), distinct[0], width) for names in distinct]

    levels = [level([[]], 0)]
    if not caption.total:
        return levels
    if width(caption.names[0]) > _NARROW:
        levels.append(level([[shortened(caption.names[0], _NARROW, width)]], 1))
    first = shortened(caption.names[0], 3 * _WIDEST, width)
    levels.append(
        level(
            (
                [shortened(line, _WIDEST, width) for line in wrapped(first, room, width)]
                for room in (_WIDE, 110, _NARROW, 50)
            ),
            1,
        )
    )
    names, shown = [shortened(name, _WIDEST, width) for name in caption.names], 1
    for room, rows in _STEPS[:detail] if caption.total > 1 else ():
        count = sum(map(len, listed(names, room, width)[:rows]))
        count += count == len(names) - 1 == caption.total - 1  # "+1 more" would take that name's room
        if count > shown:
            shown, shapes = count, (listed(names[:count], each, width) for each in (room, room / 2))
            levels.append(level(([", ".join(line) for line in lines] for lines in shapes), shown))
    return levels


def _wording(
    names: tuple[str, ...], rest: tuple[str, ...], natural: tuple[str, ...], width: TextWidth
) -> Wording:
    lines = (*names, *rest)
    size = max(map(width, lines)) + 2 * PADDING[0], len(lines) * LINE_HEIGHT + 2 * PADDING[1]
    cost = _COST_OF_RESHAPING[0] * (names != natural) + _COST_OF_RESHAPING[1] * (len(names) - len(natural))
    return Wording(lines, len(names), *size, cost)
