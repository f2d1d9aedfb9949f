"""The small histogram of a column."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from fcastudio.ui import theme
from fcastudio.ui.importing.summary import Distribution

_WIDEST_BAR = 56


def paint_bars(
    painter: QPainter, area: QRectF, distribution: Distribution, *, active: bool, widest: float
) -> float:
    """Returns the width of a bar."""
    colours, heights = theme.colours(), distribution.heights
    if not any(heights):
        return 0
    width = area.width() / len(heights) if distribution.span else min(widest, area.width() / len(heights))
    fill, tallest = QColor(colours.accent if active else colours.line), max(heights)
    for index, count in enumerate(heights):
        height = max(1, area.height() * count / tallest) if count else 0
        gap = max(1, width / 8) if width > 2.5 else 0
        painter.fillRect(
            QRectF(area.left() + index * width, area.bottom() - height, width - gap, height), fill
        )
    painter.setPen(QPen(QColor(colours.warning), 1.5))
    for _, x in _cut_places(area, distribution):
        painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))
    return width


def _cut_places(area: QRectF, distribution: Distribution) -> list[tuple[float, float]]:
    low, high = distribution.span or (0, 0)
    inside = [cut for cut in distribution.cuts if low < cut <= high]
    return [(cut, area.left() + area.width() * (cut / 2 - low / 2) / (high / 2 - low / 2)) for cut in inside]


class Histogram(QWidget):
    """With the values or cut points written below."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(78)
        self.setAccessibleName("Histogram of the column")
        self._distribution, self._active = Distribution(), True

    def show_distribution(self, distribution: Distribution, active: bool) -> None:
        self._distribution, self._active = distribution, active
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics, distribution = self.fontMetrics(), self._distribution
        number_text = distribution.number_text
        area = QRectF(self.rect()).adjusted(0, 2, -1, -metrics.height() - 2)
        with QPainter(self) as painter:
            width = paint_bars(painter, area, distribution, active=self._active, widest=_WIDEST_BAR)
            captions = [(number_text(cut), x) for cut, x in _cut_places(area, distribution)]
            captions += zip(
                map(number_text, distribution.span or ()), (area.left(), area.right()), strict=False
            )
            for index, label in enumerate(distribution.labels if width > 12 else ()):
                text = metrics.elidedText(label, Qt.TextElideMode.ElideRight, int(width) - 3)
                captions.append((text, (index + 7 / 16) * width))
            painter.setPen(QColor(theme.colours().muted))
            taken: list[QRectF] = []
            for text, middle in captions:
                size = metrics.horizontalAdvance(text) + 2
                left = min(max(0, middle - size / 2), self.width() - size)
                box = QRectF(left, area.bottom() + 2, size, metrics.height())
                if text != "…" and not any(box.intersects(other) for other in taken):
                    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
                    taken.append(box)
