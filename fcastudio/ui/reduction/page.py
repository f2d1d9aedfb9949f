"""The base of the tab's parts: each computes in a job of its own, and only while it is in view."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from fcastudio.engine.errors import InputError
from fcastudio.engine.progress import Progress
from fcastudio.project.cache import Cache
from fcastudio.project.project import Project
from fcastudio.ui.workspace import Workspace


class Page(QWidget):
    """`work` runs on a worker thread, and must not touch the widget. `present` gets each thing it yields."""

    state_changed = Signal()
    marked = Signal(str, object)  # a layer of the context table, and a Mark or None

    background = False

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.is_stale = False  # what it shows belongs to other inputs
        self.problem: str | None = None
        self._channel = f"reduction {type(self).__name__}"
        self._inputs: object = None  # of the job that is running, or has ended
        self._is_running = False
        workspace.document.opened.connect(self._start_afresh)
        workspace.document.changed.connect(self._follow)

    def inputs(self, project: Project) -> object:
        return project.sheet, replace(project.settings.reduction, enabled=True)

    def work(self, project: Project, cache: Cache, progress: Progress) -> Iterable[Any]:
        raise NotImplementedError

    def present(self, result: Any) -> None:
        raise NotImplementedError

    def clear(self) -> None:
        raise NotImplementedError

    def retry(self) -> None:
        if self.problem is not None:
            self._inputs = None
            self._follow()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._is_running:
            self._abandon()

    def _abandon(self) -> None:
        self.workspace.jobs.cancel(self._channel)
        self._inputs, self._is_running = None, False

    def _start_afresh(self) -> None:
        self._abandon()
        self.clear()

    def _follow(self) -> None:
        project = self.workspace.document.project
        if not self.isVisible() or self.inputs(project) == self._inputs:
            return
        self._inputs, self._is_running = self.inputs(project), True
        cache = self.workspace.results.pipeline.cache
        self.workspace.jobs.stream(
            self._channel,
            lambda progress: self.work(project, cache, progress),
            self._accept,
            on_error=self._stop,
            on_cancel=lambda: self._stop("This was cancelled."),
            on_end=self._end,
            background=self.background,
        )
        self._set_state(stale=True)

    def _accept(self, result: object) -> None:
        self.present(result)
        self._set_state(stale=False)

    def _end(self) -> None:
        self._is_running = False

    def _stop(self, problem: InputError | str) -> None:
        self._end()
        if self.is_stale:
            self.clear()
        self._set_state(stale=False, problem=str(problem))

    def _set_state(self, *, stale: bool, problem: str | None = None) -> None:
        self.is_stale, self.problem = stale, problem
        self.state_changed.emit()
