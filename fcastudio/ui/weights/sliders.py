"""A list with a slider and a number for each attribute. Sliders are painted, so thousands cost nothing."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QEvent, QItemSelection, QPointF, QRect, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPalette, QPen
from PySide6.QtWidgets import (
    QAbstractItemView,
    QDoubleSpinBox,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from fcastudio.engine.bits import Floats, Integers
from fcastudio.ui import theme, widgets
from fcastudio.ui.lists import ALIGNMENT, DISPLAY, LEFT, NO_PARENT, RIGHT, TIP, Index
from fcastudio.ui.reduction import terms

NAME, FREQUENCY, SLIDER, NUMBER = range(4)
HEADERS = [("Attribute", ""), ("Freq.", terms.FREQUENCY), ("Weight", terms.WEIGHT), ("", terms.WEIGHT)]
KNOB = 5
KEY_STEPS = {Qt.Key.Key_Left: -0.05, Qt.Key.Key_Right: 0.05}


class _Model(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.listed: Integers = np.zeros(0, np.int64)  # the attribute in each row
        self.names: Sequence[str] = ()
        self.weights: Floats = np.zeros(0)
        self.frequencies: Floats | None = None

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.listed)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return len(HEADERS)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def weight_at(self, index: Index) -> float:
        return float(self.weights[self.listed[index.row()]])

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == DISPLAY:
            return self._text(index)
        if role == TIP:
            return widgets.plain_tip(HEADERS[index.column()][1] or self._text(index))
        if role == ALIGNMENT:
            return LEFT if index.column() == NAME else RIGHT
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        title, tip = HEADERS[section]
        return {DISPLAY: title, TIP: tip and widgets.plain_tip(tip), ALIGNMENT: LEFT}.get(role)  # type: ignore[call-overload]

    def _text(self, index: Index) -> str:
        attribute, column = int(self.listed[index.row()]), index.column()
        if column == FREQUENCY and self.frequencies is not None:
            return _brief(float(self.frequencies[attribute]), ".0%", "<1%", ">99%")
        if column == NUMBER:
            return _brief(self.weight_at(index), ".2f", "<.01", ">.99")
        return self.names[attribute] if column == NAME else ""


def _brief(share: float, form: str, almost_none: str, almost_all: str) -> str:
    return almost_none if 0 < share < 0.0051 else almost_all if 0.9949 < share < 1 else f"{share:{form}}"


def _track(cell: QRect) -> tuple[int, int]:
    return cell.left() + KNOB + 4, cell.right() - KNOB


class _Delegate(QStyledItemDelegate):
    typed = Signal(float)

    def __init__(self, model: _Model, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours = theme.colours()
        option.palette.setColor(QPalette.ColorRole.Highlight, QColor(colours.accent_soft))
        option.palette.setColor(QPalette.ColorRole.HighlightedText, QColor(colours.text))
        super().paint(painter, option, index)
        if index.column() != SLIDER:
            return
        (left, right), y = _track(option.rect), option.rect.center().y() + 1
        knob = QPointF(left + self._model.weight_at(index) * (right - left), y)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for colour, end in (colours.line, QPointF(right, y)), (colours.accent, knob):
            painter.setPen(QPen(QColor(colour), 3, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(QPointF(left, y), end)
        painter.setPen(QPen(QColor(colours.accent), 1.5))
        painter.setBrush(QColor(colours.canvas))
        painter.drawEllipse(knob, KNOB, KNOB)
        painter.restore()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        return QDoubleSpinBox(parent, decimals=3, maximum=1, singleStep=0.05)

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        editor.setGeometry(option.rect.adjusted(option.rect.width() - editor.sizeHint().width(), 0, 0, 0))

    def setEditorData(self, editor: Any, index: Index) -> None:
        editor.setValue(self._model.weight_at(index))
        editor.selectAll()

    def setModelData(self, editor: Any, model: Any, index: Index) -> None:
        # A box that was only opened must not round the weight, or copy it to the other selected ones.
        if editor.lineEdit().isModified() or abs(editor.value() - self._model.weight_at(index)) > 0.001:
            editor.interpretText()
            self.typed.emit(editor.value())


class WeightSliders(QTableView):
    """Moving or typing one weight sets all the selected ones. ← and → move it, and a digit starts typing."""

    weight_set = Signal(object, float)  # attribute indices, and their weight

    def __init__(self) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self._model = _Model(self)
        self._delegate = _Delegate(self._model, self)
        self._dragging = False
        self.setModel(self._model)
        self.setItemDelegate(self._delegate)
        self.setAccessibleName("Attribute weights")
        self.setTabKeyNavigation(False)
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self._arrange()
        self._delegate.typed.connect(self._set_selected)

    def show_attributes(self, names: Sequence[str], weights: Floats, listed: Integers) -> None:
        self._model.beginResetModel()
        self._model.names, self._model.weights, self._model.listed = names, weights, listed
        self._model.endResetModel()

    def show_weights(self, weights: Floats) -> None:
        self._model.weights = weights
        self.viewport().update()

    def show_frequencies(self, frequencies: Floats | None) -> None:
        self._model.frequencies = frequencies
        self.viewport().update()

    def selected(self) -> Integers:
        spans = [np.arange(part.top(), part.bottom() + 1) for part in self.selectionModel().selection()]  # type: ignore[attr-defined]
        return self._model.listed[np.unique(np.concatenate(spans))] if spans else np.zeros(0, np.int64)

    def select(self, attributes: Sequence[int]) -> None:
        rows = np.flatnonzero(np.isin(self._model.listed, attributes))
        if not len(rows):
            return
        selection, index = QItemSelection(), self._model.index
        for run in np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1):
            selection.select(index(int(run[0]), NAME), index(int(run[-1]), NUMBER))
        self.setCurrentIndex(index(int(rows[0]), NAME))
        self.selectionModel().select(selection, self.selectionModel().SelectionFlag.ClearAndSelect)
        self.setFocus()

    def current_attribute(self) -> int | None:
        index = self.currentIndex()
        return int(self._model.listed[index.row()]) if index.isValid() else None

    def end_editing(self) -> None:
        if self.state() == QAbstractItemView.State.EditingState:
            self.setFocus()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if not (is_plain and index.column() in (SLIDER, NUMBER)):
            super().mousePressEvent(event)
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
            left, right = _track(self.visualRect(self._model.index(self.currentIndex().row(), SLIDER)))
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
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._begin_typing()
        elif event.text().isdigit() or event.text() == self.locale().decimalPoint():
            self._begin_typing(event)
        else:
            super().keyPressEvent(event)

    def _begin_typing(self, first_key: QEvent | None = None) -> None:
        index = self._model.index(self.currentIndex().row(), NUMBER)
        self.edit(index)
        if first_key is not None:
            self.indexWidget(index).event(first_key)

    def _set_selected(self, weight: float) -> None:
        attributes, current = self.selected(), self.current_attribute()
        if current is not None:
            chosen = attributes if len(attributes) else np.array([current])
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
