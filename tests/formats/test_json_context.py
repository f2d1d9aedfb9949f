import json

import numpy as np
import pytest

import fcastudio as fca
from fcastudio.formats import json_context


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr(json_context, "_PIECE", 7)


@pytest.mark.parametrize("objects", [["a], [b", '"}, {', "c", "],["], ["twin", "twin", "c", "d"]])
def test_long_arrays_are_read_in_pieces_whatever_the_names_hold(tmp_path, objects):
    context = fca.Context(np.random.default_rng(0).random((4, 3)) < 0.7, objects, ["x], [", "y", "z"])
    fca.write_context(context, tmp_path / "context.json")
    assert fca.read_context(tmp_path / "context.json") == context


def test_reading_reports_between_the_pieces():
    rows = [{"object": f"g{number}", "attributes": ["a"]} for number in range(50)]
    stages = []
    context = fca.read_text(
        json.dumps({"adjacency-list": rows}), progress=lambda stage, _: stages.append(stage)
    )
    assert context.shape == (50, 1)
    assert stages.count("Reading") >= 49


def test_a_wrong_item_in_the_middle_is_refused():
    with pytest.raises(fca.InputError, match="holds no context"):
        fca.read_text(json.dumps({"incidence": [["g", "a"]] * 9 + [["g"]] + [["h", "a"]] * 9}))
