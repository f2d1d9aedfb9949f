"""The ordered set of concepts that a diagram shows: a lattice, or what a filter leaves of one."""

from dataclasses import dataclass

from fcastudio.engine.bits import Booleans, Integers
from fcastudio.engine.concepts import ScoredConcepts
from fcastudio.engine.context import Context


@dataclass(frozen=True, eq=False)
class Order:
    """Concepts by growing intent size, so that each comes after all that lie above it."""

    concepts: ScoredConcepts  # scored against the unreduced context
    edges: Integers  # (edges, 2): the covering pairs among these concepts, as (upper, lower)
    dimmed: Booleans  # drawn only for orientation, as the top concept is where it fails the filter
    labelled: Context  # gives the labels: the reduced context if there is one; same attributes

    def __len__(self) -> int:
        return len(self.concepts)
