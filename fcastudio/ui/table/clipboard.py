"""Cut, copy and paste."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtWidgets import QApplication

from fcastudio.engine.progress import Progress
from fcastudio.project.sheet import COLUMNS, ROWS, Sheet
from fcastudio.project.sheet.pasting import Pasted, pasted
from fcastudio.project.sheet.sheet import NOUNS
from fcastudio.ui.table.blocks import Named, block_text, read_block
from fcastudio.ui.table.edits import Edits, is_quick
from fcastudio.ui.table.selection import NAME, Block
from fcastudio.ui.table.view import SIDES, TableView

# Two bytes beside our own text say whether it has names, so that nothing is left to guess.
NAMES_TYPE = "application/x-fcastudio-names"
QUICK_LETTERS = 30_000


class Clipboard(QObject):
    noted = Signal(str)

    def __init__(self, view: TableView, edits: Edits) -> None:
        super().__init__(view)
        self._view, self._edits = view, edits

    def copy(self, *, with_names: bool = False, then: Callable[[], object] = lambda: None) -> None:
        block, (rows, columns) = self._view.block, map(self._view.selected, SIDES)
        named = with_names or block.has_names(ROWS), with_names or block.has_names(COLUMNS)

        def finish(text: str) -> None:
            data = QMimeData()
            data.setText(text)
            data.setData(NAMES_TYPE, bytes(named))
            QApplication.clipboard().setMimeData(data)
            if self._view.block is block:
                then()

        if (len(rows) or named[COLUMNS]) and (len(columns) or named[ROWS]):
            self._edits.compute(
                lambda sheet, progress: block_text(sheet, rows, columns, named, progress),
                finish,
                quick=is_quick(len(rows), 10 * len(columns)),
            )

    def cut(self) -> None:
        self.copy(then=lambda: self._edits.fill(False))

    def paste(self) -> None:
        data = QApplication.clipboard().mimeData()
        text = data.text() if data else ""
        if not text:
            self._edits.failed.emit(
                "There is nothing to paste. Copy some cells first, here or in a spreadsheet."
            )
            return
        flags = bytes(data.data(NAMES_TYPE).data())
        known: Named | None = (bool(flags[ROWS]), bool(flags[COLUMNS])) if len(flags) == 2 else None
        block, selected = self._view.block, (self._view.selected(ROWS), self._view.selected(COLUMNS))
        corner = int(block.spans[ROWS][0]), int(block.spans[COLUMNS][0])

        def work(sheet: Sheet, progress: Progress) -> Pasted:
            at_names = corner[COLUMNS] == NAME, corner[ROWS] == NAME
            fills = not block.is_single and all(map(len, selected))
            clip = read_block(
                text, (False, False) if fills and "\n" not in text.strip() else at_names, known, progress
            )
            if fills and clip.crosses.shape == (1, 1) and clip.names == (None, None):
                return Pasted(
                    sheet.with_crosses(*selected, bool(clip.crosses[0, 0])), selected, (False, False)
                )
            return pasted(sheet, clip, corner, progress)

        quick = len(text) <= QUICK_LETTERS and is_quick(*self._view.sheet.shape)
        self._edits.compute(work, self._show_pasted, quick=quick)

    def _show_pasted(self, result: Pasted) -> None:
        self._edits.apply("Paste", result.sheet)
        rows, columns = (np.sort(lines) if len(lines) else np.array([NAME]) for lines in result.lines)
        corner = int(rows[0]), int(columns[0])
        self._view.select(Block(corner, corner, (rows, columns)))
        if nouns := [f"{NOUNS[side]}s" for side in SIDES if result.matched[side]]:
            self.noted.emit(f"The pasted {' and '.join(nouns)} were placed by their names.")
