"""Data whose truth is known, for testing the stability lab."""

import numpy as np

from fcastudio.engine.context import Context

PLANTED = (("a0", "a1", "a2"), ("a3", "a4", "a5"), ("a6", "a7", "a8"))
NAMES = [f"a{index}" for index in range(14)]


def planted(objects=1200, seed=0):
    """Each object has the attributes of one of three groups, and stray crosses."""
    rng = np.random.default_rng(seed)
    matrix = rng.random((objects, len(NAMES))) < 0.08
    for row, group in zip(matrix, rng.integers(3, size=objects), strict=True):
        row[3 * group : 3 * group + 3] = True
    return Context(matrix, attributes=NAMES)


def shuffled(context, seed=0):
    """The same attribute frequencies, with no dependency left."""
    return Context(
        np.random.default_rng(seed).permuted(context.matrix, axis=0), attributes=context.attributes
    )
