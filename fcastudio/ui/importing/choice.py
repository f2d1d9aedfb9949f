"""A drop-down list of values."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from fcastudio.ui.widgets import plain_tip


class Choice(QComboBox):
    """Calls `on_choice(value)` only for what the user picks."""

    def __init__(self, on_choice: Callable[[Any], object], letters: int = 8) -> None:
        super().__init__(minimumContentsLength=letters, maxVisibleItems=20)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._items: list[tuple[Any, ...]] = []
        self.activated.connect(lambda index: on_choice(self._items[index][0]))

    def offer(self, items: Iterable[tuple[Any, ...]], current: Any) -> None:
        """Each item is a value, its text and perhaps a tooltip. An unknown `current` shows as a question."""
        items = list(items)
        if items != self._items:
            self._items = items
            self.clear()
            for index, (_, text, *tip) in enumerate(items):
                self.addItem(text)
                self.setItemData(index, plain_tip(tip[0]) if tip else None, Qt.ItemDataRole.ToolTipRole)
            self.view().setMinimumWidth(min(420, self.view().sizeHintForColumn(0) + 30))
        self.setPlaceholderText("Choose…")
        self.setCurrentIndex(next((index for index, item in enumerate(items) if item[0] == current), -1))
