"""Figures from the window, into a file or onto the clipboard."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from fcastudio.engine.progress import Progress
from fcastudio.figures.diagram import Diagram
from fcastudio.figures.figure import figure_of
from fcastudio.figures.stages import diagram_of
from fcastudio.figures.svg import svg_of
from fcastudio.formats.figures import FIGURE_KINDS, write_figure
from fcastudio.ui.diagram.painted import PAINTERS, image_of
from fcastudio.ui.file_dialogs import ask_where_to_save
from fcastudio.ui.workspace import Workspace


class Exporter:
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        self._workspace, self._parent = workspace, parent

    def ask_and_save(self) -> None:
        path = ask_where_to_save(
            self._parent, "Export the figure", self._workspace.document.name, FIGURE_KINDS
        )
        if path is not None:
            self.save(path)

    def save(self, path: Path) -> None:
        draw = self._drawing()
        self._workspace.jobs.submit(
            f"export {path}",
            lambda progress: write_figure(draw(progress), path, PAINTERS, progress),
            lambda warning: self._report(f"The figure is saved as {path.name}.", warning),
        )

    def copy(self) -> None:
        draw = self._drawing()

        def paint(progress: Progress) -> tuple[QImage, str, str | None]:
            figure = figure_of(draw(progress), progress)
            return image_of(figure, progress), svg_of(figure), figure.warning

        self._workspace.jobs.submit("copy figure", paint, lambda painted: self._put_on_clipboard(*painted))

    def _drawing(self) -> Callable[[Progress], Diagram]:
        """Of the project as it is now, even if the screen is still catching up."""
        project, pipeline = self._workspace.document.project, self._workspace.results.pipeline
        return lambda progress: diagram_of(pipeline.analyse(project, progress), progress)

    def _put_on_clipboard(self, image: QImage, svg: str, warning: str | None) -> None:
        content = QMimeData()
        content.setImageData(image)
        content.setData("image/svg+xml", svg.encode())
        QGuiApplication.clipboard().setMimeData(content)
        self._report("The figure is on the clipboard.", warning)

    def _report(self, message: str, warning: str | None) -> None:
        self._workspace.notify(f"{message} {warning}" if warning else message)
