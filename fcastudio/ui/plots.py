"""The base of all pyqtgraph plots: one look, in both colour schemes."""

import pyqtgraph as pg
from PySide6.QtCore import QEvent

from fcastudio.ui import theme


class Plot(pg.PlotWidget):
    """Override `restyle` to colour your own items; it runs whenever the scheme changes."""

    def __init__(self, **options: object) -> None:
        super().__init__(enableMenu=False, **options)
        self.hideButtons()
        self.setMouseEnabled(False, False)
        font = self.font()
        font.setPointSizeF(0.88 * font.pointSizeF())
        for side in ("left", "bottom"):
            self.getAxis(side).setStyle(tickFont=font, tickLength=3)
            self.getAxis(side).label.setFont(font)
            self.getAxis(side).enableAutoSIPrefix(False)
        Plot.restyle(self)

    def restyle(self) -> None:
        colours = theme.colours()
        self.setBackground(colours.canvas)
        for side in ("left", "bottom"):
            self.getAxis(side).setPen(colours.line)
            self.getAxis(side).setTextPen(colours.muted)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        # The first such event comes while the base class is still being built.
        if event.type() == QEvent.Type.PaletteChange and self.__dict__.get("plotItem") is not None:
            self.restyle()
