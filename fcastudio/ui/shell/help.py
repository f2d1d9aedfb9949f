"""The Help menu."""

from PySide6.QtWidgets import QMessageBox, QWidget

from fcastudio import __version__
from fcastudio.ui.commands import Command


def help_commands(window: QWidget) -> list[Command]:
    return [Command("Help", "&About FCA Studio", lambda: _about(window), section=90, needs_project=False)]


def _about(window: QWidget) -> None:
    QMessageBox.about(
        window,
        "About FCA Studio",
        f"<h3>FCA Studio {__version__}</h3><p>Formal Concept Analysis for analysts.</p>"
        "<p>Free software under the MIT licence.</p>",
    )
