import numpy as np
import pytest

from fcastudio.engine.errors import InputError
from fcastudio.formats.weights import read_weights, write_weights


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_weights_survive_a_round_trip(tmp_path, suffix):
    names, weights = (
        ["attribute", "=1+1", 'a, "b"', "größe", "twin", "twin", "7"],
        [1, 0.125, 0, 1e-7, 0.2, 0.7, 1],
    )
    write_weights(names, np.array(weights), tmp_path / f"w{suffix}")
    assert read_weights(names, tmp_path / f"w{suffix}") == (dict(enumerate(weights)), None)


@pytest.mark.parametrize(
    "text",
    [
        "b,0.25\na,1\n",
        "\ufeffMy weights\r\n\r\nName;Gewicht\r\nb;0,250\r\na;1,000\r\n",
        "b\t25%\tnote\n a \t100 %\t\n",
    ],
)
def test_weights_as_people_save_them(tmp_path, text):
    (tmp_path / "w.csv").write_bytes(text.encode())
    assert read_weights(["a", "b", "c"], tmp_path / "w.csv") == ({0: 1, 1: 0.25}, None)


def test_unknown_names_are_reported(tmp_path):
    (tmp_path / "w.csv").write_text("a,0.5\nz,1\n")
    assert read_weights(["a"], tmp_path / "w.csv") == (
        {0: 0.5},
        "w.csv: the context has no attribute named “z”.",
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,0.5\nb,7\n", "Line 2: the weight of “b” must be from 0 to 1"),
        ("a,high\nb,1\n", "Line 1: the weight of “a”"),
        ("a,0.5\na,1\n", "already has a weight"),
        ("a,0,5\nb,0,25\n", "use a point"),
        ("x,1\n", "none of this context's attributes"),
        ("", "none of this context's attributes"),
    ],
)
def test_bad_weights_get_a_message(tmp_path, text, message):
    (tmp_path / "w.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_weights(["a", "b"], tmp_path / "w.csv")
