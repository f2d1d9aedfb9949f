from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fcastudio.engine.context import Context
from fcastudio.engine.errors import InputError
from fcastudio.engine.rules import Rules, association_rules, canonical_basis
from fcastudio.engine.rules.basis import consequences
from fcastudio.engine.rules.exploration import broken_by, open_questions, shortest_premise
from tests.engine.rules.definitions import closure, follows, pairs, small_contexts


def explore(hidden, known, background):
    """Answer from `hidden`, starting with its first `known` objects. Returns the rules accepted."""
    shown, rules = list(range(min(known, len(hidden.objects)))), background
    while True:
        context = hidden.with_objects(np.array(shown, np.int64))
        rules = Rules.counted_in(context, rules.premises, rules.conclusions)
        if (question := next(iter(open_questions(rules)), None)) is None:
            return rules[len(background) :]
        short = shortest_premise(rules, question.premise_bits)
        assert (consequences(rules, short) == question.premise_bits).all()
        breakers = replace(question, context=hidden).counterexample_indices
        if len(breakers):
            assert not len(broken_by(rules, hidden.rows[breakers[-1]]))
            shown.append(breakers[-1])
        else:
            premises = np.vstack([rules.premises, question.premise_bits])
            rules = Rules.counted_in(
                context, premises, np.vstack([rules.conclusions, question.conclusion_bits])
            )


@given(small_contexts, st.integers(0, 4))
def test_an_exploration_ends_with_the_hidden_basis(hidden, known):
    assert sorted(pairs(explore(hidden, known, Rules.none(hidden)))) == sorted(pairs(canonical_basis(hidden)))


@given(small_contexts, st.lists(st.integers(0, 255), max_size=4))
def test_nothing_is_asked_that_follows_from_the_background(hidden, seeds):
    premises = [seed % (1 << hidden.shape[1]) for seed in seeds]
    sets = np.array([[some, closure(hidden, some)] for some in premises], np.uint64).reshape(-1, 2)
    background = Rules.counted_in(hidden, sets[:, :1], sets[:, 1:])
    known = pairs(background)
    for premise, conclusion in pairs(explore(hidden, 0, background)):
        assert follows(known, premise) == premise
        known.append((premise, conclusion))
    assert all(follows(known, some) == closure(hidden, some) for some in range(1 << hidden.shape[1]))


def test_accepted_rules_must_hold():
    with pytest.raises(InputError, match="does not hold"):
        open_questions(association_rules(Context([[1], [1], [0]]), 1, 0.5))
