"""The table's rows of the action table."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

from fcastudio.engine.simplification import clarify, reduce_context
from fcastudio.project.sheet import COLUMNS, ROWS
from fcastudio.ui.commands import Command
from fcastudio.ui.table.selection import Block

if TYPE_CHECKING:
    from fcastudio.ui.table.panel import TablePanel

Key = QKeySequence.StandardKey
LINE_MENUS = "Table/Objects (rows)", "Table/Attributes (columns)"
LINE_KEYS = (
    {"insert": "Ctrl+I", "delete": "Ctrl+Del", "duplicate": "Ctrl+D", "leave out": "Ctrl+K"},
    {
        "insert": "Ctrl+Shift+I",
        "delete": "Ctrl+Shift+Del",
        "duplicate": "Ctrl+Shift+D",
        "leave out": "Ctrl+Shift+K",
    },
)
DIRECTIONS = (("above", "below", "up", "down"), ("to the left", "to the right", "left", "right"))

EFFECT = "The lattice keeps its shape, but supports and stability can change."
CLARIFY = f"Merge objects that have the same crosses, and attributes too.\n{EFFECT}"
REDUCE = f"Clarify, and remove each object or attribute that is a combination of others.\n{EFFECT}"
CLEAR, REDUCED = "No two objects, and no two attributes, are equal.", "The context is reduced already."
ARROWS = (
    "↙ : every object that has more than this one's attributes has this attribute too.\n"
    "↗ : this object has every attribute that covers more than this one's objects.\n"
    "A row without ↙, or a column without ↗, is reducible."
)


def clipboard_commands(panel: "TablePanel") -> list[Command]:
    clipboard, command = panel.clipboard, partial(Command, "Edit", scope=panel.view)
    return [
        command("Cu&t", clipboard.cut, Key.Cut, section=10),
        command("&Copy", clipboard.copy, Key.Copy, section=10),
        command("Copy with &names", lambda: clipboard.copy(with_names=True), section=10),
        command("&Paste", clipboard.paste, Key.Paste, section=10),
    ]


def cell_commands(panel: "TablePanel") -> list[Command]:
    view, edits = panel.view, panel.edits
    command = partial(Command, "Edit", scope=view)
    return [
        command("Fi&ll with crosses\tX", lambda: edits.fill(True), section=20),
        command("Cl&ear\tDel", lambda: edits.fill(False), section=20),
        command("&Invert\tSpace", lambda: edits.fill(None), section=20),
        command(
            "Select &all",
            lambda: view.select(Block.everything(view.sheet.shape), reveal=False),
            Key.SelectAll,
            section=30,
        ),
    ]


def line_commands(panel: "TablePanel", side: int) -> list[Command]:
    view, edits, keys = panel.view, panel.edits, LINE_KEYS[side]
    before, after, back, forth = DIRECTIONS[side]
    anywhere = partial(Command, LINE_MENUS[side], scope=view, section=0)
    on_lines = partial(anywhere, enabled=lambda: len(view.selected(side)) > 0)
    return [
        anywhere(f"&Insert {before}", partial(panel.insert, side), keys["insert"]),
        anywhere(f"I&nsert {after}", partial(panel.insert, side, after=True)),
        on_lines("D&uplicate", partial(edits.duplicate, side), keys["duplicate"]),
        on_lines("&Rename", partial(panel.rename, side)),
        on_lines("&Delete", partial(edits.delete, side), keys["delete"]),
        on_lines(f"Move {back}", partial(edits.shift, side, -1), f"Alt+{back.title()}"),
        on_lines(f"Move {forth}", partial(edits.shift, side, 1), f"Alt+{forth.title()}"),
        on_lines(
            "&Leave out of the analysis",
            partial(edits.toggle_left_out, side),
            keys["leave out"],
            "The crosses stay in the table, but the lattice ignores them",
            checked=partial(edits.is_left_out, side),
        ),
    ]


def sort_commands(panel: "TablePanel", side: int) -> list[Command]:
    edits, across = panel.edits, ("columns", "rows")[side]
    command = partial(Command, ("Table/Sort objects", "Table/Sort attributes")[side], section=0)
    return [
        command("By name, &A to Z", partial(edits.sort_by_name, side, False)),
        command("By name, &Z to A", partial(edits.sort_by_name, side, True)),
        command("By &number of crosses", partial(edits.sort_by_crosses, side, selected_only=False)),
        command(
            f"By crosses in the &selected {across}",
            partial(edits.sort_by_crosses, side, selected_only=True),
            enabled=lambda: len(panel.view.selected(1 - side)) > 0,
        ),
    ]


def table_commands(panel: "TablePanel") -> list[Command]:
    edits, overlays = panel.edits, panel.overlays
    command = partial(Command, "Table")
    return [
        command("&Go to the table", panel.enter, "Shift+F6", section=0),
        command("Re&name", panel.rename, "F2", section=10, scope=panel.view),
        command(
            "&Include everything again",
            edits.include_all,
            section=10,
            enabled=lambda: any(axis.left_out_count for axis in edits.sheet.axes),
        ),
        command("&Transpose", edits.transpose, tip="Swap objects and attributes", section=20),
        command("Co&mplement", edits.complement, tip="Swap crosses and blanks", section=20),
        command("&Clarify", partial(edits.simplify, "Clarify", clarify, CLEAR), tip=CLARIFY, section=20),
        command(
            "&Reduce", partial(edits.simplify, "Reduce", reduce_context, REDUCED), tip=REDUCE, section=20
        ),
        command(
            "Show arro&w relations",
            overlays.toggle_arrows,
            tip=ARROWS,
            section=30,
            checked=lambda: overlays.shows_arrows,
        ),
    ]


def all_commands(panel: "TablePanel") -> list[Command]:
    def after_typing(run: Callable[[], object]) -> None:
        panel.editor.commit()
        run()

    commands = [
        *clipboard_commands(panel),
        *cell_commands(panel),
        Command("Edit", "&Find…", panel.begin_find, Key.Find, section=30),
        Command("Edit", "Find ne&xt", partial(panel.find_bar.step, 1), "F3", section=30),
        *line_commands(panel, ROWS),
        *line_commands(panel, COLUMNS),
        *sort_commands(panel, ROWS),
        *sort_commands(panel, COLUMNS),
        *table_commands(panel),
    ]
    return [replace(command, run=partial(after_typing, command.run)) for command in commands]
