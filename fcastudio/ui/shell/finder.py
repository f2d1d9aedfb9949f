"""macOS hands over a file from the Finder or the Dock as an event, not as an argument."""

import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QObject
from PySide6.QtGui import QFileOpenEvent


class FileOpenFilter(QObject):
    def __init__(self, open_path: Callable[[Path], None], parent: QObject) -> None:
        super().__init__(parent)
        self._open_path = open_path

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._open_path(Path(event.file()))
            return True
        return False


def open_files_from_finder(open_path: Callable[[Path], None], parent: QObject) -> None:
    """Call it before the event loop starts, which is when the first file arrives."""
    application = QCoreApplication.instance()
    # The filter sees every event of the program, so other systems are spared it.
    if sys.platform == "darwin" and application is not None:
        application.installEventFilter(FileOpenFilter(open_path, parent))
