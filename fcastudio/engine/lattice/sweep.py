"""Exact stability of all concepts, by a fast Möbius transform (Björklund et al., 2012).

1 − Stab is the chance that a random subset of the extent A is empty or lies within a column. Take the
columns one attribute k at a time. Where k links the concept to one with extent D, the subsets that are
new are those of D that lie within no earlier column, so

    chance[A] += 2^(|D| − |A|) · (1 − chance[D])

No term is negative. Each chance is held times 2^Δ, so that none underflows.
"""

from typing import NamedTuple

import numpy as np

from fcastudio.engine.bits import Bits, Floats, Integers
from fcastudio.engine.enumeration.trail import Numbers
from fcastudio.engine.intrinsics import as_int, as_pointers, lowest_bit
from fcastudio.engine.kernel import bare_kernel
from fcastudio.engine.progress import Progress

# 2^−n. Past the last, a term is far below the rounding of any sum that it joins.
LAST_POWER = 200
POWERS: Floats = np.float_power(0.5, np.arange(LAST_POWER + 1))
BLOCK_WORDS = 1 << 14


class Sweep(NamedTuple):
    linked: Bits  # flat, as in Links
    linked_width: int
    ranked: Numbers  # the attributes, in the order of each concept's links
    next_link: Integers
    targets: Numbers
    support: Integers
    gaps: Numbers
    chances: Floats
    powers: Floats


def sweep(
    linked: Bits,
    ranked: Numbers,
    counts: Numbers,
    targets: Numbers,
    support: Integers,
    gaps: Numbers,
    progress: Progress,
) -> Floats:
    """Each concept's LStab, but for the bottom's."""
    chances = POWERS.take(support - gaps, mode="clip")
    first_links = np.cumsum(counts, dtype=np.int64) - counts
    width = linked.shape[1]
    state = Sweep(linked.ravel(), width, ranked, first_links, targets, support, gaps, chances, POWERS)
    total = len(ranked) * width
    for start in range(0, total, BLOCK_WORDS):
        progress("Measuring stability", start / total)
        _sweep(state, start, min(start + BLOCK_WORDS, total))
    return np.maximum(gaps - np.log2(chances), 0.0)


@bare_kernel
def _sweep(arrays: Sweep, start: int, stop: int) -> None:
    state = as_pointers(arrays)
    for position in range(start, stop):
        rank, index = position // state.linked_width, position % state.linked_width
        word = state.linked[state.ranked[rank] * state.linked_width + index]
        while word:
            upper = 64 * index + lowest_bit(word)
            word &= word - np.uint64(1)
            lower = state.targets[state.next_link[upper]]
            state.next_link[upper] += 1
            excess = state.support[upper] - state.support[lower] - state.gaps[upper]
            chance = state.chances[lower] * state.powers[min(as_int(state.gaps[lower]), LAST_POWER)]
            state.chances[upper] += state.powers[min(excess, LAST_POWER)] * (1.0 - chance)
