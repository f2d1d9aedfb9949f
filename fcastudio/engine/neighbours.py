"""The covers of one concept, and the paper's bounds on its LStab, without the lattice."""

import numpy as np

from fcastudio.engine import bits
from fcastudio.engine.bits import Bits, Integers
from fcastudio.engine.concepts import Concept, Concepts
from fcastudio.engine.context import Context
from fcastudio.engine.progress import Progress, silent

STAGE = "Finding neighbours"


def lower_neighbours(concept: Concept, *, progress: Progress = silent) -> Concepts:
    """Their extents are the maximal sets A ∩ m′ with m ∉ B. The largest comes first."""
    context = concept.context
    extent = context.extent_of(concept.intent_bits)
    outside = ~bits.unpack(concept.intent_bits, len(context.attributes))
    extents, givers = _maximal(context.columns[outside] & extent, progress)
    intents = np.tile(concept.intent_bits, (len(extents), 1))
    # An attribute that holds on all of a maximal set gives exactly that set.
    for intent, giving in zip(intents, givers, strict=True):
        intent |= bits.from_indices(np.flatnonzero(outside)[giving], len(outside))
    return Concepts(context, intents, bits.count(extents))


def upper_neighbours(concept: Concept, *, progress: Progress = silent) -> Concepts:
    """Their intents are the maximal sets B ∩ g′ with g ∉ A. The largest comes first."""
    shared = concept.context.rows & concept.intent_bits
    outside = (shared != concept.intent_bits).any(axis=1)
    intents, givers = _maximal(shared[outside], progress)
    gained = np.array([len(giving) for giving in givers], np.int64)
    return Concepts(concept.context, intents, int((~outside).sum()) + gained)


def stability_bounds(concept: Concept, *, progress: Progress = silent) -> tuple[float, float]:
    """−log₂ Σ 2^(−Δ(d)) ≤ LStab ≤ min Δ(d), over the lower covers d (Buzmakov et al., 2014)."""
    return bounds_from_gaps(concept.support - lower_neighbours(concept, progress=progress).support)


def bounds_from_gaps(gaps: Integers) -> tuple[float, float]:
    """`gaps` holds Δ(d) for each lower cover."""
    if not len(gaps):
        return np.inf, np.inf
    delta = float(gaps.min())
    return max(0.0, delta - float(np.log2(np.exp2(delta - gaps).sum()))), delta


def concept_of_attributes(context: Context, attributes: Integers) -> Concept:
    """The most general concept that has these attributes."""
    return Concept(context, context.closure(bits.from_indices(attributes, len(context.attributes))))


def concept_of_objects(context: Context, objects: Integers) -> Concept:
    """The most specific concept that holds these objects."""
    return Concept(context, context.intent_of(bits.from_indices(objects, len(context.objects))))


def _maximal(sets: Bits, progress: Progress) -> tuple[Bits, list[Integers]]:
    """The distinct maximal sets, and for each the indices at which it stands."""
    remaining = np.argsort(-bits.count(sets), kind="stable")
    candidates = sets[remaining]
    givers: list[Integers] = []
    while len(remaining):
        progress(STAGE, 1 - len(remaining) / len(sets))
        inside = bits.is_subset(candidates, candidates[0])
        givers.append(remaining[inside][(candidates[inside] == candidates[0]).all(axis=1)])
        remaining, candidates = remaining[~inside], candidates[~inside]
    return sets[[giving[0] for giving in givers]], givers
