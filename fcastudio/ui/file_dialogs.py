"""Asking for a file to write."""

import re
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from fcastudio.ui.preferences import last_folder

RESULT_KINDS = {"Excel workbook": ".xlsx", "CSV table": ".csv", "JSON": ".json"}


def ask_where_to_save(parent: QWidget, title: str, name: str, kinds: dict[str, str]) -> Path | None:
    """`kinds` maps a description to its extension. The chosen one completes a name typed without any."""
    extensions = {f"{kind} (*{extension})": extension for kind, extension in kinds.items()}
    dialog = QFileDialog(parent, title, str(last_folder()), ";;".join(extensions))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    first = next(iter(kinds.values()))
    dialog.setDefaultSuffix(first)
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(extensions[chosen]))
    dialog.selectFile(re.sub(r'[\\/:*?"<>|]', "-", name) + first)
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        return None
    path = Path(dialog.selectedFiles()[0])
    if path.suffix.lower() in kinds.values():
        return path
    # As in "survey v1.2". The dialog has not asked about the completed name, so it must not be in use.
    completed = path.with_name(path.name + extensions[dialog.selectedNameFilter()])
    return ask_where_to_save(parent, title, path.name, kinds) if completed.exists() else completed
