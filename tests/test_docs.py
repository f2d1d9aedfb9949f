"""The manual's examples run, on made-up files with the names that it uses, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import numpy as np
import pytest

import fcastudio as fca
from fcastudio.cli.main import main

HOME = Path(__file__).parents[1]
PAGES = [HOME / "README.md", *sorted((HOME / "docs").glob("*.md"))]
TABLES = ("data", "survey", "people", "zoo", "2024", "2025")


def pages_with(pattern):
    found = {page.name: re.findall(pattern, page.read_text(encoding="utf-8"), re.M | re.S) for page in PAGES}
    return [pytest.param(matches, id=name) for name, matches in found.items() if matches]


def animals(seed):
    """Milk implies hair, with one exception."""
    chance = np.random.default_rng(seed)
    marks = (chance.random((4000, 5)) < 0.4).astype(int)
    marks[:, 4] |= marks[:, 3]
    marks[0, 3:] = 1, 0
    rows = [[f"animal {number}", chance.integers(18, 70), *row] for number, row in enumerate(marks)]
    header = ["name", "age", "colour", "swims", "flies", "milk", "hair"]
    return "\n".join(",".join(map(str, row)) for row in [header, *rows])


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for seed, name in enumerate(TABLES):
        Path(f"{name}.csv").write_text(animals(seed), encoding="utf-8")
    fca.write_context(fca.read_context("data.csv").with_objects(np.arange(20)), "animals.cxt")
    for name in ("study", "survey"):
        assert main(["convert", "data.csv", f"{name}.fcastudio"]) == 0


@pytest.mark.parametrize("commands", pages_with(r"^    fcastudio ([a-z][^\n]*?)(?:  [^\n]*)?$"))
def test_commands_run(files, commands):
    for command in commands:
        assert main(shlex.split(command.replace("FILE", "animals.cxt"))) == 0, command


@pytest.mark.parametrize("examples", pages_with(r"^```python\n(.*?)^```"))
def test_python_examples_run(files, examples):
    names = {"fca": fca, "context": fca.read_context("animals.cxt")}
    exec("\n".join([*examples, "finished = True"]), names)
    assert names["finished"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
