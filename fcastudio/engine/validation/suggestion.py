"""One threshold that held in every repeat of the experiment, and θ₁ at each sample size."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fcastudio.engine.concepts import TOLERANCE
from fcastudio.engine.validation.experiment import LEAST_SIZE
from fcastudio.engine.validation.study import Study, Threshold, reaches

ROUND_SIZES = [digit * 10**power for power in range(1, 8) for digit in (1, 2, 5)]


class Suggestion(NamedTuple):
    threshold: float
    at_floor: bool  # a lower one may do as well
    concepts: int  # that reach it in the reference samples of all repeats
    found: int  # how many of those the test samples confirm


class SizePoint(NamedTuple):
    size: int
    theta2: float
    thresholds: tuple[Threshold, ...]  # one for each repeat


def suggest(studies: Sequence[Study], theta2: float, share: float) -> Suggestion | None:
    """The least LStab that occurred, to one decimal, from which the share is reached in every study."""
    if studies[0].size < LEAST_SIZE:
        return None
    floor = max(study.floor for study in studies)
    seen = np.concatenate([study.reference.lstab for study in studies])
    levels = np.unique(np.floor(10 * (seen + TOLERANCE)) / 10)
    levels = np.unique(np.maximum(levels, floor))
    counts, found = np.array([study.tally(levels, theta2) for study in studies]).swapaxes(0, 1)
    holding = np.flatnonzero(reaches(share, counts, found).all(axis=0))
    if not len(holding):
        return None
    best = holding[0]
    at_floor = bool(best == 0 and floor > 0)
    threshold = floor if at_floor else float(levels[best])
    return Suggestion(threshold, at_floor, int(counts[:, best].sum()), int(found[:, best].sum()))


def sizes_up_to(largest: int) -> list[int]:
    """50, 100, 200, 500, ... and the largest itself."""
    return [*(size for size in ROUND_SIZES if LEAST_SIZE <= size <= 0.8 * largest), largest]


def size_points(studies: Sequence[Study], theta2s: Sequence[float], share: float) -> list[SizePoint]:
    return [
        SizePoint(studies[0].size, theta2, tuple(study.find_threshold(theta2, share) for study in studies))
        for theta2 in theta2s
    ]
