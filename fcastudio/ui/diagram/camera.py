"""Which part of a diagram the canvas shows."""

from typing import NamedTuple

import numpy as np

from fcastudio.engine.bits import Floats
from fcastudio.figures.diagram import Diagram
from fcastudio.figures.scene import MAX_STRETCH, fitting_scale
from fcastudio.figures.wording import USUAL_DETAIL, levels_of
from fcastudio.ui.diagram.surface import text_width

_SMALLEST_ZOOM = 0.4
_LARGEST_SCALE = 600


class Camera(NamedTuple):
    scale: Floats  # pixels in a layout unit, across and down
    origin: Floats  # the pixel of the layout's (0, 0)

    def position_at(self, pixel: Floats) -> Floats:
        return (pixel - self.origin) / self.scale

    def aimed(self, position: Floats, pixel: Floats) -> "Camera":
        return Camera(self.scale, pixel - position * self.scale)

    def zoom_from(self, fitted: "Camera") -> float:
        return float((self.scale / fitted.scale).max())

    def zoomed(self, factor: float, pixel: Floats, fitted: "Camera") -> "Camera":
        """A diagram that was squeezed to fit gets its own proportions back as one zooms in."""
        least = fitted.scale.min()
        zoom = np.clip(self.zoom_from(fitted) * factor, _SMALLEST_ZOOM, _LARGEST_SCALE / least)
        scale = np.minimum(fitted.scale * zoom, np.maximum(fitted.scale, MAX_STRETCH * zoom * least))
        return Camera(scale, self.origin).aimed(self.position_at(pixel), pixel)


def fitted_camera(diagram: Diagram, size: Floats) -> Camera:
    """All of the diagram, with room around it for the outermost labels."""
    low, high = diagram.corners
    side = min(0.1 * size[0], 80) if diagram.captions and not diagram.bubbles else 16
    top = _headroom(diagram, "attributes", low[1], size[1])
    bottom = _headroom(diagram, "objects", high[1], size[1])
    scale = fitting_scale(diagram, (size[0] - 2 * side, size[1] - top - bottom))
    return Camera(scale, low).aimed((low + high) / 2, (size + np.array([0, top - bottom])) / 2)


def _headroom(diagram: Diagram, side: str, y: float, height: float) -> float:
    outermost = set(np.flatnonzero(diagram.positions[:, 1] == y)[:20].tolist())
    captions = [each for each in diagram.captions[:500] if each.side == side and each.node in outermost]
    needed = max((levels_of(each, USUAL_DETAIL, text_width)[-1][0].height for each in captions), default=0)
    return 16 + min(needed, 0.13 * height)
