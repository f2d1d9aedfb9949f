import numpy as np
import pytest
from hypothesis import given, settings

from fcastudio.engine import bits
from fcastudio.engine.context import Context
from fcastudio.engine.errors import InputError
from fcastudio.engine.progress import silent
from fcastudio.engine.reduction import (
    Formula,
    aoc_poset,
    compare_reductions,
    correlation_weights,
    preset_weights,
    satisfying,
    svd_reduction,
)
from fcastudio.engine.reduction.presets import PRESETS
from fcastudio.engine.reduction.trials import outcome_of
from tests.engine.reduction import plain

TABLE = Context([[1, 1, 0, 1, 1], [1, 1, 0, 0, 0], [1, 0, 1, 0, 0], [1, 0, 1, 0, 0]], attributes="abcde")


def as_sets(intents):
    return {frozenset(bits.to_indices(intent).tolist()) for intent in intents}


@given(plain.weighted_contexts(widths=(0, 5, 70)))
def test_the_aoc_poset_holds_the_object_and_attribute_concepts(case):
    context, width = case[0], len(case[1])
    rows, subset = plain.rows_of(context), aoc_poset(context)
    assert as_sets(subset.intents) == {*rows, *(plain.closure({m}, rows, width) for m in range(width))}
    every = satisfying(context, []).all_intents()
    assert as_sets(every[subset.keeps(every)]) == as_sets(subset.intents)


@given(plain.weighted_contexts(widths=(4, 7)))
def test_formulas_select_and_are_measured_by_the_largest_kept_intents(case):
    context, width = case[0], len(case[1])
    rows, subset = plain.rows_of(context), satisfying(context, [Formula(0, (1, 2)), Formula(3, (0,))])
    kept = {b for b in plain.intents(rows, width) if (0 not in b or b & {1, 2}) and (3 not in b or 0 in b)}
    assert as_sets(subset.all_intents()) == kept

    trial = outcome_of(("formulas", None, subset), silent).trial
    largest = [max((b for b in kept if b <= row), key=len, default=frozenset()) for row in rows]
    assert trial.concepts == len(kept)
    assert trial.descriptive_loss == pytest.approx(plain.loss(rows, largest, [1] * width))


@pytest.mark.parametrize("rank", [1, 3, 8, 99])
def test_svd_equals_numpys_and_counts_invented_crosses(rank):
    matrix = np.random.default_rng(3).random((40, 12)) < 0.5
    left, values, right = np.linalg.svd(matrix.astype(float), full_matrices=False)
    rebuilt = (left[:, :rank] * values[:rank]) @ right[:rank] >= 0.5
    reduction = svd_reduction(Context(matrix), rank)
    assert (reduction.context.matrix == rebuilt).all()
    assert reduction.invented_crosses == (rebuilt & ~matrix).sum()
    assert reduction.descriptive_loss == pytest.approx(((matrix & ~rebuilt).sum(1) / matrix.sum(1)).mean())


def test_presets():
    assert preset_weights(TABLE, "frequency").tolist() == [1, 0.5, 0.5, 0.25, 0.25]
    assert preset_weights(TABLE, "rarity").tolist() == [0, 0.5, 0.5, 0.75, 0.75]
    assert preset_weights(TABLE, "entropy") == pytest.approx([0, 1, 1, 0.811278, 0.811278])
    centred = TABLE.matrix - TABLE.matrix.mean(axis=0)
    loadings = np.linalg.svd(centred)[2][0] ** 2
    assert preset_weights(TABLE, "principal") == pytest.approx(loadings / loadings.max(), abs=1e-8)
    assert correlation_weights(TABLE, "b") == pytest.approx([0, 1, 1, 3**-0.5, 3**-0.5])
    with pytest.raises(InputError, match="same for all objects"):
        correlation_weights(TABLE, "a")


@settings(max_examples=20)
@given(plain.weighted_contexts(heights=(0, 1, 9)))
def test_presets_and_the_comparison_take_any_context(case):
    context = case[0]
    for name in PRESETS:
        weights = preset_weights(context, name)
        assert weights.shape == (len(context.attributes),) and ((weights >= 0) & (weights <= 1)).all()
    trials = compare_reductions(context)
    assert trials[0].concepts == len(plain.intents(plain.rows_of(context), len(context.attributes)))
    assert all(trial.invented_crosses == 0 for trial in trials if trial.method != "svd")
    assert all(
        trial.fidelity == 1
        for trial in trials
        if trial.descriptive_loss == 0 and trial.objects and trial.method != "svd"
    )
