"""The experiment of Buzmakov, Kuznetsov and Napoli (2014), without whole lattices.

The reference sample is mined down to a floor, and those intents are scored in the test sample. All budgets
count steps, so a seed gives the same study on any machine.
"""

import math
import warnings
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from fcastudio.engine.concepts import TOLERANCE, ScoredConcepts
from fcastudio.engine.context import Context
from fcastudio.engine.enumeration import count_concepts
from fcastudio.engine.errors import TooLargeError
from fcastudio.engine.progress import Progress, silent
from fcastudio.engine.stability import StableConcepts, score, stable_concepts
from fcastudio.engine.validation.population import Population, population_of
from fcastudio.engine.validation.study import Study

# With no floor given, a lattice up to this size is taken whole. Of a larger one the floor is the first of
# FLOORS, or a later one while too few concepts are found and they come cheaply.
SMALL_LATTICE = 300_000
FLOORS = (5.0, 3.0, 1.0)
ENOUGH_CONCEPTS = 2_000
EFFORT, EXTRA_EFFORT = 16.0, 0.5
# Below this, a sample is too small to say anything about new data.
LEAST_SIZE = 50


def validate_stability(
    context: Context,
    size: int | None = None,
    seed: int = 0,
    *,
    test: Context | None = None,
    floor: float | None = None,
    progress: Progress = silent,
) -> Study:
    """Compare stability in two disjoint random samples of `size` objects, or in one of each context.

    Where that is too much work the samples are halved, with a warning; `size` of the study tells.
    """
    study = next(run_studies(population_of(context, test), size, seed, 1, floor, progress))
    if study.size < study.asked_size:
        warnings.warn(
            f"Samples of {study.asked_size:,} were too much work: used {study.size:,}.", stacklevel=2
        )
    return study


def run_studies(
    population: Population, size: int | None, seed: int, repeats: int, floor: float | None, progress: Progress
) -> Iterator[Study]:
    """The first repeat settles the size for the rest."""
    size = asked = population.checked_size(size)
    for repeat in range(repeats):
        report = _in_repeat(repeat, repeats, progress)
        while True:
            reference, test = population.draw(size, seed, repeat)
            found, wanted = _mine(reference, floor, report)
            if _reached(found, wanted) or repeat > 0 or size < 2 * LEAST_SIZE:
                break
            size //= 2
        yield _study(found, wanted, test, asked, report)


def _mine(reference: Context, floor: float | None, progress: Progress) -> tuple[StableConcepts, float]:
    if floor is None and _is_small(reference, progress):
        floor = 0.0
    floor, *lower_floors = FLOORS if floor is None else (floor,)
    found = stable_concepts(reference, floor, effort=EFFORT, progress=progress)
    for lower in lower_floors:
        if len(found) >= ENOUGH_CONCEPTS or not _reached(found, floor):
            break
        more = stable_concepts(reference, lower, effort=EXTRA_EFFORT, progress=progress)
        if not _reached(more, lower):
            break
        found, floor = more, lower
    return found, floor


def _study(found: StableConcepts, floor: float, test: Context, asked_size: int, progress: Progress) -> Study:
    cut_short = not _reached(found, floor)
    if cut_short:
        floor = math.floor(10 * found.unlisted_lstab + 1) / 10
    reference = found.take(np.flatnonzero(found.lstab >= floor - TOLERANCE))
    return Study(reference, _scored_in(test, reference, progress), floor, asked_size, cut_short)


def _scored_in(test: Context, reference: ScoredConcepts, progress: Progress) -> ScoredConcepts:
    scored = score(test, reference.intents, progress=progress)
    # The bottom concept is always closed, but without objects it has not been found again.
    delta, low, high = (
        np.where(scored.support > 0, column, 0.0)
        for column in (scored.delta, scored.lstab_low, scored.lstab_high)
    )
    return replace(scored, delta=delta, lstab_low=low, lstab_high=high)


def _reached(found: StableConcepts, floor: float) -> bool:
    return found.unlisted_lstab <= floor


def _is_small(context: Context, progress: Progress) -> bool:
    try:
        count_concepts(context, limit=SMALL_LATTICE, progress=progress)
    except TooLargeError:
        return False
    return True


def _in_repeat(repeat: int, repeats: int, progress: Progress) -> Progress:
    if repeats == 1:
        return progress
    return lambda stage, fraction: progress(f"{stage} (repeat {repeat + 1} of {repeats})", fraction)
