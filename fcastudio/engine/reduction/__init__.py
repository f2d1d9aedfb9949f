"""Making a lattice smaller, and measuring what that costs (see docs/reduction.md)."""

from fcastudio.engine.reduction.grouping import jbos
from fcastudio.engine.reduction.presets import correlation_weights, preset_weights
from fcastudio.engine.reduction.result import Reduction
from fcastudio.engine.reduction.selections import Formula, Subset, aoc_poset, satisfying
from fcastudio.engine.reduction.spectrum import svd_reduction
from fcastudio.engine.reduction.targets import reduce_to

__all__ = [
    "Formula",
    "Reduction",
    "Subset",
    "aoc_poset",
    "correlation_weights",
    "jbos",
    "preset_weights",
    "reduce_to",
    "satisfying",
    "svd_reduction",
]
