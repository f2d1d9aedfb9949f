import math
from itertools import count

import numpy as np
import pytest

import fcastudio as fca
from fcastudio.engine.stability import mining, scoring
from tests.reference import as_integers, awkward_contexts, contranominal, random_context

CONTEXTS = awkward_contexts() | {
    f"random-{shape}": random_context(*shape)
    for shape in [(50, 26, 0.5), (400, 16, 0.7), (2500, 150, 0.025), (9000, 11, 0.5), (14, 200, 0.4)]
}
# min_lstab, top, min_support
REQUESTS = [
    *[(None, top, 0) for top in (None, 0, 1, 3, 40, 1000, 10**12)],
    *[(min_lstab, None, 0) for min_lstab in (0, 0.3, 1, 2, 8.5, 9, 30, math.inf)],
    *[(1, 20, 3), (None, 50, 9), (0.5, None, 4), (None, 3, 10**30)],
]


@pytest.fixture
def mining_alone(monkeypatch):
    """Without the lattice that backs up a stalled search."""
    monkeypatch.setattr(mining, "_from_lattice", lambda request, progress: None)


def filtered(lattice, min_lstab, min_support):
    ranked = fca.ranking(lattice)
    return ranked[
        (lattice.lstab[ranked] >= (min_lstab or 0) - 1e-9) & (lattice.support[ranked] >= min_support)
    ]


def check_requests(context):
    lattice = fca.lattice(context)
    for min_lstab, top, min_support in REQUESTS:
        found = fca.stable_concepts(context, min_lstab, top, min_support=min_support)
        expected = filtered(lattice, min_lstab, min_support)[:top]
        assert found.complete and found.exact.all() and found.context is context
        assert np.array_equal(found.intents, lattice.intents[expected])
        assert np.array_equal(found.delta, lattice.delta[expected])
        assert np.allclose(found.lstab, lattice.lstab[expected], atol=1e-10, rtol=0)
        unlisted = np.setdiff1d(filtered(lattice, 0, min_support), expected)
        assert lattice.lstab[unlisted].max(initial=0) <= found.unlisted_lstab + 1e-10


@pytest.mark.parametrize("name", CONTEXTS)
def test_mining_equals_a_filter_over_the_whole_lattice(name, mining_alone):
    check_requests(CONTEXTS[name])


@pytest.mark.parametrize("name", ["wide", "mixed-7x200", "mixed-65x129", "0x70"])
def test_a_wide_context_gives_the_same_by_way_of_its_lattice(name):
    check_requests(CONTEXTS[name])


@pytest.mark.parametrize("effort", [1e-6, 1e-4, 1e-3])
@pytest.mark.parametrize(("min_lstab", "top"), [(None, 3000), (0.2, None), (None, None)])
def test_a_search_that_is_cut_short_claims_only_what_is_true(
    min_lstab, top, effort, mining_alone, monkeypatch
):
    context, results = random_context(45, 24, 0.75), []
    for threads in ("1", "6"):
        monkeypatch.setenv("FCASTUDIO_THREADS", threads)
        results.append(fca.stable_concepts(context, min_lstab, top, effort=effort))
    found, again = results
    assert np.array_equal(found.intents, again.intents) and np.array_equal(found.lstab, again.lstab)
    assert not found.complete and found.unlisted_lstab == again.unlisted_lstab and len(found) > 0
    lattice = fca.lattice(context)
    true = dict(zip(as_integers(lattice.intents), lattice.lstab.tolist(), strict=True))
    for intent, low, high in zip(as_integers(found.intents), found.lstab_low, found.lstab_high, strict=True):
        assert (min_lstab or 0) - 1e-9 <= low <= true[intent] + 1e-10 and true.pop(intent) <= high + 1e-10
    assert max(lstab for lstab in true.values() if lstab < math.inf) <= found.unlisted_lstab + 1e-10


def test_a_small_lattice_settles_what_single_scores_could_not(monkeypatch):
    context = random_context(30, 22, 0.75)
    for name in ("LEAST_STEPS", "MOST_FIRST_STEPS", "MOST_STEPS"):
        monkeypatch.setattr(scoring, name, 100)
    check_requests(context)
    monkeypatch.setattr(mining, "_from_lattice", lambda request, progress: None)
    assert not fca.stable_concepts(context).complete


def test_the_best_of_two_to_the_sixty_concepts_are_proved():
    found = fca.stable_concepts(contranominal(60), top=1000)
    assert found.complete and found.support.tolist() == [1] * 60 + [2] * 940
    assert found.lstab == pytest.approx([1] * 60 + [2 - math.log2(3)] * 940)


def test_a_dense_random_context_gives_a_list_and_says_that_it_is_unproved():
    found = fca.stable_concepts(random_context(100, 100, 0.9), top=50, effort=0.1)
    assert len(found) == 50 and not found.complete
    assert 1 <= found.lstab[-1] <= found.lstab[0] <= found.unlisted_lstab < 3


def test_the_top_three_include_the_concept_of_two_equal_rows():
    found = fca.stable_concepts(fca.Context([[0, 1, 0], [1, 0, 1], [1, 0, 1]]), top=3)
    assert (found[0].extent, found.delta[0], len(found)) == (("g2", "g3"), 2, 3)


def test_a_bottom_with_objects_passes_every_threshold():
    found = fca.stable_concepts(fca.Context([[1, 1], [1, 0], [0, 1]]), 1000)
    assert [concept.extent for concept in found] == [("g1",)] and found.lstab[0] == math.inf


def test_a_precision_does_not_change_which_concepts_pass():
    context = random_context(300, 16, 0.6)
    rough = fca.stable_concepts(context, 2, precision=0.01)
    assert rough.complete and not rough.exact.all()
    assert set(as_integers(rough.intents)) == set(as_integers(fca.stable_concepts(context, 2).intents))


@pytest.mark.parametrize("after", [2, 30, 150])
def test_mining_can_be_cancelled(after):
    calls = count()

    def progress(stage, fraction):
        if next(calls) == after:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fca.stable_concepts(random_context(100, 100, 0.9), top=1000, effort=math.inf, progress=progress)


@pytest.mark.parametrize("value", [-1, math.nan, "5"])
@pytest.mark.parametrize("name", ["min_lstab", "top", "min_support", "precision", "effort"])
def test_bad_arguments_are_refused(name, value):
    with pytest.raises(fca.InputError, match="must be"):
        fca.stable_concepts(contranominal(3), **{name: value})


def test_ties_survive_rounding_and_go_to_the_larger_support():
    lstab = np.array([2 + 1e-13, 2, 2 - 1e-13, 3, 2, math.inf, 2 - 1e-6])
    support, intents = np.array([4, 4, 9, 3, 5, 0, 20]), np.arange(7, 0, -1, dtype=np.uint64)[:, None]
    scored = fca.ScoredConcepts(contranominal(3), intents, support, np.ceil(lstab), lstab, lstab)
    for top in (None, *range(8)):
        assert fca.ranking(scored, top).tolist() == [3, 2, 4, 1, 0, 6][:top]


@pytest.mark.parametrize(
    ("file", "highest", "last", "total"),
    [
        ("bench/mushroom.dat", 2256, 190.415037, 275756.338),
        ("bench/nursery.dat", 6479, 218.999999, 462018.167),
        ("bench/chess.dat", 234, 96.955606, 114643.885),
        ("uci/plants.data", 23105, 146.907243, 296664.19),
    ],
)
def test_the_top_thousand_of_real_data(shared, file, highest, last, total):
    found = fca.stable_concepts(fca.read_context(shared / file), top=1000)
    assert found.complete and found.exact.all()
    assert (found.lstab[0], found.lstab[-1]) == pytest.approx((highest, last), abs=1e-6)
    assert found.lstab.sum() == pytest.approx(total, abs=0.01)


def test_large_requests_on_mushroom_are_complete(shared, mining_alone):
    context = fca.read_context(shared / "bench/mushroom.dat")
    lattice = fca.lattice(context)
    passing, best = fca.stable_concepts(context, 5), fca.stable_concepts(context, top=100_000)
    assert passing.complete and best.complete and passing.exact.all() and len(passing) == 102_853
    assert np.array_equal(best.intents, lattice.intents[fca.ranking(lattice, 100_000)])


def test_a_threshold_that_many_pass_gets_the_budget_to_list_them(monkeypatch):
    context = random_context(300, 20, 0.5)
    assert not fca.stable_concepts(context, 1.5, effort=0.005).complete
    monkeypatch.setattr(mining, "PRODUCTIVE", 5)
    found = fca.stable_concepts(context, 1.5, effort=0.005)
    assert found.complete and len(found) == len(fca.stable_concepts(context, 1.5))
