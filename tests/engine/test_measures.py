import math
from itertools import product

import numpy as np
import pytest

import fcastudio as fca
from fcastudio.engine.measures import formulas
from tests.reference import Reference, as_integers, awkward_contexts, random_context

CONTEXTS = awkward_contexts()
CHOSEN = ["0x0", "0x3", "3x0", "blank", "full", "contranominal", "dense", "mixed-65x129", "mixed-129x65"]


@pytest.fixture(params=CHOSEN)
def lattice(request, monkeypatch):
    monkeypatch.setattr(formulas, "BLOCK_CELLS", 1000)
    return fca.lattice(CONTEXTS[request.param])


def test_separation_is_the_share_of_crosses_in_the_rows_and_columns(lattice):
    matrix = lattice.context.matrix
    for concept, value in zip(lattice, fca.measure(lattice, "separation").value, strict=True):
        touched = np.zeros_like(matrix)
        touched[concept.extent_indices] = touched[:, concept.intent_indices] = True
        area = concept.support * len(concept.intent)
        assert value == pytest.approx(area and area / (matrix & touched).sum())


def test_lift_compares_with_independence(lattice):
    matrix = lattice.context.matrix
    for concept, value in zip(lattice, fca.measure(lattice, "lift").value, strict=True):
        if concept.support:
            expected = matrix.mean(axis=0)[concept.intent_indices].prod()
            assert value == pytest.approx(concept.support / len(matrix) / expected)
        else:
            assert value == 0


def test_a_lift_beyond_floats_is_an_interval():
    matrix = np.zeros((1000, 200), bool)
    matrix[0] = True
    lift = fca.measure(fca.stable_concepts(fca.Context(matrix), top=1), "lift")
    assert not lift.exact[0] and 1e308 < lift.low[0] < lift.high[0]


def test_extensional_stability_is_that_of_the_transposed_context(lattice):
    dual = Reference(lattice.context.transposed())
    extents = as_integers([lattice.context.extent_of(intent) for intent in lattice.intents])
    expected = [dual.lstab(extent) for extent in extents]
    assert fca.measure(lattice, "extensional_lstab").value.tolist() == pytest.approx(expected)


@pytest.mark.parametrize("keep", [0.05, 0.5, 0.9])
def test_robustness_is_the_chance_to_survive(keep):
    lattice = fca.lattice(random_context(9, 6, 0.6))
    values = fca.measure(lattice, "log_robustness", keep=keep).value
    for concept, value in zip(lattice, values, strict=True):
        rows, chance = lattice.context.matrix[concept.extent_indices], 0.0
        for kept in product([False, True], repeat=len(rows)):
            if rows[np.array(kept, bool)].all(axis=0).sum() == len(concept.intent):
                chance += keep ** sum(kept) * (1 - keep) ** (len(rows) - sum(kept))
        assert 1 - 2**-value == pytest.approx(chance)


def test_monte_carlo_intervals_hold_the_truth_about_95_times_in_100():
    lattice = fca.lattice(random_context(70, 11, 0.5))
    estimate = fca.measure(lattice, "monte_carlo")
    held = (estimate.low <= lattice.stability) & (lattice.stability <= estimate.high)
    assert len(lattice) > 400 and 0.92 < held.mean() < 0.99
    assert not estimate.exact.any() and (estimate.high - estimate.low).max() < 0.02


def test_an_estimate_does_not_depend_on_the_rest_of_the_list(lattice):
    last = np.array([len(lattice) - 1])
    assert (
        fca.measure(lattice.take(last), "monte_carlo").value
        == fca.measure(lattice, "monte_carlo").value[last]
    )


@pytest.mark.parametrize("name", fca.MEASURES)
def test_unscored_and_empty_lists_are_measured(name):
    context = random_context(8, 5, 0.5)
    assert len(fca.measure(fca.concepts(context), name)) == fca.count_concepts(context)
    assert len(fca.measure(fca.stable_concepts(context, top=0), name)) == 0


@pytest.mark.parametrize(("name", "keep"), [("beauty", 0.5), ("lift", 0), ("lift", 1), ("lift", math.nan)])
def test_bad_arguments(name, keep):
    with pytest.raises(fca.InputError):
        fca.measure(fca.lattice(random_context(3, 3, 0.5)), name, keep=keep)
