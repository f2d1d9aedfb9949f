"""The row above the diagram: the view switch, the search box, and the way to everything else."""

from PySide6.QtWidgets import QButtonGroup, QToolButton, QWidget

from fcastudio.ui import widgets
from fcastudio.ui.diagram.search import SearchBox
from fcastudio.ui.workspace import Workspace

_VIEWS = {
    "lattice": ("Diagram", "Each concept is a circle, under the concepts that are more general"),
    "nested": ("Nested", "One set of attributes drawn inside the diagram of another"),
    "tree": ("Tree", "The same concepts as a list to expand"),
}


class DiagramBar(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._document = workspace.document
        self.views = {view: _button(*words) for view, words in _VIEWS.items()}
        group = QButtonGroup(self)
        for button in self.views.values():
            button.setCheckable(True)
            group.addButton(button)
        group.buttonClicked.connect(self._switch)
        self.state = widgets.label(muted=True)
        self.search = SearchBox(workspace)
        self.search.setFixedWidth(160)
        self.fit = _button("Fit", "Show the whole diagram (Ctrl+0)")
        self.options = _button("Options ▾", "Labels, colours, layout and dragging")
        switch = widgets.row(*self.views.values(), spacing=0)
        self.setLayout(widgets.row(switch, self.state, None, self.search, self.fit, self.options, margin=2))

    def _switch(self) -> None:
        view = next(view for view, button in self.views.items() if button.isChecked())
        self._document.change_settings("Switch the view", "diagram", view=view)


def _button(text: str, tip: str) -> QToolButton:
    button = QToolButton(autoRaise=True)
    button.setText(text)
    button.setToolTip(tip)
    return button
