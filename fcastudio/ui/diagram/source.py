"""Turns each analysis into diagrams: a sketch at once, then the finished layout."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QObject, Signal

from fcastudio.engine.errors import InputError
from fcastudio.engine.progress import Progress
from fcastudio.figures.diagram import Diagram
from fcastudio.figures.stages import diagram_at, diagram_of
from fcastudio.project.drawing import positions_of, sketch_of
from fcastudio.project.pipeline import Analysis
from fcastudio.project.places import with_positions
from fcastudio.ui.workspace import Workspace

_CHANNEL = "diagram"


class DiagramSource(QObject):
    ready = Signal(object, bool)  # a Diagram or None, and whether it shows something else than the last
    failed = Signal(object)

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._analysis: Analysis | None = None  # the one being drawn
        self._drawn: tuple[Analysis, Diagram] | None = None
        self._answered: Analysis | None = None
        self._paused = False
        workspace.results.ready.connect(self._draw)
        workspace.document.opened.connect(self._clear)
        workspace.document.changed.connect(self._drop_outdated)

    @property
    def is_current(self) -> bool:
        """Whether the latest analysis has had its diagram, or its error."""
        analysis = self._workspace.results.analysis
        return analysis is not None and _draws_alike(analysis, self._answered)

    def pause(self, paused: bool) -> None:
        """While the user drags, no better layout may arrive and move what they hold."""
        self._paused = paused
        if paused:
            self._stop()
        self._draw()

    def _clear(self) -> None:
        self._stop()
        self._drawn = None
        self.ready.emit(None, True)

    def _drop_outdated(self) -> None:
        project, analysis = self._workspace.document.project, self._analysis
        if analysis is None:
            return
        if (
            project.sheet is not analysis.project.sheet
            or project.settings.diagram != analysis.project.settings.diagram
        ):
            self._stop()

    def _stop(self) -> None:
        self._workspace.jobs.cancel(_CHANNEL)
        self._analysis = None

    def _draw(self) -> None:
        analysis, results = self._workspace.results.analysis, self._workspace.results
        if (
            analysis is None
            or self._paused
            or not results.is_current
            or _draws_alike(analysis, self._analysis)
        ):
            return
        self._analysis = analysis
        last = (
            None
            if self._drawn is None or _changes_subject(analysis, self._drawn[0], caps=False)
            else self._drawn[1]
        )
        self._workspace.jobs.stream(
            _CHANNEL,
            lambda progress: _diagrams(analysis, last, progress),
            lambda diagram: self._deliver(analysis, diagram),
            on_error=self._fail,
            background=True,
        )

    def _deliver(self, analysis: Analysis, diagram: Diagram) -> None:
        is_other = self._drawn is None or _changes_subject(analysis, self._drawn[0], caps=True)
        self._drawn, self._answered = (analysis, diagram), analysis
        self.ready.emit(diagram, is_other)

    def _fail(self, error: InputError) -> None:
        self._drawn, self._answered = None, self._analysis
        self.failed.emit(error)


def _draws_alike(analysis: Analysis, other: Analysis | None) -> bool:
    return (
        other is not None
        and analysis.order is other.order
        and analysis.project.sheet is other.project.sheet
        and analysis.project.settings.diagram == other.project.settings.diagram
        and analysis.project.settings.stability.keep == other.project.settings.stability.keep
    )


def _changes_subject(analysis: Analysis, other: Analysis, caps: bool) -> bool:
    def subject(each: Analysis) -> object:
        wanted, diagram = each.project.settings.filter, each.project.settings.diagram
        nesting = diagram.view == "nested" and (diagram.nesting,)
        return wanted if caps else (wanted.below, wanted.around), diagram.layout, nesting

    return subject(analysis) != subject(other)


def _diagrams(analysis: Analysis, last: Diagram | None, progress: Progress) -> Iterator[Diagram]:
    order, ids, settings = (
        analysis.order,
        analysis.project.sheet.attribute_ids,
        analysis.project.settings.diagram,
    )
    if settings.view == "nested":
        yield diagram_of(analysis, progress)
        return
    on_screen = () if last is None or len(last) > 500 else with_positions((), last.keys, last.positions)
    sketch, is_final = sketch_of(order, ids, settings, on_screen, progress)
    diagram = diagram_at(analysis, sketch, progress)
    yield diagram
    if not is_final:
        positions = positions_of(order, ids, settings, progress)
        if not np.array_equal(positions, sketch):
            yield replace(diagram, positions=positions)
