"""Rules straight from the definitions. Sets are Python integers."""

from functools import cache, reduce
from operator import and_

from hypothesis import strategies as st

from tests.reference import as_integers, random_context

small_contexts = st.builds(
    random_context,
    st.integers(0, 12),
    st.integers(0, 8),
    st.sampled_from([0.2, 0.5, 0.8]),
    st.integers(0, 999),
)


def pairs(rules):
    return list(zip(as_integers(rules.premises), as_integers(rules.conclusions), strict=True))


@cache
def _rows(context):
    return as_integers(context.rows)


def support(context, attributes):
    return sum(not attributes & ~row for row in _rows(context))


def closure(context, attributes):
    return reduce(and_, (row for row in _rows(context) if not attributes & ~row), (1 << context.shape[1]) - 1)


def follows(rules, attributes):
    while True:
        before = attributes
        for premise, conclusion in rules:
            if not premise & ~attributes:
                attributes |= conclusion
        if attributes == before:
            return attributes


def pseudo_intents(context):
    found = {}
    for some in range(1 << context.shape[1]):
        closed = closure(context, some)
        if closed != some and all(inner & ~some or not full & ~some for inner, full in found.items()):
            found[some] = closed
    return list(found)
