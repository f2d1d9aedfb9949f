"""The ways to write one caption, from the smallest to the fullest."""

from typing import NamedTuple

from fcastudio.figures.captions import Caption
from fcastudio.figures.text import LINE_HEIGHT, TextWidth, listed, shortened, wrapped

PADDING = 3.0, 0.5
# The width in pixels and the rows of each step. Zooming in unlocks the later ones.
_STEPS = (110, 1), (130, 2), (150, 3), (170, 5), (190, 8), (240, 14), (320, 24)
USUAL_DETAIL = 5
_LONGEST_NAME = 300


class Wording(NamedTuple):
    lines: tuple[str, ...]
    quiet_from: int  # from this line on come "+n more" and the numbers, in a quieter colour
    complete: bool
    width: float
    height: float


def wordings(caption: Caption, detail: int, width: TextWidth) -> list[Wording]:
    """The first may say only how many names there are."""

    def wording(names: list[str], folded: list[str], complete: bool) -> Wording:
        lines = (*names, *folded, *caption.numbers)
        size = max(map(width, lines)) + 2 * PADDING[0], len(lines) * LINE_HEIGHT + 2 * PADDING[1]
        return Wording(lines, len(names), complete, *size)

    if not caption.total:
        return [wording([], [], True)]
    found = [wording([], [f"+{caption.total:,}"], False)]
    names = [shortened(name, _LONGEST_NAME, width) for name in caption.names]
    if width(names[0]) > _STEPS[0][0]:
        more = [f"+{caption.total - 1:,} more"] * (caption.total > 1)
        found.append(wording([shortened(names[0], _STEPS[0][0] - 20, width)], more, False))
    if caption.total == 1:
        lines = wrapped(shortened(caption.names[0], 3 * _LONGEST_NAME, width), _STEPS[0][0], width)
        return [*found, wording([shortened(line, _LONGEST_NAME, width) for line in lines], [], True)]
    for room, rows in _STEPS[:detail]:
        lines, shown = listed(names, caption.total, room, rows, width)
        if shown == caption.total:
            return [*found, wording(lines, [], True)]
        if (step := wording(lines[:-1], lines[-1:], False)) != found[-1]:
            found.append(step)
    return found
