"""Commands as a table, from which the menus, the toolbar and the shortcuts are made."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol, cast

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QMainWindow, QMenu, QToolBar, QWidget

from fcastudio.ui import theme

MENUS = ("&File", "&Edit", "&Table", "&Diagram", "&Analysis", "&View", "&Help")


@dataclass(frozen=True)
class Command:
    menu: str  # "File", or "File/Export" for a submenu
    text: str
    run: Callable[[], object]
    shortcut: str | QKeySequence.StandardKey | None = None
    tip: str = ""
    section: int = 50  # orders a menu, with a line between sections
    icon: str | None = None  # a file of resources/icons; such a command also stands on the toolbar
    enabled: Callable[[], bool] | None = None
    checked: Callable[[], bool] | None = None
    needs_project: bool = True
    scope: QWidget | None = None  # the shortcut works only while this widget has the focus


class HasCommands(Protocol):
    def commands(self) -> list[Command]: ...


class Actions(QObject):
    def __init__(self, window: QMainWindow, toolbar: QToolBar, has_project: Callable[[], bool]) -> None:
        super().__init__(window)
        self._window, self._toolbar, self._has_project = window, toolbar, has_project
        self._actions: list[tuple[Command, QAction]] = []
        self._menus = {title.replace("&", ""): window.menuBar().addMenu(title) for title in MENUS}
        self._sections: dict[str, int] = {}
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._watch_text_box)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Keys that a text box would keep for itself. On Linux, Ctrl+E is a second End key there."""
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride):
            return False
        is_history = event.matches(QKeySequence.StandardKey.Undo) or event.matches(
            QKeySequence.StandardKey.Redo
        )
        is_figure = QKeySequence(event.keyCombination()) == QKeySequence("Ctrl+E")
        return is_figure or (is_history and isinstance(watched, QAbstractSpinBox))

    def _watch_text_box(self, _: QWidget | None, focused: QWidget | None) -> None:
        if isinstance(focused, QLineEdit | QAbstractSpinBox):
            focused.installEventFilter(self)

    def install(self, commands: Iterable[Command]) -> None:
        ranks = list(self._menus)
        for command in sorted(
            commands, key=lambda each: (ranks.index(each.menu.split("/")[0]), each.section)
        ):
            action = self._make_action(command)
            self._menu_for(command.menu, command.section).addAction(action)
            if command.icon:
                self._toolbar.addAction(action)
            self._actions.append((command, action))
        for menu in self._menus.values():
            menu.setToolTipsVisible(True)
            menu.aboutToShow.connect(self.refresh)
            menu.menuAction().setVisible(not menu.isEmpty())
        self.repaint_icons()
        self.refresh()

    def menu(self, path: str) -> QMenu:
        return self._menus[path]

    def named(self, text: str) -> QAction:
        """The action of the command with this text, ampersands and the ellipsis aside."""
        return next(action for command, action in self._actions if _bare(command.text) == text)

    def refresh(self) -> None:
        for command, action in self._actions:
            available = self._has_project() or not command.needs_project
            action.setEnabled(available and (command.enabled is None or command.enabled()))
            if command.checked:
                action.setChecked(command.checked())

    def repaint_icons(self) -> None:
        for command, action in self._actions:
            if command.icon:
                action.setIcon(theme.icon(command.icon))

    def _make_action(self, command: Command) -> QAction:
        action = QAction(command.text, self._window, checkable=command.checked is not None)
        action.setIconText(_bare(command.text))
        action.setIconVisibleInMenu(False)
        if command.tip:
            action.setToolTip(command.tip)
        if isinstance(command.shortcut, str):
            action.setShortcut(QKeySequence(command.shortcut))
        elif command.shortcut is not None:
            action.setShortcuts(command.shortcut)
        if command.scope is not None:
            action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            command.scope.addAction(action)
        action.triggered.connect(lambda: command.run())
        action.triggered.connect(self.refresh)
        return action

    def _menu_for(self, path: str, section: int) -> QMenu:
        if path not in self._menus:
            parent, _, title = path.rpartition("/")
            self._menus[path] = self._menu_for(parent, section).addMenu(title)
        if self._sections.setdefault(path, section) != section:
            self._sections[path] = section
            self._menus[path].addSeparator()
        return self._menus[path]


def _bare(text: str) -> str:
    return text.replace("&", "").removesuffix("…")
