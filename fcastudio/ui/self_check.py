"""The window's part of `fcastudio check`."""

import time

from PySide6.QtCore import QEventLoop

from fcastudio.engine.errors import InputError
from fcastudio.formats.samples import Sample
from fcastudio.project.wording import summary
from fcastudio.ui.app import application
from fcastudio.ui.main_window import MainWindow


def check_window(sample: Sample) -> str:
    """Open the sample in a window that stays hidden, paint it, and say what it shows."""
    app = application()
    window = MainWindow()
    workspace = window.workspace
    window.starter.open_sample(sample)
    while workspace.jobs.is_busy():
        app.processEvents(QEventLoop.ProcessEventsFlag.AllEvents)
        time.sleep(0.005)
    analysis, picture = workspace.results.analysis, window.grab()
    workspace.jobs.shut_down()
    if analysis is None or not workspace.document.is_open or picture.isNull():
        raise InputError(f"The check failed in the window. {workspace.results.error or window.banner.text()}")
    return f"{sample.title}. {summary(analysis)}"
