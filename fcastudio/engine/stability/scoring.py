"""Score given intents, without the lattice."""

import math

import numpy as np

from fcastudio.engine import bits
from fcastudio.engine.bits import Bits, Booleans, Floats, Integers
from fcastudio.engine.concepts import ScoredConcepts
from fcastudio.engine.context import Context
from fcastudio.engine.enumeration.trail import Top
from fcastudio.engine.enumeration.visits import Visitor, visit_all
from fcastudio.engine.errors import InputError
from fcastudio.engine.progress import Progress, silent
from fcastudio.engine.stability.exact import Scores, measure
from fcastudio.engine.stability.families import new_stack

STAGE = "Measuring stability"

# Each concept first gets a few steps. Those that need more then share a budget, up to a most that still
# lets a cancel through in time.
FIRST_STEPS, MOST_STEPS = 200_000, 25_000_000
SHARED_STEPS, SHARED_STEPS_EACH = 1_000_000_000, 50_000
# A relative error this small is rounding.
EXACT = 2e-11
# Terms this far below the largest cannot change a double, even if there are a million.
NEGLIGIBLE_BITS = 70
SORTED_RANKS = 512


def score(
    context: Context, intents: Bits, *, keep: float = 0.5, progress: Progress = silent
) -> ScoredConcepts:
    """Support, Δ and LStab of each packed intent. One that is not closed has Δ = LStab = 0.

    The problem is #P-hard: where it takes too long, LStab is a certified interval. With another chance
    to `keep` each object, LStab becomes −log₂(1 − robustness).
    """
    intents = np.asarray(intents)
    full = bits.full(len(context.attributes))
    if intents.dtype != np.uint64 or intents.shape[1:] != full.shape or (intents & ~full).any():
        raise InputError("The intents must be rows of packed bits over the attributes of this context.")
    if not 0 < keep < 1:
        raise InputError(f"The chance to keep an object must lie strictly between 0 and 1, not {keep!r}.")
    scorer = Scorer(context, progress, keep)
    scored = scorer.score(intents)
    scorer.refine(scored, ~scored.exact, SHARED_STEPS + SHARED_STEPS_EACH * len(scored))
    return scored


class Scorer:
    """Scores intents of one context, and counts the `steps` that this takes."""

    def __init__(self, context: Context, progress: Progress, keep: float = 0.5) -> None:
        self.top, self.steps, self._progress = Top(context), 0, progress
        self._bits_each = -math.log2(1 - keep)
        sizes = np.arange(int(min(NEGLIGIBLE_BITS / max(self._bits_each, 1e-9), len(context.objects))) + 2)
        self._powers: Floats = np.float_power(1.0 - keep, sizes)

    def score(self, intents: Bits, budget: int = FIRST_STEPS) -> ScoredConcepts:
        """`budget` is in steps for each intent."""
        context, order = self.top.context, self._trail_order(intents)
        scores = self._measure(intents[order], budget)
        errors = np.where(scores.errors < EXACT * scores.chances, 0, scores.errors)
        support, (delta, low, high) = np.empty(len(order), np.int64), np.empty((3, len(order)))
        support[order], delta[order] = scores.support, scores.gaps
        for lstab, chances in ((low, scores.chances + errors), (high, scores.chances - errors)):
            # The chance is at least 1, from the least gap alone.
            lstab[order] = np.maximum(self._bits_each * scores.gaps - np.log2(np.maximum(chances, 1)), 0)
        bottoms = (intents == bits.full(len(context.attributes))).all(axis=1)
        delta[bottoms] = low[bottoms] = high[bottoms] = np.inf
        return ScoredConcepts(context, intents, support, delta, low, high)

    def refine(self, scored: ScoredConcepts, chosen: Booleans, budget: float) -> None:
        """Spend a budget on the chosen intervals, in ever larger equal shares, and narrow them in place."""
        given, last_step = FIRST_STEPS, self.steps + budget
        while len(inexact := np.flatnonzero(chosen & ~scored.exact)):
            share = int(min((last_step - self.steps) / len(inexact), 12 * given, MOST_STEPS))
            if share < 2 * given:
                return
            again, given = self.score(scored.intents[inexact], share), share
            scored.lstab_low[inexact], scored.lstab_high[inexact] = again.lstab_low, again.lstab_high

    def _measure(self, intents: Bits, budget: int) -> Scores:
        count, top = len(intents), self.top
        support, gaps, steps = np.zeros((3, count), np.int64)
        scores = Scores(intents.ravel(), support, gaps, np.ones(count), np.zeros(count), steps, budget)

        def new_visitor() -> Visitor:
            stack = new_stack(len(top.ranked), top.context.columns.shape[1], self._powers)
            return lambda trail, start, stop, allowance: measure(trail, stack, scores, start, stop, allowance)

        visit_all(top, count, new_visitor, 1, STAGE, self._progress)
        self.steps += int(steps.sum())
        return scores

    def _trail_order(self, intents: Bits) -> Integers:
        """Intents that begin alike come together, and so share most of their way down."""
        leading, attributes = self.top.ranked[:SORTED_RANKS], len(self.top.context.attributes)
        keys = np.zeros((len(intents), bits.word_count(len(leading))), np.uint64)
        block = (1 << 22) // max(1, attributes) + 1
        for start in range(0, len(intents), block):
            self._progress(STAGE, 0.0)
            flags = bits.unpack(intents[start : start + block], attributes)
            keys[start : start + block] = bits.pack(flags[:, leading[::-1]])
        return np.lexsort(keys.T)
