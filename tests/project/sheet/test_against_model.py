"""Any sequence of edits, undos, redos, saves and reopenings agrees with lists of lists."""

import copy
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from unittest.mock import patch

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from fcastudio.engine.context import Context
from fcastudio.formats.project_file import read_project, write_project
from fcastudio.project.project import Project
from fcastudio.project.sheet import COLUMNS, ROWS, Sheet, cells, sharing
from fcastudio.ui.document import Document

sides = st.sampled_from([ROWS, COLUMNS])
seeds = st.integers(0, 2**32).map(np.random.default_rng)


@dataclass
class Line:
    name: str
    left_out: bool = False
    key: object = field(default_factory=lambda: next(KEYS))


KEYS = iter(range(10**9))


@dataclass
class Model:
    lines: list  # [rows, columns]
    crosses: set  # of frozenset({row key, column key})
    ids: dict = field(default_factory=dict)  # line key → the id that it was first seen with

    def has(self, line, other):
        return frozenset((line.key, other.key)) in self.crosses

    def put(self, line, other, value):
        (self.crosses.add if value else self.crosses.discard)(frozenset((line.key, other.key)))

    def matrix(self, rows, columns):
        return [[self.has(row, column) for column in columns] for row in rows]


class Editing(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        # Small chunks and tiles, so that small tables cross their borders.
        self.patches = [
            patch.object(sharing, "CHUNK", 2),
            patch.multiple(cells, TILE_ROWS=4, _BLANK_TILE=np.zeros(4, np.uint64), CELLS_AT_ONCE=1),
        ]
        for each in self.patches:
            each.start()

    def teardown(self):
        for each in self.patches:
            each.stop()
        self.folder.cleanup()

    @initialize(
        shape=st.sampled_from([(0, 0), (0, 3), (3, 0), (5, 4), (9, 63), (66, 5), (3, 129)]), random=seeds
    )
    def start(self, shape, random):
        context = Context(random.random(shape) < 0.4)
        model = Model(
            [[Line(name) for name in names] for names in (context.objects, context.attributes)], set()
        )
        for row, column in np.argwhere(context.matrix):
            model.put(model.lines[ROWS][row], model.lines[COLUMNS][column], True)
        self.document = Document()
        self.document.open(Project(Sheet.from_source(context)), "test")
        self.history, self.position = [model], 0

    @property
    def model(self):
        return self.history[self.position]

    def some(self, side, random):
        count = len(self.model.lines[side])
        return random.permutation(count)[: random.choice([1, 2, 3, count])].tolist()

    def edit(self, change):
        """Apply `change` to the sheet, and return the model on which to do the same."""
        before, model = self.document.project, copy.deepcopy(self.model)
        self.document.apply("edit", lambda project: project.with_sheet(change(project.sheet)))
        if self.document.project is before:
            self.history[self.position] = model
        else:
            self.position += 1
            self.history[self.position :] = [model]
        return model

    @rule(random=seeds, kind=st.sampled_from([True, False, None, "block"]))
    def write(self, random, kind):
        rows, columns = self.some(ROWS, random), self.some(COLUMNS, random)
        block = random.random((len(rows), len(columns))) < 0.5
        model = self.edit(lambda sheet: sheet.with_crosses(rows, columns, block if kind == "block" else kind))
        for (row, column), value in np.ndenumerate(block):
            cell = model.lines[ROWS][rows[row]], model.lines[COLUMNS][columns[column]]
            model.put(*cell, value if kind == "block" else not model.has(*cell) if kind is None else kind)

    @rule(side=sides, random=seeds, name=st.text(max_size=3) | st.sampled_from(["g1", "m1", "\ud800"]))
    def rename(self, side, random, name):
        positions = self.some(side, random)
        model = self.edit(lambda sheet: sheet.renamed(side, positions, [name] * len(positions)))
        for position in positions:
            model.lines[side][position].name = name

    @rule(side=sides, random=seeds, names=st.lists(st.text(max_size=3), min_size=1, max_size=6))
    def insert(self, side, random, names):
        at = int(random.integers(len(self.model.lines[side]) + 1))
        self.edit(lambda sheet: sheet.inserted(side, at, names)).lines[side][at:at] = map(Line, names)

    @rule(side=sides, random=seeds)
    def duplicate(self, side, random):
        if positions := self.some(side, random)[:3]:
            model = self.edit(lambda sheet: sheet.duplicated(side, positions))
            copies = [Line(f"{model.lines[side][position].name} (copy)") for position in positions]
            for position, line in zip(positions, copies, strict=True):
                for other in model.lines[1 - side]:
                    model.put(line, other, model.has(model.lines[side][position], other))
            model.lines[side][max(positions) + 1 : max(positions) + 1] = copies

    @rule(side=sides, random=seeds)
    def delete(self, side, random):
        positions = self.some(side, random)
        model = self.edit(lambda sheet: sheet.without(side, positions))
        model.lines[side] = [line for at, line in enumerate(model.lines[side]) if at not in positions]

    @rule(side=sides, random=seeds)
    def move(self, side, random):
        positions = self.some(side, random)
        at = int(random.integers(len(self.model.lines[side]) - len(positions) + 1))
        model = self.edit(lambda sheet: sheet.moved(side, positions, at))
        rest = [line for position, line in enumerate(model.lines[side]) if position not in positions]
        model.lines[side] = rest[:at] + [model.lines[side][position] for position in positions] + rest[at:]

    @rule(side=sides, random=seeds)
    def reorder(self, side, random):
        order = random.permutation(len(self.model.lines[side]))
        model = self.edit(lambda sheet: sheet.reordered(side, order))
        model.lines[side] = [model.lines[side][position] for position in order]

    @rule(side=sides, random=seeds, left_out=st.booleans())
    def leave_out(self, side, random, left_out):
        positions = self.some(side, random)
        model = self.edit(lambda sheet: sheet.leaving_out(side, positions, left_out))
        for position in positions:
            model.lines[side][position].left_out = left_out

    @rule()
    def transpose(self):
        self.edit(Sheet.transposed).lines.reverse()

    @rule()
    def complement(self):
        model = self.edit(Sheet.complemented)
        for row in model.lines[ROWS]:
            for column in model.lines[COLUMNS]:
                model.put(row, column, not model.has(row, column))

    @rule()
    def reload_the_same_data(self):
        sheet, report = self.document.project.sheet.with_source(self.document.project.sheet.source)
        assert not report
        self.edit(lambda _: sheet)

    @rule()
    def undo(self):
        self.document.undo()
        self.position = max(0, self.position - 1)

    @rule()
    def redo(self):
        self.document.redo()
        self.position = min(len(self.history) - 1, self.position + 1)

    @rule()
    def save_and_reopen(self):
        path = Path(self.folder.name) / "work.fcastudio"
        write_project(self.document.project, path)
        self.document.open(read_project(path), "work", path)
        self.history, self.position = [self.model], 0

    @invariant()
    def shows_the_model(self):
        sheet, (rows, columns) = self.document.project.sheet, self.model.lines
        everything = range(len(rows)), range(len(columns))
        assert sheet.crosses(*everything).tolist() == self.model.matrix(rows, columns)
        assert np.array_equal(sheet.packed(*everything), Context(sheet.crosses(*everything)).rows)
        for side, lines in enumerate(self.model.lines):
            assert list(sheet.axis(side).names()) == [line.name for line in lines]
            assert sheet.axis(side).left_out_count == sum(line.left_out for line in lines)

    @invariant()
    def gives_the_context_with_permanent_ids(self):
        sheet, model = self.document.project.sheet, self.model
        rows, columns = ([line for line in lines if not line.left_out] for lines in model.lines)
        matrix = np.array(model.matrix(rows, columns), bool).reshape(len(rows), len(columns))
        assert sheet.context == Context(
            matrix, [row.name for row in rows], [column.name for column in columns]
        )
        assert tuple(sheet.attribute_names) == tuple(sheet.context.attributes)
        for line, number in zip(rows + columns, [*sheet.object_ids, *sheet.attribute_ids], strict=True):
            assert model.ids.setdefault(line.key, number) == number
        assert len(set(model.ids.values())) == len(model.ids)


TestEditing = Editing.TestCase
TestEditing.settings = settings(max_examples=50, stateful_step_count=25)
