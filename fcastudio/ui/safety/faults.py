"""An unexpected exception goes to the log and to a dialog, and the program carries on."""

import faulthandler
import platform
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TextIO

from PySide6.QtCore import QObject, Qt, Signal, qVersion
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit, QWidget

from fcastudio import __version__
from fcastudio.ui import widgets
from fcastudio.ui.preferences import user_folder
from fcastudio.ui.workspace import Workspace

LOG_BYTES = 1 << 20


class _Backdrop(Exception):
    pass


def run_guarded(event_loop: Callable[[], int]) -> int:
    """Run the event loop so that an exception in an event handler cannot crash the process.

    Python 3.11 may raise an error, such as that of `[][1]`, without making its object yet. PySide 6.11 and
    6.12 crash on such an error if the event came from a Python call. While another exception is being
    handled, Python always makes the object at once.
    """
    try:
        raise _Backdrop
    except _Backdrop:
        return event_loop()


def _traceback(error: BaseException) -> str:
    link: BaseException | None = error
    while link is not None:
        if isinstance(link.__context__, _Backdrop):
            link.__context__ = None
        link = link.__context__
    return "".join(traceback.format_exception(error))


class FaultReporter(QObject):
    _reported = Signal(str)

    def __init__(self, workspace: Workspace, window: QWidget, save_as: Callable[[], object]) -> None:
        super().__init__(window)
        self._workspace, self._window, self._save_as = workspace, window, save_as
        self._log: TextIO | None = None
        self._logged: set[str] = set()
        self._dialog: FaultDialog | None = None
        # Queued: the fault may be on another thread, or in the middle of painting.
        self._reported.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def install(self) -> None:
        sys.excepthook = lambda _kind, error, _trace: self.report(error)
        threading.excepthook = lambda fault: self.report(fault.exc_value or fault.exc_type())
        with suppress(OSError):  # a full disk must not keep the program from starting
            self._log = _open_log()
            faulthandler.enable(self._log)

    def report(self, error: BaseException) -> None:
        trace = _traceback(error)
        details = f"FCA Studio {__version__}, Python {platform.python_version()}, Qt {qVersion()}, "
        details += f"{platform.platform()}\n{trace}"
        is_new = trace not in self._logged
        self._logged.add(trace)
        for stream in (self._log, sys.stderr) if is_new else ():
            with suppress(OSError, ValueError):
                if stream is not None:
                    print(f"{datetime.now():%Y-%m-%d %H:%M:%S} {details}", file=stream, flush=True)
        # Closing the dialog repaints the window, so a fault in painting would bring it back for ever.
        if is_new or "in paint" not in trace:
            self._reported.emit(details)

    def _show(self, details: str) -> None:
        if self._dialog is None:
            self._dialog = FaultDialog(self._window, self._save_as, self._log.name if self._log else None)
        self._dialog.add(details, can_save=self._workspace.document.is_open)


class FaultDialog(QDialog):
    def __init__(self, window: QWidget, save_as: Callable[[], object], log: str | None) -> None:
        super().__init__(window)
        self.setWindowTitle("Something went wrong")
        self.details = QPlainTextEdit(readOnly=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        self.details.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.details.setAccessibleName("Details")
        self.copy = widgets.button(
            "&Copy details", lambda: QApplication.clipboard().setText(self.details.toPlainText())
        )
        self.save = widgets.button("&Save the project as…", save_as)
        carry_on = widgets.button("Continue", self.accept)
        carry_on.setDefault(True)
        advice = (
            "Your work is still here, and can be saved. If you report this fault, include the details below."
        )
        self.setLayout(
            widgets.column(
                widgets.label(
                    "FCA Studio met an unexpected error, and could not finish that step.", bold=True
                ),
                widgets.label(advice, wrap=True),
                self.details,
                widgets.label(f"They are also in {log}" if log else "", muted=True, wrap=True),
                widgets.row(self.copy, self.save, None, carry_on),
                margin=12,
                spacing=8,
            )
        )
        carry_on.setFocus()
        self.resize(680, 420)

    def add(self, details: str, *, can_save: bool) -> None:
        if self.isHidden():
            self.details.clear()
        if details not in self.details.toPlainText():
            self.details.appendPlainText(details)
        self.save.setVisible(can_save)
        self.show()


def log_path() -> Path:
    return user_folder() / "errors.log"


def _open_log() -> TextIO:
    path = log_path()
    with suppress(OSError):
        if path.stat().st_size > LOG_BYTES:
            path.replace(path.with_suffix(".old.log"))
    return path.open("a", encoding="utf-8", errors="backslashreplace")
