"""Junction based on object similarity (Dias and Vieira, 2010)."""

from dataclasses import dataclass

import numpy as np

from fcastudio.engine import bits
from fcastudio.engine.bits import Floats
from fcastudio.engine.concepts import TOLERANCE
from fcastudio.engine.context import Context
from fcastudio.engine.errors import InputError
from fcastudio.engine.progress import Progress, silent


@dataclass(frozen=True, eq=False)
class Reduction:
    context: Context
    groups: list[list[int]]


def jbos(
    context: Context,
    epsilon: float,
    alpha: int | None = None,
    weights: Floats | None = None,
    *,
    progress: Progress = silent,
) -> Reduction:
    matrix = context.matrix
    weights = np.ones(matrix.shape[1]) if weights is None else weights
    if not weights.any():
        raise InputError("All weights are zero. Give at least one attribute a weight.")
    weights = weights / weights.sum()
    remaining = np.arange(len(matrix))
    groups = []
    while len(remaining):
        progress("Merging objects", 1 - len(remaining) / len(matrix))
        group = [int(remaining[0])]
        similarity = ((matrix[remaining[1:]] == matrix[group[0]]) @ weights).round(9)
        for other in remaining[1:][np.argsort(-similarity, kind="stable")].tolist():
            if (
                len(group) == alpha
                or ((matrix[group] == matrix[other]) @ weights).min() < epsilon - TOLERANCE
            ):
                break
            group.append(other)
        groups.append(group)
        remaining = np.setdiff1d(remaining, group)
    rows = np.array([matrix[group].all(axis=0) for group in groups]).reshape(len(groups), len(weights))
    names = tuple(context.objects[group[0]] for group in groups)
    return Reduction(Context.from_rows(bits.pack(rows), names, context.attributes), groups)
