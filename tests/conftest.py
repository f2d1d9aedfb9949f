import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(autouse=True)
def user_folder(tmp_path_factory, monkeypatch):
    """No test sees the real preferences or recovery files."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("FCASTUDIO_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared():
    """Other people's test data, kept beside the project."""
    if not SHARED.is_dir():
        pytest.skip("../shared is absent")
    return SHARED
