"""The files that ship with the program."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def resource(*parts: str) -> Path:
    # A wheel holds the folder inside the package; a checkout, beside it.
    home = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent
    return home.joinpath("resources", *parts)
