"""Find the concept of an attribute or an object by its name."""

from collections.abc import Callable, Sequence
from heapq import nsmallest
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRect, QStringListModel, Signal
from PySide6.QtWidgets import QCompleter, QLineEdit, QListView

from fcastudio.engine.bits import Bits
from fcastudio.engine.context import Context
from fcastudio.engine.names import find_names
from fcastudio.engine.neighbours import concept_of_attributes, concept_of_objects
from fcastudio.engine.progress import Progress
from fcastudio.figures.text import printable
from fcastudio.ui.workspace import Workspace

_MOST_LISTED = 12
_NOTHING = "Nothing has such a name"


class Match(NamedTuple):
    text: str
    intent: Bits


def _matches(context: Context, query: str, progress: Progress) -> list[Match]:
    """Names that begin with the query first, and of those the shortest."""
    start, ranked = query.casefold(), []
    for kind, names in ("attribute", context.attributes), ("object", context.objects):
        found = ((names[index], index) for index in find_names(names, query, progress).tolist())
        ranks = ((not name.casefold().startswith(start), len(name), kind, index) for name, index in found)
        ranked += nsmallest(_MOST_LISTED, ranks)
    return [_match(context, kind, index) for *_, kind, index in sorted(ranked)[:_MOST_LISTED]]


def _match(context: Context, kind: str, index: int) -> Match:
    names, concept_of = (
        (context.objects, concept_of_objects)
        if kind == "object"
        else (context.attributes, concept_of_attributes)
    )
    return Match(f"{printable(names[index])}  ({kind})", concept_of(context, np.array([index])).intent_bits)


class SearchBox(QLineEdit):
    found = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(placeholderText="Find…", clearButtonEnabled=True)
        self.setToolTip("Find the concept of an attribute or an object")
        self.setAccessibleName("Find an attribute or an object")
        self._workspace = workspace
        self._matches: Sequence[Match] = ()
        self._searched: Context | None = None
        self._names = QStringListModel(self)
        self.choices = QCompleter(self._names, self)
        self.choices.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.choices.setMaxVisibleItems(_MOST_LISTED)
        self.choices.setWidget(self)
        self.popup = QListView()
        self.choices.setPopup(self.popup)
        self.choices.activated.connect(lambda: self._choose(self.popup.currentIndex().row()))
        self.textEdited.connect(lambda: self._search(self._offer))
        self.returnPressed.connect(self._choose_first)
        workspace.document.opened.connect(self.clear)

    def _search(self, then: Callable[[], None]) -> None:
        analysis, query = self._workspace.results.analysis, self.text().strip()
        if analysis is None or not query:
            self._workspace.jobs.cancel("search")
            self.popup.hide()
            return

        def accept(matches: list[Match]) -> None:
            self._matches, self._searched = matches, analysis.scope.shown
            then()

        self._workspace.jobs.submit(
            "search", lambda progress: _matches(analysis.scope.shown, query, progress), accept
        )

    def _offer(self) -> None:
        self._names.setStringList([match.text for match in self._matches] or [_NOTHING])
        self.choices.complete(
            QRect(0, 0, max(self.width(), min(self.popup.sizeHintForColumn(0) + 24, 420)), self.height())
        )
        self.popup.setCurrentIndex(self.choices.completionModel().index(0, 0))

    def _choose_first(self) -> None:
        # While the list is open, Return reaches both it and this box.
        if not self.popup.isVisible():
            self._search(lambda: self._choose(0))

    def _choose(self, row: int) -> None:
        analysis = self._workspace.results.analysis
        if row < len(self._matches) and analysis is not None and analysis.scope.shown is self._searched:
            self._workspace.selection.select([self._matches[row].intent])
            self.found.emit()
        elif not self._matches:
            self._offer()
