"""The first rows of the file, or of the context that it gives."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QTableView

from fcastudio.engine import bits
from fcastudio.engine.context import Context
from fcastudio.ui.importing.preview import SHOWN_ROWS
from fcastudio.ui.widgets import plain_tip

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_MOST_ATTRIBUTES = 1000


class _Model(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: Sequence[str] = ()
        self.columns: Sequence[str] = ()
        self.cell: Callable[[int, int], str] = lambda row, column: ""
        self.centred = False

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        names = self.columns if orientation == Qt.Orientation.Horizontal else self.rows
        if role == Qt.ItemDataRole.DisplayRole:
            return _short(names[section])
        return plain_tip(names[section]) if role == Qt.ItemDataRole.ToolTipRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.cell(index.row(), index.column())
        return (
            Qt.AlignmentFlag.AlignCenter
            if self.centred and role == Qt.ItemDataRole.TextAlignmentRole
            else None
        )


def _short(text: str) -> str:
    """The end stays, since there the attributes of one column differ."""
    return " ".join((text if len(text) < 40 else f"{text[:16]}…{text[-22:]}").split())


class SampleView(QTableView):
    def __init__(self, name: str) -> None:
        super().__init__(wordWrap=False, cornerButtonEnabled=False)
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self._model = _Model()
        self.setModel(self._model)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)

    def show_context(self, context: Context | None) -> None:
        context = Context([]) if context is None else context
        attributes = context.attributes[:_MOST_ATTRIBUTES]
        crosses = bits.unpack(context.rows[:SHOWN_ROWS], len(attributes))
        self._model.centred = True
        self._show(
            context.objects[:SHOWN_ROWS], attributes, lambda row, column: "×" * int(crosses[row, column])
        )
        self._fit([[_short(name)] for name in attributes])

    def show_cells(self, lines: Sequence[tuple[int, list[str]]], headings: Sequence[str]) -> None:
        """Columns without `headings` are numbered."""
        width = max((len(cells) for _, cells in lines), default=0)
        rows = [cells + [""] * (width - len(cells)) for _, cells in lines]
        names = headings[:width] or [str(number) for number in range(1, width + 1)]
        self._show([str(line) for line, _ in lines], names, lambda row, column: rows[row][column][:500])
        self._fit([[name, *(_short(row[column]) for row in rows[:8])] for column, name in enumerate(names)])
        self.horizontalHeader().setStretchLastSection(width == 1)

    def show_column(self, name: str) -> None:
        """Scroll to the column with this heading."""
        if name in self._model.columns:
            self.horizontalScrollBar().setValue(
                self.horizontalHeader().sectionPosition(self._model.columns.index(name))
            )

    def _show(self, rows: Sequence[str], columns: Sequence[str], cell: Callable[[int, int], str]) -> None:
        self._model.beginResetModel()
        self._model.rows, self._model.columns, self._model.cell = rows, columns, cell
        self._model.endResetModel()

    def _fit(self, texts: list[list[str]]) -> None:
        metrics = self.fontMetrics()
        for column, samples in enumerate(texts):
            self.setColumnWidth(column, metrics.horizontalAdvance(max(samples, key=len)) + 18)
        self.updateGeometries()
