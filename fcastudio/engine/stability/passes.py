"""Passes of the search at ever lower levels, within one budget."""

import math

import numpy as np

from fcastudio.engine.context import Context
from fcastudio.engine.enumeration.refusal import Room
from fcastudio.engine.enumeration.runs import Run, joined
from fcastudio.engine.enumeration.trail import Top
from fcastudio.engine.progress import Progress

STAGE = "Finding stable concepts"

# The budget at effort 1: a base, more for each concept asked for, and more for each word of the context.
BASE_STEPS, STEPS_PER_CONCEPT, STEPS_PER_WORD = 2_500_000_000, 20_000, 10_000
MOST_CONCEPTS_PAID = 1_000_000
# A concept found is charged for, since it takes memory and is likely to be scored.
FOUND_STEPS = 1_000
MAX_FAILURES = 3
LOWEST_LEVEL = 0.01


class _OverBudgetError(Exception):
    pass


class Passes:
    """After each pass, `intents` has every concept whose ceiling reaches `level`. Its first is the top."""

    def __init__(
        self, context: Context, min_support: int, wanted: int | None, effort: float, progress: Progress
    ) -> None:
        # Even rare columns are kept: a concept then has the same ceiling in every pass.
        self._top, self._min_support = Top(context, largest_first=True), min_support
        self._wanted, self._progress = wanted, progress
        paid = min(wanted or 0, MOST_CONCEPTS_PAID)
        self.budget = effort * (BASE_STEPS + STEPS_PER_CONCEPT * paid + STEPS_PER_WORD * context.columns.size)
        self._left, self._last_steps = self.budget, 0
        self._failed: list[float] = []
        self._room = Room(None, 4 * (8 * context.rows.shape[1] + 48))
        # Δ is at most the support, which below the top is at most that of the largest column.
        self.level = float(self._top.sizes.max(initial=0) + 0.5) if len(self._top.sizes) else 0.0
        count = int(self._top.support >= min_support)
        self.intents, self.ceilings = (
            self._top.intent[np.newaxis][:count],
            np.full(count, float(self._top.support)),
        )

    def go_on(self, needed: float) -> bool:
        """Finish one more pass, at a level no lower than `needed`, if the budget allows."""
        while len(self._failed) < MAX_FAILURES:
            level = self._next_level(needed)
            if self._try(level):
                return True
            self._failed.append(level)
        return False

    def _next_level(self, needed: float) -> float:
        if self._wanted is None and not self._failed:
            return needed
        far = 8 * len(self.ceilings) < (self._wanted or 0) or self._last_steps < 20_000
        level = self.level / (2 if far else 1.3)
        level = max(level if level > LOWEST_LEVEL else 0.0, needed)
        if self._failed and level <= self._failed[-1]:
            level = (self.level + self._failed[-1]) / 2
        return level

    def _try(self, level: float) -> bool:
        """One pass may take half of what is left. The count of steps does not depend on the threads."""
        allowed = self._left / 2
        min_gap = max(1, math.ceil(level))
        run = Run(self._top, max(self._min_support, min_gap), min_gap=min_gap, min_ceiling=level)

        def check(run: Run) -> None:
            if run.steps + FOUND_STEPS * run.count > allowed:
                raise _OverBudgetError
            self._room.check(run.count)

        try:
            run.finish(check, STAGE, self._progress)
        except _OverBudgetError:
            self._left -= allowed
            return False
        self._left -= run.steps + FOUND_STEPS
        self.level, self._last_steps = level, run.steps
        self.intents = joined([self.intents[:1], *run.intents()], STAGE, self._progress)
        self.ceilings = joined([self.ceilings[:1], *run.ceilings()], STAGE, self._progress)
        return True
