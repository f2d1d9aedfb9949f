"""The scored candidates for a list of stable concepts."""

import numpy as np

from fcastudio.engine import bits
from fcastudio.engine.bits import Bits, Floats
from fcastudio.engine.concepts import ScoredConcepts
from fcastudio.engine.context import Context
from fcastudio.engine.enumeration.listing import bottom_of
from fcastudio.engine.progress import Progress
from fcastudio.engine.stability.ranks import TIE, cut_off
from fcastudio.engine.stability.scoring import Scorer

MIN_BATCH, MAX_BATCH = 1024, 1 << 17
MAX_LANDMARKS = 500


class Candidates:
    """Scores concepts from the highest ceiling down, for as long as they may reach what is `needed`."""

    def __init__(
        self,
        context: Context,
        min_support: int,
        floor: float,
        wanted: int | None,
        budget: float,
        progress: Progress,
    ) -> None:
        self._scorer, self._min_support = Scorer(context, progress), min_support
        self._wanted, self._budget, self._left = wanted, budget, budget / 2
        self._seen_level, self._batch = np.inf, MIN_BATCH
        self.needed = floor  # a concept with a lower LStab is not in the result
        self.unscored = 0.0  # exceeds the ceiling of each concept that was considered but not scored
        # The bottom concept is stable whatever its support, so the search does not find it.
        bottom = bottom_of(context)
        self._bottom = bottom.intents[0]
        infinite = np.full((3, 1), np.inf)
        self._scored = ScoredConcepts(context, bottom.intents, bottom.support, *infinite)
        self._scored = self._scored.take(np.flatnonzero(bottom.support >= min_support))
        self._raise_needed()

    def consider(self, intents: Bits, ceilings: Floats, level: float) -> None:
        """Take the result of a pass. It includes those of the passes before."""
        fresh = np.flatnonzero((ceilings < self._seen_level) & (intents != self._bottom).any(axis=1))
        fresh = fresh[np.argsort(-ceilings[fresh], kind="stable")]
        self._seen_level = level
        while len(fresh) and ceilings[fresh[0]] >= self.needed and self._left > 0:
            batch = fresh[: self._batch]
            batch = batch[ceilings[batch] >= self.needed]
            self._add(intents[batch])
            fresh = fresh[len(batch) :]
        if len(fresh):
            self.unscored = max(self.unscored, float(np.nextafter(ceilings[fresh[0]], np.inf)))

    def add_landmarks(self) -> None:
        """Where the search was cut short, the concepts of single objects and attributes are worth a look."""
        context, ranked = self._scorer.top.context, self._scorer.top.ranked[::-1][:MAX_LANDMARKS]
        rows = context.rows[:: len(context.rows) // MAX_LANDMARKS + 1]
        closures = [context.intent_of(context.columns[attribute]) for attribute in ranked]
        intents = np.unique(np.vstack([rows, *closures]), axis=0)
        known = np.concatenate([self._scored.intents, self._bottom[np.newaxis]])
        self._add(intents[~np.isin(bits.keys(intents), bits.keys(known))])

    def finished(self) -> ScoredConcepts:
        """All that were scored, after more work on the intervals that may matter."""
        self._scorer.refine(self._scored, self._scored.lstab_high >= self.needed, self._budget / 2)
        self._raise_needed()
        return self._scored

    def _add(self, intents: Bits) -> None:
        before, scored = self._scorer.steps, self._scorer.score(intents)
        steps = self._scorer.steps - before
        self._scored = self._scored.joined(scored.take(np.flatnonzero(scored.support >= self._min_support)))
        self._left -= steps
        # As many as the rest of the budget should pay for, but few enough that `needed` keeps rising.
        affordable = self._left * len(intents) / (steps + 1)
        self._batch = int(
            max(MIN_BATCH, min(affordable, 4 * self._batch, self._wanted or MAX_BATCH, MAX_BATCH))
        )
        self._raise_needed()

    def _raise_needed(self) -> None:
        if self._wanted is not None:
            self.needed = max(self.needed, cut_off(self._scored.lstab, self._wanted) - TIE)
