"""Points at the context table: the crosses that a reduction loses, and the objects that the user picks."""

from PySide6.QtCore import QObject, Signal

from fcastudio.engine.bits import Integers
from fcastudio.engine.reduction import Reduction
from fcastudio.project.sheet import Sheet
from fcastudio.ui.table.marks import Mark
from fcastudio.ui.workspace import Workspace

LOST, PICKED = "lost crosses", "reduction pick"


class LostCrosses(QObject):
    """Marks them for as long as the reduced lattice is on show."""

    marked = Signal(str, object)

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._shown: Reduction | None = None
        workspace.results.state_changed.connect(self._follow)

    def _follow(self) -> None:
        results, jobs = self._workspace.results, self._workspace.jobs
        analysis = None if results.error or results.cancelled else results.analysis
        reduction = analysis.reduction if analysis and isinstance(analysis.reduction, Reduction) else None
        if reduction is self._shown:
            return
        self._shown = reduction
        if analysis is None or reduction is None:
            jobs.cancel(LOST)
            self.marked.emit(LOST, None)
            return
        sheet = analysis.project.sheet
        jobs.submit(
            LOST,
            lambda _: Mark(
                sheet.object_ids,
                sheet.attribute_ids,
                "warning",
                cells=reduction.original.rows & ~reduction.kept_rows,
            ),
            lambda mark: self.marked.emit(LOST, mark),
            background=True,
        )


def objects_mark(sheet: Sheet, objects: Integers) -> Mark:
    return Mark(sheet.object_ids[objects], sheet.attribute_ids[:0], names_only=True)
