"""A slow reference, written straight from the definitions in exact integers, and awkward contexts to try.

Sets are Python integers: member i is bit i.
"""

import math
from collections import Counter
from fractions import Fraction

import numpy as np

from fcastudio.engine import bits
from fcastudio.engine.context import Context


def as_integers(packed):
    """Each packed row as one integer."""
    return [int.from_bytes(row.tobytes(), "little") for row in packed]


def as_packed(sets, size):
    width = bits.word_count(size)
    data = b"".join(members.to_bytes(8 * width, "little") for members in sets)
    return np.frombuffer(data, np.uint64).reshape(-1, width).copy()


class Reference:
    """A context's concepts, each known by its intent."""

    def __init__(self, context):
        self.rows = as_integers(context.rows)
        self.bottom = (1 << len(context.attributes)) - 1
        # For each intent B, the number of sets S of objects with S′ = B.
        self.generators = Counter({self.bottom: 1})
        for row in self.rows:
            for intent, count in list(self.generators.items()):
                self.generators[intent & row] += count
        self.intents = sorted(self.generators)
        self.support = {intent: self.extent(intent).bit_count() for intent in self.intents}

    def extent(self, attributes):
        return sum(1 << index for index, row in enumerate(self.rows) if attributes & ~row == 0)

    def below(self, intent):
        return [other for other in self.intents if other != intent and intent & ~other == 0]

    def lower_covers(self, intent):
        covers = []
        for other in sorted(self.below(intent), key=int.bit_count):
            if not any(cover & ~other == 0 for cover in covers):
                covers.append(other)
        return covers

    def edges(self):
        """The covering pairs of intents, as (upper, lower)."""
        return {(intent, cover) for intent in self.intents for cover in self.lower_covers(intent)}

    def delta(self, intent):
        return min(
            (self.support[intent] - self.support[other] for other in self.below(intent)), default=math.inf
        )

    def stability(self, intent):
        return Fraction(self.generators[intent], 1 << self.support[intent])

    def lstab(self, intent):
        failures = (1 << self.support[intent]) - self.generators[intent]
        return self.support[intent] - math.log2(failures) if failures else math.inf


def random_context(objects, attributes, density, seed=0):
    return Context(np.random.default_rng(seed).random((objects, attributes)) < density)


def contranominal(size):
    """Each object lacks one attribute of its own, so that every set is an intent."""
    return Context(~np.eye(size, dtype=bool))


def awkward_context(objects, attributes, seed):
    """A few hundred concepts at most, with repeated, nested, empty and full rows and columns."""
    rng = np.random.default_rng(seed)
    height, width = rng.permutation([rng.integers(1, 10), rng.integers(1, 40)])
    core = rng.random((height, width)) < rng.uniform(0.2, 0.8)
    for _ in range(2):
        extras = [core[0] & core[-1], np.zeros(core.shape[1], bool), np.ones(core.shape[1], bool)]
        core = np.vstack([core, *(extra for extra in extras if rng.random() < 0.4)]).T
    # Uneven chances give both single lines and large groups of equal ones.
    rows = rng.choice(len(core), objects, p=rng.dirichlet(np.full(len(core), 0.7)))
    columns = rng.choice(core.shape[1], attributes, p=rng.dirichlet(np.full(core.shape[1], 0.7)))
    return Context(core[np.ix_(rows, columns)])


def awkward_contexts():
    """By name: empty ones, scales, sizes around the word boundaries, sparse, tall and wide ones."""
    sizes = (1, 7, 63, 64, 65, 127, 128, 129, 200)
    contexts = {
        f"{g}x{m}": Context(np.zeros((g, m), bool)) for g, m in ((0, 0), (0, 3), (3, 0), (0, 70), (70, 0))
    }
    contexts |= {
        "blank": Context(np.zeros((5, 4), bool)),
        "full": Context(np.ones((65, 65), bool)),
        "nominal": Context(np.eye(130, dtype=bool)),
        "ordinal": Context(np.tri(140, dtype=bool)),
        "contranominal": contranominal(7),
        "dense": random_context(14, 12, 0.75),
        "tall": random_context(1500, 7, 0.6),
        "wide": random_context(9, 700, 0.4),
        "sparse": random_context(300, 140, 0.015),
        "skewed": Context(np.random.default_rng(1).random((700, 70)) < 0.7 / np.arange(1, 71) ** 1.3),
    }
    for seed, (g, m) in enumerate((g, m) for g in sizes for m in sizes):
        contexts[f"mixed-{g}x{m}"] = awkward_context(g, m, seed)
    return contexts
