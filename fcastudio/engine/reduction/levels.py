"""The similarities that occur between objects: only at these can a grouping change."""

from typing import NamedTuple

import numpy as np

from fcastudio.engine.bits import Bits, Floats
from fcastudio.engine.concepts import TOLERANCE
from fcastudio.engine.progress import Progress, silent
from fcastudio.engine.reduction.metric import metric_of, weigh
from fcastudio.engine.reduction.partitions import distinct_rows

# Of a table too large for this many word comparisons, some rows are compared with all the others.
COMPARISONS = 1_000_000
FEWEST_PROBES = 9
FEW_LEVELS = 200


class Levels(NamedTuple):
    values: Floats  # descending from 1
    typical: float  # half of the rows have a different row at least this similar

    def thinned(self, most: int) -> Floats:
        """At most this many of the values, evenly spread."""
        if len(self.values) <= most:
            return self.values
        grid = np.linspace(self.values[0], self.values[-1], most)
        return self.values[np.unique(np.searchsorted(-self.values, -grid).clip(max=len(self.values) - 1))]

    def nearest(self, epsilon: float) -> float:
        return float(self.values[np.abs(self.values - epsilon).argmin()])

    def meant_by(self, typed: float) -> float:
        """The similarity that was rounded to this number, as 11/13 to 0.85, where only a few occur."""
        nearest = self.nearest(typed)
        return nearest if len(self.values) <= FEW_LEVELS and abs(nearest - typed) <= 0.005 else typed


def similarity_levels(rows: Bits, weights: Floats, progress: Progress = silent) -> Levels:
    rows, metric = distinct_rows(rows), metric_of(weights)
    probes = min(len(rows), max(FEWEST_PROBES, COMPARISONS // max(rows.size, 1)))
    found = [np.zeros(1)]
    closest: list[float] = []
    for probe in np.linspace(0, len(rows) - 1, probes).round().astype(np.int64):
        progress("Comparing objects", None)
        distances = _without_ties(weigh(metric, rows ^ rows[probe]))
        found.append(distances)
        closest.extend(distances[1:2])
    typical = sorted(closest)[(len(closest) - 1) // 2] if closest else 0.0
    values = (1 - _without_ties(np.concatenate(found))).round(12).clip(0, 1)
    return Levels(values, Levels(values, 1.0).nearest(1 - typical))


def similarity_matrix(rows: Bits, weights: Floats, progress: Progress = silent) -> Floats:
    metric, matrix = metric_of(weights), np.zeros((len(rows), len(rows)))
    for index, row in enumerate(rows):
        progress("Comparing objects", index / len(rows))
        matrix[index] = 1 - weigh(metric, rows ^ row)
    return matrix.clip(0, 1)


def _without_ties(distances: Floats) -> Floats:
    ordered = np.sort(distances)
    return ordered[np.diff(ordered, prepend=-1) > TOLERANCE / 2]
