"""The menu of a right click: the commands for what was clicked."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from fcastudio.project.sheet.sheet import NOUNS
from fcastudio.ui.commands import Command
from fcastudio.ui.table import commands
from fcastudio.ui.table.selection import named_side
from fcastudio.ui.table.view import SIDES

if TYPE_CHECKING:
    from fcastudio.ui.table.panel import TablePanel


def show_menu(panel: "TablePanel", point: QPoint) -> None:
    block, menu = panel.view.block, QMenu(panel)
    side = named_side(block.cursor) if block.whole is None else block.whole
    _add(menu, commands.clipboard_commands(panel))
    if side is None:
        _add(menu, commands.cell_commands(panel))
        menu.addSeparator()
    for each in SIDES if side is None else (side,):
        target = menu if each == side else menu.addMenu(commands.LINE_MENUS[each].removeprefix("Table/"))
        _add(target, commands.line_commands(panel, each))
    if side is not None:
        for each in (side, 1 - side):
            _add(menu.addMenu(f"Sort {NOUNS[each]}s"), commands.sort_commands(panel, each))
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.popup(panel.view.viewport().mapToGlobal(point))


def _add(menu: QMenu, group: list[Command]) -> None:
    menu.addSeparator()
    for command in group:
        action = menu.addAction(command.text, command.run)
        if command.shortcut is not None:
            action.setShortcut(QKeySequence(command.shortcut))
        action.setEnabled(command.enabled is None or command.enabled())
        if command.checked is not None:
            action.setCheckable(True)
            action.setChecked(command.checked())
