"""The weight list, and how the mouse and the keys move its sliders."""

import numpy as np
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QTableView,
)

from fcastudio.engine.bits import Floats, Integers
from fcastudio.ui.weights.cells import (
    FREQUENCY,
    NAME,
    NUMBER,
    SLIDER,
    WeightDelegate,
    WeightModel,
    slider_track,
)
from fcastudio.ui.weights.rows import Rows

KEY_STEPS = {Qt.Key.Key_Left: -0.05, Qt.Key.Key_Right: 0.05}


class WeightSliders(QTableView):
    """Moving or typing one weight sets all the selected ones. ← and → move it, and a digit starts typing."""

    weight_set = Signal(object, float)  # attribute indices, and their weight
    fold_toggled = Signal(str)  # the source column

    def __init__(self) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self._model = WeightModel(self)
        self._delegate = WeightDelegate(self._model, self)
        self._dragging = False
        self.setModel(self._model)
        self.setItemDelegate(self._delegate)
        self.setAccessibleName("Attribute weights")
        self.setTabKeyNavigation(False)
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self._arrange()
        self._delegate.typed.connect(self._set_selected)

    def show_rows(self, rows: Rows, weights: Floats) -> None:
        self._model.beginResetModel()
        self._model.rows, self._model.weights = rows, weights
        self._model.endResetModel()
        self.clearSpans()
        for row in rows.headings:
            self.setSpan(row, NAME, 1, 2)  # a heading has no frequency

    def show_weights(self, weights: Floats) -> None:
        self._model.weights = weights
        self.viewport().update()

    def show_frequencies(self, frequencies: Floats | None) -> None:
        self._model.frequencies = frequencies
        self.viewport().update()

    def selected(self) -> Integers:
        spans = [np.arange(part.top(), part.bottom() + 1) for part in self.selectionModel().selection()]  # type: ignore[attr-defined]
        return self._model.rows.members(np.concatenate(spans)) if spans else np.zeros(0, np.int64)

    def current_attribute(self) -> int | None:
        """None on a heading too."""
        index, rows = self.currentIndex(), self._model.rows
        return (
            int(rows.attributes[index.row()])
            if index.isValid() and index.row() not in rows.headings
            else None
        )

    def end_editing(self) -> None:
        if self.state() == QAbstractItemView.State.EditingState:
            self.setFocus()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if not (is_plain and index.column() in (SLIDER, NUMBER)):
            super().mousePressEvent(event)
            if is_plain:
                self._toggle_fold(index.row())
            return
        selection = self.selectionModel()
        if selection.isSelected(index):
            selection.setCurrentIndex(index, selection.SelectionFlag.NoUpdate)
        else:
            self.setCurrentIndex(index)
        self._dragging = index.column() == SLIDER
        if self._dragging:
            self.mouseMoveEvent(event)
        else:
            self._begin_typing()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragging:
            left, right = slider_track(self.visualRect(self._model.index(self.currentIndex().row(), SLIDER)))
            self._set_selected(round((event.position().x() - left) / (right - left), 2))
        elif self.state() != QAbstractItemView.State.EditingState:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._dragging and self.state() != QAbstractItemView.State.EditingState:
            super().mouseReleaseEvent(event)
        self._dragging = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, index = event.key(), self.currentIndex()
        is_editing = self.state() == QAbstractItemView.State.EditingState
        if is_editing or not index.isValid():
            super().keyPressEvent(event)
        elif key in KEY_STEPS:
            self._set_selected(round(self._model.weight_at(index) + KEY_STEPS[Qt.Key(key)], 2))
        elif key == Qt.Key.Key_Space:
            self._toggle_fold(index.row())
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._begin_typing()
        elif event.text().isdigit() or event.text() == self.locale().decimalPoint():
            self._begin_typing(event)
        else:
            super().keyPressEvent(event)

    def _toggle_fold(self, row: int) -> None:
        if (column := self._model.rows.headings.get(row)) is not None:
            scrolled = self.verticalScrollBar().value()
            self.fold_toggled.emit(column)
            self.setCurrentIndex(self._model.index(row, NAME))
            self.updateGeometries()
            self.verticalScrollBar().setValue(scrolled)

    def _begin_typing(self, first_key: QEvent | None = None) -> None:
        index = self._model.index(self.currentIndex().row(), NUMBER)
        self.edit(index)
        if first_key is not None:
            self.indexWidget(index).event(first_key)

    def _set_selected(self, weight: float) -> None:
        attributes, current = self.selected(), self.currentIndex()
        if current.isValid():
            chosen = attributes if len(attributes) else self._model.rows.members([current.row()])
            self.weight_set.emit(chosen, min(max(weight, 0.0), 1.0))

    def _arrange(self) -> None:
        metrics, header = self.fontMetrics(), self.horizontalHeader()
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(metrics.height() + 6)
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        for column, widest in (FREQUENCY, ">99%"), (SLIDER, "00000000"), (NUMBER, "0.00"):
            self.setColumnWidth(column, metrics.horizontalAdvance(widest) + 10)
