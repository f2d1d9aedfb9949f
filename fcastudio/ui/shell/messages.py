"""The place of the messages that concern the whole window."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QToolBar, QWidget

from fcastudio.ui import widgets

LEAST_WIDTH = 420
GAP = 12


class MessageArea(QWidget):
    """It floats over the free end of the toolbar, so that no message moves the table under the pointer."""

    def __init__(self, toolbar: QToolBar, *banners: widgets.Banner) -> None:
        super().__init__(toolbar.window())
        self._toolbar, self._banners = toolbar, banners
        self.setLayout(widgets.column(*banners, spacing=1))
        for banner in banners:
            banner.changed.connect(self._place)
        toolbar.installEventFilter(self)
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move):
            self._place()
        return False

    def _place(self) -> None:
        # One at a time, or they would cover the tabs.
        first = next((banner for banner in self._banners if banner.text()), None)
        for banner in self._banners:
            banner.setVisible(banner is first)
        self.setVisible(first is not None)
        if first is None:
            return
        bar = self._toolbar.geometry()
        width = min(bar.width(), max(LEAST_WIDTH, bar.width() - self._toolbar.sizeHint().width() - GAP))
        height = max(bar.height() - 1, self.heightForWidth(width))
        self.setGeometry(bar.right() + 1 - width, bar.top(), width, height)
        self.raise_()
