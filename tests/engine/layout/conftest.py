import pytest

from fcastudio.engine.layout import search


@pytest.fixture
def brief_search(monkeypatch):
    """What must hold of every drawing must hold after a poor search too."""
    monkeypatch.setattr(search, "FULL_STEPS", 2e7)
