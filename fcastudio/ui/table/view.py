"""The scrolling view of a sheet. It shows, and changes nothing: `keyboard` and `mouse` handle the input.

Qt's own table keeps a record for each row and asks for each cell in turn, which a million rows do not allow.
"""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from fcastudio.engine.bits import Integers
from fcastudio.engine.names import counted
from fcastudio.project.sheet import COLUMNS, ROWS, Sheet
from fcastudio.project.sheet.axis import Axis
from fcastudio.project.sheet.sheet import NOUNS
from fcastudio.ui import widgets
from fcastudio.ui.table.grid import fit_grid, shown, widest_name
from fcastudio.ui.table.marks import Mark
from fcastudio.ui.table.painting import UNKNOWN, Overlays, TablePainter
from fcastudio.ui.table.selection import NAME, Block, Cell, named_side

SIDES = ROWS, COLUMNS


class TableView(QAbstractScrollArea):
    block_changed = Signal()
    grid_changed = Signal()  # scrolled, resized, or given other lines

    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        self.sheet, self.block, self.overlays = sheet, Block.between((0, 0)), Overlays()
        self.name_room: list[int | None] = [None, None]  # the names' height and width, where dragged
        self.offers_new_lines = True  # a view that cannot be edited does not
        self._widest: dict[Axis, int] = {}
        self._bars = self.verticalScrollBar(), self.horizontalScrollBar()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Context table")
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setMouseTracking(True)
        self.refit()

    def show_sheet(self, sheet: Sheet) -> None:
        before, self.sheet = self.sheet, sheet
        if sheet.shape != before.shape:
            self.overlays.totals = None
        if any(sheet.axis(side) is not before.axis(side) for side in SIDES):
            self.refit()
        if sheet.is_transposed != before.is_transposed:
            self.select(Block.between(self.clamped((self.block.cursor[1], self.block.cursor[0]))))
        elif sheet.shape != before.shape:
            self.select(Block.between(self.clamped(self.block.cursor)), reveal=False)
        self.viewport().update()

    def show_mark(self, layer: str, mark: Mark | None) -> None:
        """Each layer holds one mark; None clears it."""
        self.overlays.marks.pop(layer, None)
        if mark is not None:
            self.overlays.marks[layer] = mark
        self.viewport().update()

    def select(self, block: Block, *, reveal: bool = True) -> None:
        self.block = block
        if reveal:
            self.reveal(block.reach)
        self.viewport().update()
        self.block_changed.emit()

    def go_to(self, cell: Cell) -> None:
        self.select(Block.between(self.clamped(cell)))

    def select_lines(self, side: int, start: int, count: int) -> None:
        self.select(Block.of_lines(side, np.arange(start, start + count), self.sheet.shape))

    def selected(self, side: int) -> Integers:
        return self.block.lines(side, self.sheet.shape)

    def clamped(self, cell: Cell, *, first: int = NAME, past_end: bool = True) -> Cell:
        row, column = (max(first, min(cell[side], self.sheet.shape[side] - (not past_end))) for side in SIDES)
        return row, column

    def reveal(self, cell: Cell) -> None:
        """Scroll as little as will do. After a leap, the cell stands in the middle, among its neighbours."""
        for side, bar in enumerate(self._bars):
            if cell[side] != NAME:
                page = self.grid.capacity(side)
                first = max(min(bar.value(), cell[side]), cell[side] + 1 - page)
                bar.setValue(first if abs(first - bar.value()) <= page else cell[side] - page // 2)

    def reveal_any(self, side: int, lines: Integers) -> None:
        """Scroll to the first of these lines, unless one of them is in view."""
        first = self.grid.first[side]
        if len(lines) and not ((lines >= first) & (lines < first + self.grid.capacity(side))).any():
            self._bars[side].setValue(int(lines[0]))

    def scroll_by(self, side: int, lines: int) -> None:
        self._bars[side].setValue(self._bars[side].value() + lines)

    def refit(self) -> None:
        metrics, axes = self.fontMetrics(), [self.sheet.axis(side) for side in SIDES]
        self._widest = {axis: self._widest.get(axis) or widest_name(axis, metrics) for axis in axes}
        widest = self._widest[axes[ROWS]], self._widest[axes[COLUMNS]]
        # Measured as if the scroll bars showed, or their coming and going could change the fit for ever.
        size = self.maximumViewportSize() - QSize(
            self._bars[0].sizeHint().width(), self._bars[1].sizeHint().height()
        )
        grid = fit_grid(self.sheet.shape, size, metrics, widest, self.name_room)
        self.grid = replace(grid, room=(self.viewport().height(), self.viewport().width()))
        for side, bar in enumerate(self._bars):
            bar.setPageStep(self.grid.capacity(side))
            bar.setRange(0, max(0, self.sheet.shape[side] + 1 - self.grid.capacity(side)))
        self.scrollContentsBy(0, 0)

    def describe(self, cell: Cell) -> str:
        """The full names at a cell, and what it says."""
        missing = [side for side in SIDES if cell[side] >= self.sheet.shape[side]]
        if missing:
            return f"Type here to add an {NOUNS[missing[0]]}"
        if (side := named_side(cell)) is not None:
            return self._describe_line(side, cell[side])
        if cell == (NAME, NAME):
            return "Objects stand in the rows, and attributes in the columns"
        verb = "has" if self.sheet.crosses([cell[ROWS]], [cell[COLUMNS]])[0, 0] else "lacks"
        return f" {verb} ".join(f"“{shown(self.sheet.axis(side).name(cell[side]))}”" for side in SIDES)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.grid = replace(self.grid, first=(self._bars[ROWS].value(), self._bars[COLUMNS].value()))
        self.viewport().update()
        self.grid_changed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            table = TablePainter(painter, self.grid, self.sheet, self.overlays)
            table.paint(self.block, self.hasFocus(), self.offers_new_lines)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            cell = self.grid.cell_at(event.pos())
            exists = cell == self.clamped(cell, past_end=self.offers_new_lines)
            text = widgets.plain_tip(self.describe(cell)) if exists else ""
            QToolTip.showText(event.globalPos(), text, self.viewport(), self.grid.rect(cell))
            return True
        return super().viewportEvent(event)

    def _describe_line(self, side: int, position: int) -> str:
        axis, totals = self.sheet.axis(side), self.overlays.totals
        facts = [shown(axis.name(position)), f"{('row', 'column')[side]} {position + 1:,}"]
        if axis.left_out(np.array([position]))[0]:
            facts.append("left out")
        elif totals is not None and totals[side][position] != UNKNOWN:
            facts.append(counted(int(totals[side][position]), "cross"))
        return " · ".join(facts)
