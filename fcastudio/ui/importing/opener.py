"""Open a file."""

from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFileDialog, QWidget

from fcastudio.formats.reading import open_project
from fcastudio.project.project import Project
from fcastudio.ui.commands import Command
from fcastudio.ui.preferences import last_folder, remember_file
from fcastudio.ui.workspace import Workspace


class Opener(QObject):
    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._window = workspace, window

    def commands(self) -> list[Command]:
        key = QKeySequence.StandardKey.Open
        return [Command("File", "&Open…", self.choose_file, key, section=0, icon="open", needs_project=False)]

    def choose_file(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self._window, "Open", str(last_folder()))
        if name:
            self.open_path(Path(name))

    def paste(self) -> None:
        raise NotImplementedError

    def open_path(self, path: Path) -> None:
        def show(project: Project) -> None:
            remember_file(path)
            self._workspace.document.open(project, path.stem, path if path.suffix == ".fcastudio" else None)

        self._workspace.jobs.submit(
            "open",
            lambda progress: open_project(path, progress=progress),
            lambda project: self._workspace.confirm_replace(lambda: show(project)),
        )
