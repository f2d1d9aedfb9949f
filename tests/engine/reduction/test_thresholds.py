import re

import pytest

import fcastudio as fca
from fcastudio.engine.progress import silent
from fcastudio.engine.reduction import thresholds
from tests.reference import Reference, as_integers, random_context

CONTEXT = random_context(80, 8, 0.4, 0)


def test_thresholds_keep_what_a_filter_over_all_concepts_keeps():
    plain = Reference(CONTEXT)
    frequent = thresholds.iceberg(CONTEXT, 6, progress=silent)
    assert set(as_integers(frequent.intents)) == {each for each in plain.intents if plain.support[each] >= 6}
    stable = thresholds.stable_part(CONTEXT, 2.5, progress=silent)
    expected = {each for each in plain.intents if plain.support[each] and plain.lstab(each) >= 2.5}
    assert set(as_integers(stable.intents)) == expected


def test_too_low_a_threshold_is_refused_with_one_that_works(monkeypatch):
    monkeypatch.setattr(thresholds, "MOST_KEPT", 10)
    with pytest.raises(fca.InputError, match="Raise it to") as caught:
        thresholds.stable_part(CONTEXT, 0, progress=silent)
    advice = int(re.search(r"to (\d+) or more", str(caught.value))[1])
    assert 0 < len(thresholds.stable_part(CONTEXT, advice, progress=silent).intents) <= 10
