import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

import fcastudio as fca
from fcastudio.engine import bits
from fcastudio.engine.stability import scoring
from tests.reference import Reference, as_packed, awkward_contexts, contranominal, random_context

CONTEXTS = awkward_contexts()


@pytest.mark.parametrize("name", CONTEXTS)
def test_scores_match_the_reference_and_are_zero_where_not_closed(name):
    context, rng = CONTEXTS[name], np.random.default_rng(0)
    reference, attributes = Reference(context), len(context.attributes)
    changed = [intent ^ (1 << int(rng.integers(attributes))) for intent in reference.intents if attributes]
    sets = [0, *reference.intents, *changed, reference.intents[0]]
    scored = fca.score(context, as_packed(sets, attributes))
    assert scored.support.tolist() == [reference.extent(members).bit_count() for members in sets]
    closed = reference.generators
    assert scored.delta.tolist() == [reference.delta(members) if members in closed else 0 for members in sets]
    lstab = [reference.lstab(members) if members in closed else 0 for members in sets]
    assert scored.lstab == pytest.approx(lstab, abs=1e-10, rel=0)
    assert scored.exact.all()


@pytest.mark.parametrize("shape", [(50, 30, 0.5), (3000, 200, 0.02), (20_000, 12, 0.5), (16, 300, 0.3)])
def test_single_scores_equal_the_sweep_on_any_number_of_threads(shape, monkeypatch):
    lattice, results = fca.lattice(random_context(*shape)), []
    for threads in ("1", "5"):
        monkeypatch.setenv("FCASTUDIO_THREADS", threads)
        results.append(fca.score(lattice.context, lattice.intents))
    assert np.array_equal(results[0].lstab, results[1].lstab) and results[0].exact.all()
    assert np.allclose(results[0].lstab, lattice.lstab, atol=1e-10, rtol=0)


def test_independent_gaps_need_no_search():
    scored = fca.score(contranominal(200), as_packed([2**200 - 2**size for size in (1, 5, 20, 200)], 200))
    assert scored.exact.all()
    assert scored.lstab == pytest.approx([-math.log2(1 - 2.0**-size) for size in (1, 5, 20, 200)], abs=1e-12)


@pytest.mark.parametrize("steps", [0, 300, 3000])
def test_past_the_budget_an_interval_holds_the_true_value(steps, monkeypatch):
    lattice = fca.lattice(random_context(45, 22, 0.7))
    for name in ("LEAST_STEPS", "MOST_FIRST_STEPS", "MOST_STEPS"):
        monkeypatch.setattr(scoring, name, steps)
    scored = fca.score(lattice.context, lattice.intents)
    assert not scored.exact.all()
    assert (scored.lstab_low <= lattice.lstab + 1e-10).all() and (
        lattice.lstab <= scored.lstab_high + 1e-10
    ).all()


def test_a_precision_bounds_the_intervals():
    lattice = fca.lattice(random_context(200, 16, 0.6))
    scored = fca.score(lattice.context, lattice.intents, precision=1e-3)
    assert not scored.exact.all() and (scored.lstab_high <= scored.lstab_low + 1e-3).all()
    assert (scored.lstab_low <= lattice.lstab + 1e-10).all() and (
        lattice.lstab <= scored.lstab_high + 1e-10
    ).all()


@pytest.mark.parametrize("keep", [Fraction(1, 100), Fraction(1, 4), Fraction(9, 10)])
def test_another_chance_to_keep_gives_robustness(keep):
    context = random_context(9, 7, 0.6)
    reference = Reference(context)
    scored = fca.score(context, as_packed(reference.intents, 7), keep=float(keep))
    for intent, robustness in zip(reference.intents, scored.stability, strict=True):
        rows, expected = [row for row in reference.rows if intent & ~row == 0], 0
        for kept in product((0, 1), repeat=len(rows)):
            common = reference.bottom
            for row, is_kept in zip(rows, kept, strict=True):
                common &= row if is_kept else -1
            expected += (common == intent) * keep ** sum(kept) * (1 - keep) ** kept.count(0)
        assert robustness == pytest.approx(float(expected), abs=1e-10)


def test_no_intents_have_no_scores():
    assert len(fca.score(contranominal(3), np.empty((0, 1), np.uint64))) == 0


@pytest.mark.parametrize("intents", [bits.full(3), bits.full(4)[None], bits.full(70)[None], [[1]], None])
def test_intents_of_another_shape_are_refused(intents):
    with pytest.raises(fca.InputError, match="packed bits"):
        fca.score(contranominal(3), intents)


@pytest.mark.parametrize("options", [{"keep": 0}, {"keep": 1}, {"keep": math.nan}, {"precision": -1}])
def test_bad_options_are_refused(options):
    with pytest.raises(fca.InputError):
        fca.score(contranominal(3), bits.full(3)[None], **options)
