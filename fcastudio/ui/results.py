"""Keeps the analysis in step with the project."""

import time
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from fcastudio.engine.errors import InputError, TooLargeError
from fcastudio.engine.progress import Progress
from fcastudio.project.census import Census
from fcastudio.project.pipeline import Analysis, Pipeline
from fcastudio.ui.document import Document
from fcastudio.ui.jobs import JobRunner
from fcastudio.ui.selection import Selection


class Results(QObject):
    """`analysis` is the latest that was finished: None only until the first for a newly opened project."""

    ready = Signal()  # there is a new `analysis`
    state_changed = Signal()

    def __init__(self, document: Document, jobs: JobRunner, selection: Selection, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._jobs, self._selection = document, jobs, selection
        self.pipeline = Pipeline()
        self.analysis: Analysis | None = None
        self.error: InputError | None = None
        self.cancelled = False
        self._counted: Hashable = None
        self._sought: Hashable = None  # the filter whose passing concepts were last searched for
        document.opened.connect(self._forget)
        document.changed.connect(self.refresh)

    @property
    def is_current(self) -> bool:
        return self.analysis is not None and self.analysis.project is self._document.project

    @property
    def is_counting(self) -> bool:
        """Whether a number on show is a lower bound that is still being raised."""
        is_bound = self.analysis is not None and not self.analysis.census.exact
        return (is_bound and self._jobs.is_busy("census")) or self._jobs.is_busy("passing")

    def refresh(self) -> None:
        project, pipeline = self._document.project, self.pipeline
        if self.analysis is not None and self.analysis.project.sheet is not project.sheet:
            self._stop_counting()
        self.error, self.cancelled = None, False
        self._jobs.submit(
            "analysis",
            lambda progress: pipeline.analyse(project, progress),
            self._accept,
            on_error=self._fail,
            on_cancel=self._note_cancel,
        )
        self.state_changed.emit()

    def _forget(self) -> None:
        self._stop_counting()
        self.pipeline, self.analysis = Pipeline(), None
        self._selection.clear()

    def _accept(self, analysis: Analysis) -> None:
        before, self.analysis = self.analysis, analysis
        if before is not None and before.scope.shown is not analysis.scope.shown:
            self._selection.select(
                [analysis.intent_with(before.ids_of(each)) for each in self._selection.intents]
            )
        self.ready.emit()
        self.state_changed.emit()
        if analysis.census.whole is not None:
            self._stop_counting()
        elif self._counted != analysis.scope.version:
            self._count(analysis)
        self._find_passing(analysis)

    def _count(self, analysis: Analysis) -> None:
        self._counted, pipeline = analysis.scope.version, self.pipeline

        def count(progress: Progress) -> Iterator[Census]:
            _let_the_diagram_go_first(progress)
            yield from pipeline.deepen(analysis.scope, progress)

        self._jobs.stream("census", count, lambda _: self._learn(), background=True)

    def _find_passing(self, analysis: Analysis) -> None:
        wanted, pipeline = (analysis.scope.version, replace(analysis.query, top=None)), self.pipeline
        if wanted == self._sought:
            return

        def find(progress: Progress) -> None:
            _let_the_diagram_go_first(progress)
            with suppress(TooLargeError):
                pipeline.mine_passing(analysis, progress)

        self._sought = wanted if analysis.lacks_passing else None
        if analysis.lacks_passing:
            self._jobs.submit("passing", find, lambda _: self._learn(), background=True)
        else:
            self._jobs.cancel("passing")

    def _learn(self) -> None:
        if not self.cancelled and self.error is None:
            self.refresh()

    def _stop_counting(self) -> None:
        self._jobs.cancel("census")
        self._jobs.cancel("passing")
        self._counted = self._sought = None

    def _fail(self, error: InputError) -> None:
        self.error = error
        self.state_changed.emit()

    def _note_cancel(self) -> None:
        self.cancelled = True
        self._stop_counting()
        self.state_changed.emit()


def _let_the_diagram_go_first(progress: Progress) -> None:
    for _ in range(15):
        progress("Waiting", None)
        time.sleep(0.01)
