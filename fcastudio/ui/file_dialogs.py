"""Asking for a file to read or to write."""

import re
from pathlib import Path
from weakref import WeakKeyDictionary

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QToolButton, QWidget

from fcastudio.ui.preferences import last_folder, output_folder, remember_output_folder

RESULT_KINDS = {"Excel workbook": ".xlsx", "CSV table": ".csv", "JSON": ".json"}
_ARROWS = {
    "backButton": Qt.ArrowType.LeftArrow,
    "forwardButton": Qt.ArrowType.RightArrow,
    "toParentButton": Qt.ArrowType.UpArrow,
}

# The file last chosen for each title and name, so that a corrected figure goes where the first one went.
_chosen: WeakKeyDictionary[QWidget, dict[tuple[str, str], Path]] = WeakKeyDictionary()


def ask_what_to_open(
    parent: QWidget, title: str, filters: list[str], start: str | None = None
) -> Path | None:
    dialog = _dialog(parent, title, start or last_folder(), filters)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _chosen_in(dialog)


def ask_where_to_save(parent: QWidget, title: str, name: str, kinds: dict[str, str]) -> Path | None:
    """`kinds` maps a description to its extension. The chosen one completes a name typed without any."""
    first = output_folder() / (re.sub(r'[\\/:*?"<>|]', "-", name) + next(iter(kinds.values())))
    chosen = _chosen.setdefault(parent.window(), {})
    before = chosen.get((title, name), first)
    path = _ask(parent, title, before if before.suffix.lower() in kinds.values() else first, kinds)
    if path is not None:
        chosen[title, name] = path
        remember_output_folder(path.parent)
    return path


def _ask(parent: QWidget, title: str, offered: Path, kinds: dict[str, str]) -> Path | None:
    extensions = {f"{kind} (*{extension})": extension for kind, extension in kinds.items()}
    dialog = _dialog(parent, title, offered.parent, [*extensions])
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    suffix = offered.suffix.lower()
    dialog.selectNameFilter(next(kind for kind in extensions if extensions[kind] == suffix))
    dialog.setDefaultSuffix(suffix)
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(extensions[chosen]))
    dialog.selectFile(offered.name)
    path = _chosen_in(dialog)
    if path is None or path.suffix.lower() in kinds.values():
        return path
    # As in "survey v1.2". The dialog has not asked about the completed name, so it must not be in use.
    completed = path.with_name(path.name + extensions[dialog.selectedNameFilter()])
    return _ask(parent, title, completed, kinds) if completed.exists() else completed


def _dialog(parent: QWidget, title: str, start: Path | str, filters: list[str]) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(start), ";;".join(filters))
    # Where the system offers no dialog, Qt's own has black arrows, even on a dark window.
    for name, arrow in _ARROWS.items():
        if button := dialog.findChild(QToolButton, name):
            button.setArrowType(arrow)
    return dialog


def _chosen_in(dialog: QFileDialog) -> Path | None:
    accepted = dialog.exec()
    dialog.deleteLater()
    return Path(dialog.selectedFiles()[0]) if accepted else None
