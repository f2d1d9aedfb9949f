import sys

from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from fcastudio.formats.samples import SAMPLES
from fcastudio.ui.shell.finder import open_files_from_finder


def test_a_file_from_the_finder_opens(window, settle, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        open_files_from_finder(window.opener.open_path, window)
    QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(str(SAMPLES[0].path)))
    settle()
    assert window.windowTitle().startswith("planets")
