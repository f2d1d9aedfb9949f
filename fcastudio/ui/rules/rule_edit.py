"""A line in which to type a rule, with the names of attributes offered on the way."""

from itertools import islice

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit

from fcastudio.project.rules.parsing import SEPARATOR
from fcastudio.ui.document import Document

MOST_OFFERED, MOST_SEARCHED = 30, 50_000


class RuleEdit(QLineEdit):
    entered = Signal(str)

    def __init__(self, document: Document, name: str, placeholder: str) -> None:
        super().__init__(placeholderText=placeholder, clearButtonEnabled=True)
        self.setAccessibleName(name)
        self._document, self._names = document, QStringListModel(self)
        self.offers = QCompleter(self._names, self)
        self.offers.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.offers.setWidget(self)
        self.offers.activated[str].connect(self._complete)  # type: ignore[index]
        self.textEdited.connect(self._offer)
        document.opened.connect(self.clear)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.offers.popup()
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab):
            super().keyPressEvent(event)
        elif popup is not None and popup.isVisible() and popup.selectionModel().hasSelection():
            event.ignore()  # which leaves the key to the completer
        elif event.key() == Qt.Key.Key_Tab:
            if popup is not None and popup.isVisible():
                popup.hide()
                self._complete(self._names.stringList()[0])
        else:
            if popup is not None:
                popup.hide()
            self.entered.emit(self.text())

    def _fragment(self) -> str:
        return SEPARATOR.split(self.text()[: self.cursorPosition()])[-1].lstrip()

    def _offer(self) -> None:
        typed, names = self._fragment().casefold(), self._document.project.sheet.attribute_names
        matches = (name for name in islice(names, MOST_SEARCHED) if typed and typed in name.casefold())
        offered = sorted(
            islice(matches, MOST_OFFERED), key=lambda name: not name.casefold().startswith(typed)
        )
        self._names.setStringList(offered)
        if (popup := self.offers.popup()) is not None:
            if offered:
                self.offers.complete()
                popup.clearSelection()
            else:
                popup.hide()

    def _complete(self, name: str) -> None:
        self.cursorBackward(True, len(self._fragment()))
        self.insert(name)
        if (popup := self.offers.popup()) is not None:
            popup.hide()
