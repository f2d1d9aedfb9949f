import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fcastudio.engine.context import Context
from fcastudio.engine.errors import InputError
from fcastudio.engine.rules import association_rules, canonical_basis, near_misses, proper_premises
from fcastudio.formats.reading import read_context
from tests.engine.rules.definitions import closure, pairs, small_contexts, support
from tests.reference import Reference, awkward_contexts, contranominal, random_context


def proper_conclusion(context, premise):
    conclusion = closure(context, premise) & ~premise
    for attribute in range(context.shape[1]):
        if premise >> attribute & 1:
            conclusion &= ~closure(context, premise ^ 1 << attribute)
    return conclusion


@given(
    small_contexts | st.builds(random_context, st.just(150), st.just(9), st.floats(0.3, 0.9)),
    st.integers(0, 3),
)
def test_proper_premises_meet_the_definition(context, least):
    everything = [(some, proper_conclusion(context, some)) for some in range(1 << context.shape[1])]
    rules = proper_premises(context, least)
    assert sorted(pairs(rules)) == [
        rule for rule in everything if rule[1] and support(context, rule[0]) >= least
    ]
    assert rules.support.tolist() == [support(context, premise) for premise, _ in pairs(rules)]


def test_proper_premises_over_several_words():
    context = random_context(70, 70, 0.06)
    rules = pairs(proper_premises(context))
    assert all(conclusion == proper_conclusion(context, premise) for premise, conclusion in rules)
    twos = {1 << first | 1 << second for first in range(70) for second in range(70)}
    assert {premise for premise, _ in rules} & twos == {
        two for two in twos if proper_conclusion(context, two)
    }


def test_a_long_proper_premise_is_found_without_trying_all_subsets():
    matrix = np.column_stack([contranominal(60).matrix, np.zeros(60, bool)])
    assert (2**60 - 1, 2**60) in pairs(proper_premises(Context(matrix)))


def check_associations(context, least, confidence):
    reference, rules = Reference(context), association_rules(context, least, confidence)
    sizes = reference.support
    expected = {
        (upper, lower & ~upper, sizes[lower], sizes[upper] - sizes[lower])
        for upper, lower in reference.edges()
        if sizes[lower] >= least and sizes[lower] >= confidence * sizes[upper] - 1e-9
    }
    basis = canonical_basis(context, least)
    expected |= {(*pair, count, 0) for pair, count in zip(pairs(basis), basis.support, strict=True)}
    found = [
        (*pair, *counts) for pair, *counts in zip(pairs(rules), rules.support, rules.broken, strict=True)
    ]
    assert sorted(found) == sorted(expected)


@given(small_contexts, st.integers(1, 3), st.sampled_from([0, 0.5, 0.6, 0.8, 1]))
def test_association_rules_follow_the_covering_pairs(context, least, confidence):
    check_associations(context, least, confidence)


@pytest.mark.parametrize("name", ["tall", "ordinal", "mixed-129x200", "mixed-64x64", "0x0", "3x0", "0x70"])
def test_association_rules_of_awkward_contexts(name):
    check_associations(awkward_contexts()[name], 1, 0.4)


def test_confidence_and_lift():
    context = Context([[1, 1]] * 3 + [[1, 0], [0, 1]] + [[0, 0]] * 5, attributes="ab")
    rules = association_rules(context, 1, 0.7)
    assert [str(rule) for rule in rules] in (["a → b", "b → a"], ["b → a", "a → b"])
    assert rules.confidence.tolist() == [0.75, 0.75] and rules[0].confidence == 0.75
    assert rules.lift() == pytest.approx([0.75 / 0.4] * 2)
    with pytest.raises(InputError, match="between 0 and 1"):
        association_rules(context, 1, 80)


@given(
    st.builds(random_context, st.integers(0, 90), st.integers(0, 9), st.floats(0.3, 0.95), st.integers(0, 99))
)
def test_near_misses_are_broken_by_one_to_three_objects_and_name_no_cell_twice(context):
    rules = near_misses(context)
    assert all(1 <= len(rule.counterexamples) <= 3 and rule.confidence >= 0.75 for rule in rules)
    cells = [(name, lacked) for rule in rules for name in rule.counterexamples for lacked in rule.conclusion]
    assert len(set(cells)) == len(cells)


def test_a_typing_error_comes_first_and_noise_stays_out():
    matrix = random_context(400, 20, 0.4).matrix
    assert len(near_misses(Context(matrix))) == 0
    matrix[:, 7] |= matrix[:, 2] & matrix[:, 3]
    wrong = np.flatnonzero(matrix[:, 2] & matrix[:, 3])[5]
    matrix[wrong, 7] = False
    (rule,) = near_misses(Context(matrix))
    assert (str(rule), rule.counterexample_indices.tolist()) == ("m3, m4 → m8", [wrong])


def test_the_known_errors_in_the_census_table_are_found(shared):
    best = list(near_misses(read_context(shared / "tables" / "adult.csv")))[:10]
    assert any("Husband" in str(rule.premise) and "Male" in str(rule.conclusion) for rule in best)


@pytest.mark.parametrize("find", [canonical_basis, proper_premises, association_rules, near_misses])
def test_a_support_above_all_objects_leaves_nothing(find):
    assert len(find(random_context(20, 6, 0.7), 10**30)) == 0
