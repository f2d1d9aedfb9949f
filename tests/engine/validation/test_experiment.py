import math
from itertools import combinations

import numpy as np
import pytest

import fcastudio as fca
from fcastudio.engine.validation import experiment
from tests.populations import PLANTED, planted, shuffled
from tests.reference import Reference, as_integers, random_context


@pytest.mark.parametrize("seed", range(4))
def test_a_study_equals_the_papers_procedure_on_whole_lattices(seed):
    study = fca.validate_stability(random_context(160, 7, 0.55, seed), 70, seed)
    first, second = Reference(study.reference.context), Reference(study.test.context)
    intents = as_integers(study.reference.intents)
    assert sorted(intents) == [intent for intent in first.intents if intent != 2**7 - 1]
    pairs = [(first.lstab(each), second.lstab(each) if second.support.get(each) else 0) for each in intents]
    assert np.stack([study.reference.lstab, study.test.lstab], axis=1) == pytest.approx(np.array(pairs))
    for theta2, share in ((1, 0.99), (1, 0.8), (3, 0.9)):
        holding = [x for x, _ in pairs if np.mean([b >= theta2 for a, b in pairs if a >= x - 1e-9]) >= share]
        assert study.threshold(theta2, share) == pytest.approx(min(holding, default=math.inf))
    ascending = [b for a, b in reversed(pairs) if a >= 2]
    assert study.sorting_rate(2) == pytest.approx(
        np.mean([a <= b + 1e-9 for a, b in combinations(ascending, 2)])
    )


def test_samples_are_disjoint_and_follow_the_seed():
    first, again, other = (fca.validate_stability(planted(), 600, seed) for seed in (1, 1, 2))
    assert len({*first.reference.context.objects, *first.test.context.objects}) == 1200
    assert first.reference.context == again.reference.context != other.reference.context
    assert np.array_equal(first.test.lstab, again.test.lstab)


def test_a_floor_changes_nothing_above_it_and_an_answer_below_it_is_flagged():
    whole, floored, high = (fca.validate_stability(planted(), 600, floor=floor) for floor in (0, 1, 20))
    assert len(high) < len(floored) < len(whole)
    assert 1 < floored.threshold(1) == whole.threshold(1) < 20
    assert floored.sorting_rate(2) == whole.sorting_rate(2)
    with pytest.warns(UserWarning, match="below the floor of 20"):
        assert high.threshold(1) == 20
    with pytest.raises(fca.InputError, match="below the floor"):
        high.sorting_rate(5)


def test_a_lattice_too_large_to_list_is_mined_to_a_floor():
    study = fca.validate_stability(random_context(1000, 60, 0.3), 500)
    assert study.floor > 0 and not study.cut_short
    assert len(study) == len(fca.stable_concepts(study.reference.context, study.floor))


def test_the_quicker_precision_of_large_lattices_changes_no_count(monkeypatch):
    context = random_context(600, 22, 0.55)
    exact = fca.validate_stability(context, floor=2)
    monkeypatch.setattr(experiment, "SMALL_LATTICE", 10)
    quick = fca.validate_stability(context, floor=2)
    assert exact.test.exact.all() and not quick.test.exact.all()
    for theta2 in (1, 2, 5):
        assert np.array_equal(*(each.tally(np.array([2.0, 4.5]), theta2) for each in (exact, quick)))


def test_a_spent_budget_gives_small_samples_and_a_raised_floor(monkeypatch):
    monkeypatch.setattr(experiment, "MOST_EFFORT", 0.0005)
    with pytest.warns(UserWarning, match="Samples of 400 were too much"):
        study = fca.validate_stability(random_context(800, 40, 0.6), 400, floor=0)
    assert (study.size, study.asked_size, study.cut_short) == (50, 400, True)
    assert len(study) == len(fca.stable_concepts(study.reference.context, study.floor))


def test_samples_that_would_hold_too_many_concepts_are_not_tried(monkeypatch):
    monkeypatch.setattr(experiment, "SMALL_LATTICE", 10)
    monkeypatch.setattr(experiment, "MOST_CONCEPTS", 1000)
    with pytest.warns(UserWarning, match="Samples of 1,600 were too much"):
        study = fca.validate_stability(random_context(3200, 14, 0.6), 1600, floor=5)
    assert study.size in (100, 200, 400) and len(study) <= 1000 and not study.cut_short


def test_planted_concepts_pass_the_threshold_and_are_found_again():
    study = fca.validate_stability(planted(), 600)
    assert {study.reference[index].intent for index in range(4)} == {(), *PLANTED}
    assert study.threshold(1) < 10 < min(*study.reference.lstab[:4], *study.test.lstab[:4])
    assert (study.test.delta == 0).any()


def test_shuffled_columns_give_repeatable_concepts_whose_lift_is_near_one():
    study = fca.validate_stability(shuffled(planted(4000)), 2000)
    stable = study.reference.take(np.flatnonzero(study.reference.lstab >= 40))
    assert math.isfinite(study.threshold(1)) and max(len(concept.intent) for concept in stable) >= 2
    assert np.abs(fca.measure(stable, "lift").value - 1).max() < 0.3


def test_a_second_context_is_matched_by_name():
    second = planted(500, seed=1)
    reversed_ = fca.Context(second.matrix[:, ::-1], attributes=second.attributes[::-1])
    straight, turned = (fca.validate_stability(planted(), test=each) for each in (second, reversed_))
    assert straight.size == 500 and np.array_equal(straight.test.lstab, turned.test.lstab)
    with pytest.raises(fca.InputError, match="lacks 1 attribute: a13"):
        fca.validate_stability(
            planted(), test=fca.Context(second.matrix[:, :13], None, second.attributes[:13])
        )


def test_one_full_row_does_not_spoil_the_threshold():
    study = fca.validate_stability(fca.Context([[1, 1], [1, 0]]), test=fca.Context([[0, 1], [1, 0]]))
    assert study.reference.lstab.tolist() == study.test.lstab.tolist() == [1]
    assert study.threshold(0) == study.threshold(1) == 1


@pytest.mark.parametrize(
    "arguments", [{"size": 0}, {"size": 601}, {"size": 2.5}, {"seed": -1}, {"floor": -1}, {"floor": math.nan}]
)
def test_bad_arguments(arguments):
    with pytest.raises(fca.InputError):
        fca.validate_stability(planted(), **arguments)


def test_resampling_finds_the_planted_concepts_with_their_exact_lstab():
    context = planted()
    found, exact = fca.resample(context, 60, samples=8, top=6), Reference(context)
    assert {found.concepts[index].intent for index in range(4)} == {(), *PLANTED}
    assert found.counts[:4].tolist() == [8] * 4 and found.counts.min() >= 2
    assert found.concepts.lstab.tolist() == pytest.approx(
        [*map(exact.lstab, as_integers(found.concepts.intents))]
    )


def test_measures_agree_wholly_with_themselves_and_a_constant_one_gets_no_credit():
    context = planted(200)
    taus = [row.tau for row in fca.compare_measures(fca.validate_stability(context, test=context))]
    assert taus == pytest.approx([1] * len(fca.MEASURES), abs=0.05)
    nominal = fca.Context(np.repeat(np.eye(3, dtype=bool), 4, axis=0))
    rows = {row.measure: row for row in fca.compare_measures(fca.validate_stability(nominal, test=nominal))}
    assert math.isnan(rows["lift"].tau) and rows["support"].tau == 1


@pytest.mark.parametrize("size", [2000, 4000])
@pytest.mark.parametrize("name", ["mushroom", "nursery"])
def test_the_papers_data_gives_the_known_thresholds(shared, name, size):
    context = fca.read_context(shared / "bench" / f"{name}.dat")
    for seed in range(3):
        study = fca.validate_stability(context, size, seed)
        assert 5.0 <= round(study.threshold(1), 1) <= 6.2
        assert 11.0 <= round(study.threshold(5), 1) <= 12.0
        assert 0.81 <= round(study.sorting_rate(5), 2) <= 0.84
