"""Lines with the spread over repeats as a band."""

import html

import pyqtgraph as pg
from PySide6.QtGui import QColor

from fcastudio.project.lab.charts import Curves, Series
from fcastudio.ui.stability.frame import ChartPlot

# After the theme's blue and orange, Okabe and Ito's green and purple. The marks differ too.
FURTHER_COLOURS = ("#009e73", "#cc79a7")
SYMBOLS = ("o", "s", "t1", "d")


class CurvesPlot(ChartPlot[Curves]):
    def __init__(self) -> None:
        super().__init__()
        self._legend = self.addLegend(offset=(8, 1), colCount=4, verSpacing=-6)
        self._legend.setEnabled(False)

    def draw(self, chart: Curves) -> None:
        self._legend.clear()
        self._legend.setLabelTextColor(self.colours().text)
        for series in chart.series:
            self._draw_series(chart, series)

    def _draw_series(self, chart: Curves, series: Series) -> None:
        colours = self.colours()
        colour = (colours.accent, colours.warning, *FURTHER_COLOURS)[series.colour]
        x, place = chart.across.place(series.x), chart.upwards.place
        pale = QColor(colour)
        pale.setAlphaF(0.16)
        edges = [pg.PlotCurveItem(x, place(edge)) for edge in (series.low, series.high)]
        self.addItem(pg.FillBetweenItem(*edges, brush=pale))
        pen = self.pen(colour, 1.8, dashed=series.dashed)
        line = pg.PlotCurveItem(x, place(series.y), pen=pen, antialias=True)
        self.addItem(line)
        if series.name:
            self._legend.addItem(line, html.escape(series.name))
        if series.hollow is not None:
            fills = [colours.canvas if hollow else colour for hollow in series.hollow]
            marks = {"symbol": SYMBOLS[series.colour], "size": 7, "pen": self.pen(colour, 1.2)}
            self.addItem(pg.ScatterPlotItem(x, place(series.y), brush=fills, **marks))
