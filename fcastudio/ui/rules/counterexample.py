"""The form in which the user describes a counterexample."""

from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from fcastudio.engine import bits
from fcastudio.engine.bits import Bits
from fcastudio.engine.rules import Rule
from fcastudio.ui import widgets
from fcastudio.ui.jobs import JobRunner
from fcastudio.ui.name_picker import NamePicker

# With fewer attributes, all are in view.
SEARCHED_FROM = 13


class CounterexampleForm(QWidget):
    submitted = Signal()
    abandoned = Signal()
    completion_wanted = Signal()

    def __init__(self, jobs: JobRunner) -> None:
        super().__init__()
        self._jobs = jobs
        self._names: list[str] = []
        self.name = QLineEdit(placeholderText="Name of the counterexample")
        self.name.setAccessibleName("Name of the counterexample")
        self.picker = NamePicker(jobs, (), "attributes")
        self.banner = widgets.Banner(closable=False)
        self.add = widgets.button("Add to the table", self.submitted.emit)
        self.back = widgets.button("Back", self.abandoned.emit)
        self.complete = widgets.button("Tick what the rules demand", self.completion_wanted.emit)
        for button in self.add, self.back, self.complete:
            button.setAutoDefault(True)  # Enter presses the one that has the focus
        self._layout = widgets.column(
            self.name,
            widgets.label("Tick all the attributes that it has:"),
            self.picker,
            self.banner,
            self.complete,
            widgets.row(self.add, self.back),
            spacing=4,
        )
        self._layout.setStretch(2, 1)
        self.setLayout(self._layout)

    def begin(self, question: Rule) -> None:
        """The premise is ticked already."""
        self._names = list(question.context.attributes)
        if question.support:
            for index in question.conclusion_indices:
                self._names[index] += "  (in question)"
        self.name.clear()
        self.tick(question.premise_bits)

    def tick(self, attributes: Bits) -> None:
        picker = NamePicker(self._jobs, self._names, "attributes", bits.to_indices(attributes).tolist())
        picker.search.setVisible(len(self._names) >= SEARCHED_FROM)
        picker.setMinimumHeight(150)
        if (inner := picker.layout()) is not None:
            inner.setContentsMargins(0, 0, 0, 0)
        picker.changed.connect(self._clear_error)
        self._layout.replaceWidget(self.picker, picker)
        self.picker.hide()
        self.picker.deleteLater()
        self.picker = picker
        order = self.name, picker.search, picker.list, self.complete, self.add, self.back
        for before, after in pairwise(order):
            QWidget.setTabOrder(before, after)
        self._clear_error()

    def ticked(self) -> Bits:
        return bits.from_indices(self.picker.ticked(), len(self._names))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.abandoned.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._go_on()
        else:
            super().keyPressEvent(event)

    def _go_on(self) -> None:
        if self.picker.list.hasFocus():
            self.submitted.emit()
        else:
            self.picker.list.setFocus()

    def _clear_error(self) -> None:
        self.banner.clear()
        self.complete.hide()
