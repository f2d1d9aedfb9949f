"""Reduction straight from its definitions, in sets and exact fractions."""

from fractions import Fraction
from itertools import combinations

import numpy as np
from hypothesis import strategies as st

from fcastudio.engine.context import Context

PETS = Context(
    [[1, 1, 0, 0], [1, 0, 0, 0], [0, 0, 1, 1], [0, 0, 1, 0]],
    ["cat", "dog", "pike", "carp"],
    ["fur", "purrs", "swims", "hunts"],
)


def rows_of(context):
    return [frozenset(np.flatnonzero(row).tolist()) for row in context.matrix]


def similarity(one, other, weights):
    return 1 - Fraction(sum(weights[m] for m in one ^ other), sum(weights) or 1)


def groups(rows, epsilon, alpha, weights):
    remaining, found = list(range(len(rows))), []
    while remaining:
        group = [remaining[0]]
        for other in sorted(remaining[1:], key=lambda h: -similarity(rows[group[0]], rows[h], weights)):
            if len(group) == alpha or any(similarity(rows[g], rows[other], weights) < epsilon for g in group):
                break
            group.append(other)
        found.append(sorted(group))
        remaining = [g for g in remaining if g not in group]
    return found


def loss(rows, kept, weights):
    held = [sum(weights[m] for m in row) for row in rows]
    lost = [sum(weights[m] for m in row - left) for row, left in zip(rows, kept, strict=True)]
    return sum(Fraction(part, whole or 1) for part, whole in zip(lost, held, strict=True)) / max(len(rows), 1)


def intents(rows, width):
    found = {frozenset(range(width))}
    for row in rows:
        found |= {intent & row for intent in found}
    return found


def closure(attributes, rows, width):
    return frozenset(range(width)).intersection(*(row for row in rows if attributes <= row))


def subsets(width):
    return [frozenset(each) for size in range(width + 1) for each in combinations(range(width), size)]


def canonical_rules(rows, width):
    rules = []
    for premise in subsets(width):
        closed = closure(premise, rows, width)
        if closed != premise and all(then <= premise for given, then in rules if given < premise):
            rules.append((premise, closed))
    return rules


def proper_rules(rows, width):
    rules = []
    for premise in subsets(width):
        known = premise.union(*(closure(premise - {m}, rows, width) for m in premise))
        if added := closure(premise, rows, width) - known:
            rules.append((premise, added))
    return rules


def fidelity(rules, rows):
    failures = sum(
        premise <= row and not conclusion <= row for premise, conclusion in rules for row in set(rows)
    )
    return 1 - Fraction(failures, len(rules) * len(set(rows)) or 1)


@st.composite
def weighted_contexts(draw, heights=(0, 1, 2, 9, 20), widths=(0, 1, 4, 7)):
    """Clustered rows, some of them equal, with weights in tenths, so that similarities often tie."""
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    height, width = draw(st.sampled_from(heights)), draw(st.sampled_from(widths))
    centres = random.random((random.integers(1, 6), width)) < random.uniform(0.2, 0.8)
    noise = random.random((height, width)) < random.choice([0.01, 0.1, 0.5])
    weights = random.integers(0, 11, width)
    weights[:1] = random.integers(1, 11)
    return Context(centres[random.integers(len(centres), size=height)] ^ noise), weights.tolist()
