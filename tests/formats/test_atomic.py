import os
import subprocess
import sys

from fcastudio.formats.atomic import atomic_write

DIES = """import os, sys
from fcastudio.formats.atomic import atomic_write
with atomic_write(sys.argv[1]):
    os._exit(0)
"""


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def save(path):
    with atomic_write(path) as file:
        file.write(b"whole")


def test_the_next_save_removes_the_draft_of_a_killed_one(tmp_path):
    subprocess.run([sys.executable, "-c", DIES, tmp_path / "a"], check=True)
    assert len(names(tmp_path)) == 1
    save(tmp_path / "b")
    assert names(tmp_path) == ["b"]


def test_a_save_under_way_keeps_its_draft(tmp_path):
    with atomic_write(tmp_path / "a"):
        save(tmp_path / "b")
    assert names(tmp_path) == ["a", "b"]


def test_the_draft_of_another_computer_goes_after_a_day(tmp_path):
    fresh, old, other = (
        tmp_path / f".fcastudio-{name}.tmp" for name in ("00000000-999999999-0000abcd", "0000abcd", "mine")
    )
    for path in (fresh, old, other):
        path.touch()
    for path in (old, other):
        os.utime(path, (0, 0))
    save(tmp_path / "a")
    assert [path.exists() for path in (fresh, old, other)] == [True, False, True]
