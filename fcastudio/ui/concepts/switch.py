"""The switch between the original and the reduced lattice."""

from PySide6.QtWidgets import QButtonGroup, QToolButton, QWidget

from fcastudio.ui import widgets
from fcastudio.ui.workspace import Workspace


class ReductionSwitch(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._document = workspace.document
        self.original = QToolButton(text="Original", checkable=True, checked=True, autoRaise=True)
        self.reduced = QToolButton(text="Reduced", checkable=True, autoRaise=True)
        self.original.setToolTip("The lattice of your data as it is")
        self.reduced.setToolTip("The smaller lattice that is left after merging similar objects")
        group = QButtonGroup(self)
        group.addButton(self.original)
        group.addButton(self.reduced)
        group.buttonClicked.connect(self._switch)
        self.setLayout(widgets.row(self.original, self.reduced, spacing=0))
        self._document.changed.connect(self._show)

    def _switch(self) -> None:
        enabled = self.reduced.isChecked()
        self._document.change_settings(
            f"Show the {'reduced' if enabled else 'original'} lattice", "reduction", enabled=enabled
        )

    def _show(self) -> None:
        (self.reduced if self._document.project.settings.reduction.enabled else self.original).setChecked(
            True
        )
