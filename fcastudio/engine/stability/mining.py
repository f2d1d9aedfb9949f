"""The most stable concepts, without the lattice.

Each pass of the search lists the concepts whose ceiling reaches a level. The level falls from pass to pass,
until the exact scores show that nothing below it can belong to the result, or the budget is spent.
"""

import math
from dataclasses import dataclass
from numbers import Real

import numpy as np

from fcastudio.engine.concepts import TOLERANCE, ScoredConcepts
from fcastudio.engine.context import Context
from fcastudio.engine.enumeration.refusal import whole_number
from fcastudio.engine.errors import InputError
from fcastudio.engine.progress import Progress, silent
from fcastudio.engine.stability.candidates import Candidates
from fcastudio.engine.stability.passes import Passes
from fcastudio.engine.stability.ranks import ranking


@dataclass(frozen=True, eq=False, repr=False)
class StableConcepts(ScoredConcepts):
    """Concepts from the most stable down."""

    complete: bool  # proved to be the concepts asked for, in the right order
    unlisted_lstab: float  # no other concept with enough support has a higher LStab


def stable_concepts(
    context: Context,
    min_lstab: float | None = None,
    top: int | None = None,
    *,
    min_support: int = 0,
    effort: float = 1.0,
    progress: Progress = silent,
) -> StableConcepts:
    """The concepts with LStab ≥ `min_lstab` and enough support, or the `top` most stable of them.

    The work has a budget of steps, a few seconds' worth, which `effort` multiplies. Past it the result is
    the best that was found, and is not `complete`.
    """
    floor = max(0.0, _number(min_lstab or 0, "The LStab threshold") - TOLERANCE)
    top = None if top is None else whole_number(top, "The number of concepts")
    min_support = max(1, whole_number(min_support, "The minimum support"))
    if _number(effort, "The effort") == 0:
        raise InputError("The effort must be more than 0.")
    passes = Passes(context, min_support, top, effort, progress)
    candidates = Candidates(context, min_support, floor, top, passes.budget, progress)
    while passes.level > candidates.needed and passes.go_on(candidates.needed):
        if top is not None and len(passes.ceilings) >= top:
            candidates.consider(passes.intents, passes.ceilings, passes.level)
    candidates.consider(passes.intents, passes.ceilings, passes.level)
    if passes.level > candidates.needed:
        candidates.add_landmarks()
    scored = candidates.finished()
    return _listing(scored, floor, top, max(passes.level, candidates.unscored), candidates.needed)


def _listing(
    scored: ScoredConcepts, floor: float, top: int | None, unscored: float, needed: float
) -> StableConcepts:
    """`unscored` exceeds the LStab of every concept that is not among the `scored`."""
    chosen = ranking(scored, top)
    chosen = chosen[scored.lstab[chosen] >= floor]
    listed, rest = scored.take(chosen), np.ones(len(scored), np.bool_)
    rest[chosen] = False
    apart = listed.lstab_high[1:] < listed.lstab_low[:-1]
    in_order = (apart | (listed.exact[1:] & listed.exact[:-1])).all()
    in_doubt = scored.lstab_high[rest & ~scored.exact] >= needed
    complete = bool(unscored <= needed and in_order and not in_doubt.any())
    unlisted = float(scored.lstab_high.max(where=rest, initial=unscored))
    columns = (listed.intents, listed.support, listed.delta, listed.lstab_low, listed.lstab_high)
    return StableConcepts(scored.context, *columns, complete, unlisted)


def _number(value: object, name: str) -> float:
    if not isinstance(value, Real) or math.isnan(value) or value < 0:
        raise InputError(f"{name} must be a number, 0 or more, not {value!r}.")
    return float(value)
