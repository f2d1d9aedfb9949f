"""All that the inspector says about one concept."""

from dataclasses import dataclass

import numpy as np

from fcastudio.engine.bits import Bits
from fcastudio.engine.concepts import Concept, Concepts, ScoredConcepts
from fcastudio.engine.neighbours import bounds_from_gaps, lower_neighbours, upper_neighbours
from fcastudio.engine.progress import Progress
from fcastudio.engine.stability import score
from fcastudio.project.pipeline import Analysis


@dataclass(frozen=True, eq=False)
class Details:
    """Of the unreduced data, like every score."""

    concept: Concept
    scored: ScoredConcepts  # of this one concept
    bounds: tuple[float, float]
    upper: Concepts
    lower: Concepts


def describe(analysis: Analysis, intent: Bits, progress: Progress) -> Details:
    concept = Concept(analysis.context, intent)
    ranked = analysis.choice.pool.ranked
    index = ranked.index_of(intent)
    scored = (
        score(analysis.context, intent[None], progress=progress)
        if index is None
        else ranked.take(np.array([index]))
    )
    lower = lower_neighbours(concept, progress=progress)
    bounds = bounds_from_gaps(concept.support - lower.support)
    return Details(concept, scored, bounds, upper_neighbours(concept, progress=progress), lower)
