"""Plots of trials: the paper's two over ε, and loss and fidelity against size for all methods."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal

from fcastudio.engine.reduction import Trial
from fcastudio.ui.plot_export import write_plot
from fcastudio.ui.plots import Plot

# Okabe and Ito's colours, which colour-blind people can tell apart. Each has its own symbol too.
STYLES = [
    ("#0072b2", "o"),
    ("#d55e00", "s"),
    ("#009e73", "t1"),
    ("#cc79a7", "d"),
    ("#e69f00", "t"),
    ("#56b4e9", "p"),
    ("#888888", "x"),
]
METHODS = {
    "jbos": "JBOS",
    "loss": "Best merges",
    "iceberg": "Iceberg",
    "stability": "Stability",
    "svd": "SVD*",
    "formulas": "AD-formulas",
    "aoc": "AOC-poset*",
}
REACH = 25  # pixels from a point within which a click takes it


class Curve(NamedTuple):
    name: str
    method: str
    share: Callable[[Trial, Trial], float | None]  # of a trial, given the original


class TrialPlot(Plot):
    """Shares against ε or, on a log scale, against the number of concepts."""

    picked = Signal(object)

    def __init__(self, title: str, curves: list[Curve], *, by_size: bool = False) -> None:
        super().__init__()
        self.name, self._curves, self._by_size = title, curves, by_size
        self.points: list[tuple[QPointF, Trial]] = []
        self._items = [
            self.plot(antialias=True, symbol=symbol, symbolSize=7) for _, symbol in STYLES[: len(curves)]
        ]
        self._marker = pg.InfiniteLine()
        self._marker.hide()
        self.addItem(self._marker, ignoreBounds=True)
        self._legend = pg.LegendItem(
            colCount=3 if by_size else len(curves), verSpacing=-6, horSpacing=2, labelTextSize="8pt"
        )
        self.plotItem.layout.addItem(self._legend, 4, 0, 1, 3)
        for item, curve in zip(self._items, curves, strict=True):
            self._legend.addItem(item, curve.name)
        self.plotItem.layout.setContentsMargins(2, 8, 12, 0)
        self.setAccessibleName(title)
        self.setLabel("left", f"{title}, %")
        self.setLabel("bottom", "Concepts (* not comparable)" if by_size else "ε")
        self.scene().sigMouseClicked.connect(self._pick)
        self.restyle()
        self.present([])

    def present(self, trials: list[Trial]) -> None:
        """The first trial is the original."""
        curves = [self._points(curve, trials) for curve in self._curves]
        # Reducing can multiply the rules, and on a plain scale that would flatten the other curves.
        is_log = any(point.y() > 200 for curve in curves for point, _ in curve)
        if is_log:
            curves = [
                [(QPointF(point.x(), math.log10(point.y())), trial) for point, trial in curve if point.y()]
                for curve in curves
            ]
        for item, curve in zip(self._items, curves, strict=True):
            item.setData([point.x() for point, _ in curve], [point.y() for point, _ in curve])
        self.points = [each for curve in curves for each in curve]
        xs, ys = [point.x() for point, _ in self.points], [point.y() for point, _ in self.points]
        across = (0, max([1, *xs])) if self._by_size else (min([0.9, *xs]), 1)
        upwards = (min(ys), max(ys)) if is_log else (0, max([100, *ys]))
        self.setRange(xRange=across, yRange=upwards, padding=0.05)
        self.getAxis("bottom").setTicks(_log_ticks(*across) if self._by_size else None)
        self.getAxis("left").setTicks(_log_ticks(*upwards) if is_log else None)

    def _points(self, curve: Curve, trials: list[Trial]) -> list[tuple[QPointF, Trial]]:
        return [
            (QPointF(x, 100 * share), trial)
            for trial in trials
            if trial.method == curve.method
            and (x := self._place(trial)) is not None
            and (share := curve.share(trial, trials[0])) is not None
        ]

    def mark(self, x: float | None) -> None:
        low, high = self.viewRange()[0]
        self._marker.setVisible(x is not None and low <= x <= high)
        self._marker.setValue(x or 0)

    def restyle(self) -> None:
        super().restyle()
        if "_legend" not in self.__dict__:
            return
        colours = self.colours()
        self._marker.setPen(self.pen(colours.muted, dashed=True))
        for item, (colour, _) in zip(self._items, STYLES, strict=False):
            item.setPen(self.pen(colour, 1.5))
            item.setSymbolPen(None)
            item.setSymbolBrush(colour)
            item.scatter.setBrush(colour)  # which the legend reads
        for _, label in self._legend.items:
            label.setText(label.text, color=colours.text)

    def _place(self, trial: Trial) -> float | None:
        if not self._by_size:
            return trial.epsilon
        return math.log10(trial.concepts) if trial.concepts else None

    def _pick(self, event: Any) -> None:
        def distance(point: tuple[QPointF, Trial]) -> float:
            offset = self.plotItem.vb.mapViewToScene(point[0]) - event.scenePos()
            return math.hypot(offset.x(), offset.y())

        if event.button() == Qt.MouseButton.LeftButton and self.points:
            nearest = min(self.points, key=distance)
            if distance(nearest) <= REACH:
                self.picked.emit(nearest[1])


def sweep_plots() -> list[TrialPlot]:
    def relative(figure: str) -> Callable[[Trial, Trial], float | None]:
        def share(trial: Trial, original: Trial) -> float | None:
            part, whole = getattr(trial, figure), getattr(original, figure)
            return part / whole if part is not None and whole else None

        return share

    sizes = [
        Curve(name.title(), "jbos", relative(name)) for name in ("concepts", "objects", "crosses", "rules")
    ]
    quality = [
        Curve("Fidelity", "jbos", lambda trial, _: trial.fidelity),
        Curve("Loss", "jbos", lambda trial, _: trial.descriptive_loss),
        Curve("Still closed", "jbos", lambda trial, _: trial.closed_share),
    ]
    return [TrialPlot("Size against the original", sizes), TrialPlot("Quality", quality)]


def comparison_plots() -> list[TrialPlot]:
    def plot(title: str, share: Callable[[Trial, Trial], float | None]) -> TrialPlot:
        return TrialPlot(
            title, [Curve(name, method, share) for method, name in METHODS.items()], by_size=True
        )

    return [
        plot("Descriptive loss", lambda trial, _: trial.descriptive_loss),
        plot("Fidelity", lambda trial, _: trial.fidelity),
    ]


def _log_ticks(low: float, high: float) -> list[list[tuple[int, str]]]:
    def text(power: int) -> str:
        return f"{10**power:.{-power}f}" if power < 0 else f"{10 ** (power % 3)}{('', 'k', 'M')[power // 3]}"

    return [[(power, text(power)) for power in range(math.ceil(low), math.floor(high) + 1)]]


def write_plots(trials: list[Trial], paths: list[Path], compares: bool) -> None:
    """Without a window, for the command line."""
    for plot, path in zip(comparison_plots() if compares else sweep_plots(), paths, strict=True):
        plot.present(trials)
        write_plot(plot, path)
