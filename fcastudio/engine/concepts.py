"""Lists of concepts, held as columns of arrays. Extents are derived on request."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from fcastudio.engine import bits
from fcastudio.engine.bits import Bits, Booleans, Floats, Integers
from fcastudio.engine.context import Context
from fcastudio.engine.names import abridge, counted

# Thresholds on LStab and on similarity compare with this tolerance.
TOLERANCE = 1e-9


@dataclass(frozen=True, eq=False)
class Concept:
    """One concept, by name and by index."""

    context: Context
    intent_bits: Bits

    @cached_property
    def extent_indices(self) -> Integers:
        return bits.to_indices(self.context.extent_of(self.intent_bits))

    @property
    def intent_indices(self) -> Integers:
        return bits.to_indices(self.intent_bits)

    @property
    def extent(self) -> tuple[str, ...]:
        return tuple(self.context.objects[index] for index in self.extent_indices.tolist())

    @property
    def intent(self) -> tuple[str, ...]:
        return tuple(self.context.attributes[index] for index in self.intent_indices.tolist())

    @property
    def support(self) -> int:
        return len(self.extent_indices)

    def __repr__(self) -> str:
        objects = (self.context.objects[index] for index in self.extent_indices)
        return f"<Concept ({{{abridge(objects, self.support, 5)}}}, {{{', '.join(self.intent)}}})>"


@dataclass(frozen=True, eq=False, repr=False)
class Concepts:
    context: Context
    intents: Bits  # (concepts, words)
    support: Integers

    def __len__(self) -> int:
        return len(self.support)

    def __getitem__(self, index: int) -> Concept:
        return Concept(self.context, self.intents[index])

    def __iter__(self) -> Iterator[Concept]:
        return (Concept(self.context, intent) for intent in self.intents)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {counted(len(self), 'concept')}>"

    def index_of(self, intent: Bits) -> int | None:
        matches = np.flatnonzero((self.intents == intent).all(axis=1))
        return int(matches[0]) if len(matches) else None


@dataclass(frozen=True, eq=False, repr=False)
class ScoredConcepts(Concepts):
    """Concepts with their stability. The bottom concept has LStab = Δ = ∞."""

    delta: Floats
    lstab_low: Floats
    lstab_high: Floats

    @property
    def lstab(self) -> Floats:
        """Exact wherever `exact` holds; elsewhere the certified lower bound."""
        return self.lstab_low

    @property
    def exact(self) -> Booleans:
        return self.lstab_low == self.lstab_high

    @property
    def stability(self) -> Floats:
        return -np.expm1(-np.log(2) * self.lstab)

    def take(self, indices: Integers) -> "ScoredConcepts":
        return ScoredConcepts(self.context, *(column[indices] for column in self._columns))

    def joined(self, other: "ScoredConcepts") -> "ScoredConcepts":
        columns: list[Any] = [
            np.concatenate(pair) for pair in zip(self._columns, other._columns, strict=True)
        ]
        return ScoredConcepts(self.context, *columns)

    def named_by(self, context: Context) -> "ScoredConcepts":
        """The same concepts in a context that gives them the same scores, as after renaming."""
        return ScoredConcepts(context, *self._columns)

    @property
    def _columns(self) -> tuple[Any, ...]:
        return self.intents, self.support, self.delta, self.lstab_low, self.lstab_high
