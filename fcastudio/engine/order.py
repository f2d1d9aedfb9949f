"""The ordered set of concepts that a diagram shows: a lattice, or what a filter leaves of one."""

from dataclasses import dataclass

import numpy as np

from fcastudio.engine import bits
from fcastudio.engine.bits import Bits, Booleans, Integers
from fcastudio.engine.concepts import ScoredConcepts
from fcastudio.engine.context import Context
from fcastudio.engine.progress import Progress, silent


@dataclass(frozen=True, eq=False)
class Order:
    """Concepts by growing intent size, so that each comes after all that lie above it."""

    concepts: ScoredConcepts  # scored against the unreduced context
    edges: Integers  # (edges, 2): the covering pairs among these concepts, as (upper, lower)
    dimmed: Booleans  # drawn only for orientation, as the top concept is where it fails the filter
    labelled: Context  # gives the labels: the reduced context if there is one; same attributes

    def __len__(self) -> int:
        return len(self.concepts)


def order_of(
    concepts: ScoredConcepts,
    *,
    dimmed: Booleans | None = None,
    labelled: Context | None = None,
    progress: Progress = silent,
) -> Order:
    """Arrange distinct concepts. The result does not depend on the sequence in which they come."""
    sequence = np.lexsort((*concepts.intents.T, bits.count(concepts.intents)))
    arranged = concepts.take(sequence)
    return Order(
        arranged,
        _covering_pairs(arranged.intents, len(concepts.context.attributes), progress),
        np.zeros(len(concepts), np.bool_) if dimmed is None else dimmed[sequence],
        concepts.context if labelled is None else labelled,
    )


def _covering_pairs(intents: Bits, width: int, progress: Progress) -> Integers:
    """From the bottom up: of the concepts below one, the first is a cover, and hides all below itself."""
    # Sets of concepts are Python integers, which are as quick as a kernel here and need no compiling.
    having = [int.from_bytes(column.tobytes(), "little") for column in bits.transpose(intents, width)]
    everything = (1 << len(intents)) - 1
    not_below = [0] * len(intents)
    pairs: list[int] = []
    for upper in reversed(range(len(intents))):
        if upper % 256 == 0:
            progress("Connecting concepts", 1 - upper / len(intents))
        below = everything
        for attribute in bits.to_indices(intents[upper]).tolist():
            below &= having[attribute]
        not_below[upper] = everything ^ below
        below ^= 1 << upper
        while below:
            lower = (below ^ (below - 1)).bit_length() - 1
            pairs += (upper, lower)
            below &= not_below[lower]
    edges = np.array(pairs, np.int64).reshape(-1, 2)
    return edges[np.argsort(edges[:, 0], kind="stable")]
