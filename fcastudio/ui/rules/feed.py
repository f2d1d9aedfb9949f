"""Keeps the list of rules in step with the project, while somebody looks at it."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, Signal

from fcastudio.engine import bits
from fcastudio.engine.errors import InputError
from fcastudio.engine.progress import Progress
from fcastudio.engine.rules import Rules
from fcastudio.project.rules.finding import Search
from fcastudio.project.rules.listing import RuleList, Sieve
from fcastudio.ui.workspace import Workspace

SEARCH, SIFT = "rules", "rule list"
# The list must sort without a stall, and fit in memory however many attributes there are.
MOST_RULES, MOST_WORDS = 500_000, 8_000_000


class RuleFeed(QObject):
    """One job searches. Another filters and measures whatever the first has found so far."""

    listed_changed = Signal()
    state_changed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._jobs = workspace.document, workspace.jobs
        self.listed: RuleList | None = None
        self.source: Search | None = None  # of `listed`, which stays on show until its successor comes
        self.error: InputError | None = None
        self.cancelled = self._active = False
        self._text = ""
        self._search: Search | None = None
        self._sieve: Sieve | None = None
        self._listed_sieve: Sieve | None = None
        self._found: Rules | None = None
        self._document.opened.connect(self._drop_list)
        self._document.changed.connect(self._refresh)

    @property
    def is_searching(self) -> bool:
        return self._jobs.is_busy(SEARCH) and not self.cancelled

    @property
    def is_current(self) -> bool:
        return self.source is not None and self.source == Search.of(self._document.project)

    def set_active(self, active: bool) -> None:
        self._active = active
        if not active and (self.is_searching or self._jobs.is_busy(SIFT)):
            self._jobs.cancel(SEARCH)
            self._jobs.cancel(SIFT)
            self._search = None
        self._refresh()

    def set_text(self, text: str) -> None:
        self._text = text
        self._refresh()

    def cancel(self) -> None:
        self._jobs.cancel(SEARCH)
        self._jobs.cancel(SIFT)
        self._stop()

    def restart(self) -> None:
        self._search = None
        self._refresh()

    def _refresh(self) -> None:
        if not self._active:
            return
        project = self._document.project
        search = Search.of(project)
        if search != self._search:
            self._start(search)
        elif Sieve.of(project, self._text) != self._sieve and self._found is not None:
            self._sift(self._found)

    def _start(self, search: Search) -> None:
        self._search, self._found, self.error, self.cancelled = search, None, None, False
        if self.source is not None and self.source.kind != search.kind:
            self._drop_list()
        limit = min(MOST_RULES, MOST_WORDS // bits.word_count(len(search.sheet.attribute_ids)))
        self._jobs.cancel(SIFT)
        self._jobs.stream(
            SEARCH,
            lambda progress: search.glimpses(limit, progress),
            self._sift,
            on_error=self._stop,
            on_cancel=self._stop,
            on_end=self.state_changed.emit,
        )
        self.state_changed.emit()

    def _sift(self, found: Rules) -> None:
        project, text, search = self._document.project, self._text, self._search
        self._found, self._sieve = found, Sieve.of(project, text)

        def work(progress: Progress) -> Iterator[RuleList]:
            listed = RuleList.of(project, found, text, progress)
            yield listed
            if (scored := listed.scored(progress)) is not listed:
                yield scored

        def accept(listed: RuleList) -> None:
            self.listed, self.source, self._listed_sieve = listed, search, self._sieve
            self.listed_changed.emit()
            self.state_changed.emit()

        self._jobs.stream(SIFT, work, accept, on_error=self._stop, on_cancel=self._stop)

    def _stop(self, error: InputError | None = None) -> None:
        self.error, self.cancelled = error, error is None
        if not self.is_current or self._listed_sieve != self._sieve:
            self._drop_list()
        self.state_changed.emit()

    def _drop_list(self) -> None:
        self.listed = self.source = None
        self.listed_changed.emit()
