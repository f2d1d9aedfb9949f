"""Save, Save As, and the question before unsaved work is given up."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMessageBox, QWidget

from fcastudio.engine.errors import InputError
from fcastudio.formats.project_file import write_project
from fcastudio.ui.commands import Command
from fcastudio.ui.file_dialogs import ask_where_to_save
from fcastudio.ui.preferences import remember_file
from fcastudio.ui.workspace import Workspace

Then = Callable[[], object]


class Saver(QObject):
    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._window = workspace, window
        self._openings = 0
        workspace.replace_requested.connect(self._ask_first)
        workspace.document.opened.connect(self._count_opening)

    def commands(self) -> list[Command]:
        tip = "Save the project: the data, your edits, the filters and the diagram"
        return [
            Command("File", "&Save", self.save, QKeySequence.StandardKey.Save, tip, section=30, icon="save"),
            Command("File", "Save &as…", self.save_as, "Ctrl+Shift+S", section=30),
        ]

    def save(self, then: Then | None = None) -> None:
        path = self._workspace.document.path
        if path is None:
            self.save_as(then)
        else:
            self.save_to(path, then)

    def save_as(self, then: Then | None = None) -> None:
        kinds = {"FCA Studio project": ".fcastudio"}
        path = ask_where_to_save(self._window, "Save the project", self._workspace.document.name, kinds)
        if path is not None:
            self.save_to(path, then)

    def save_to(self, path: Path, then: Then | None = None) -> None:
        self._workspace.editing_must_end.emit()
        document = self._workspace.document
        project, opening = document.project, self._openings

        def finish(_: None) -> None:
            remember_file(path)
            if opening == self._openings:
                document.mark_saved(project, path)
            if then is not None:
                # Asks again if the user went on editing during the save.
                self._workspace.confirm_replace(then)

        def fail(error: InputError) -> None:
            self._workspace.show_error(error, ("Save elsewhere…", lambda: self.save_as(then)))

        self._workspace.jobs.submit(
            f"save {path}",
            lambda progress: write_project(project, path, progress=progress),
            finish,
            on_error=fail,
        )

    def may_close(self, try_again: Then) -> bool:
        """Where the user chooses to save, the answer is no for now, and `try_again` follows the save."""
        self._workspace.editing_must_end.emit()
        return not self._workspace.document.modified or self._may_discard(try_again)

    def _ask_first(self, then: Then) -> None:
        if self._may_discard(then):
            then()

    def _may_discard(self, after_saving: Then) -> bool:
        buttons = QMessageBox.StandardButton
        box = QMessageBox(
            QMessageBox.Icon.Question,
            "Unsaved changes",
            f"Save the changes to “{self._workspace.document.name}”?",
            buttons.Save | buttons.Discard | buttons.Cancel,
            self._window,
        )
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.button(buttons.Save).setText("&Save")
        box.button(buttons.Discard).setText("&Don’t save")
        box.setDefaultButton(buttons.Save)
        answer = box.exec()
        box.deleteLater()
        if answer == buttons.Save:
            self.save(after_saving)
        return answer == buttons.Discard

    def _count_opening(self) -> None:
        self._openings += 1
