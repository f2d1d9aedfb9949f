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
_MAX_UNSQUEEZED = 150
_TALLEST_EDGE = 170
_CAPTIONS_MEASURED = 120


class Camera(NamedTuple):
    scale: Floats  # pixels in a layout unit, across and down
    origin: Floats  # the pixel of the layout's (0, 0)

    def position_at(self, pixel: Floats) -> Floats:
        return (pixel - self.origin) / self.scale

    def aimed(self, position: Floats, pixel: Floats) -> "Camera":
        return Camera(self.scale, pixel - position * self.scale)

    def zoom_from(self, fitted: "Camera") -> float:
        return float((self.scale / fitted.scale).max())

    def zoomed(self, factor: float, pixel: Floats, fitted: "Camera", tallest: float) -> "Camera":
        """A diagram that was squeezed to fit gets its own proportions back as one zooms in."""
        least = fitted.scale.min()
        zoom = np.clip(self.zoom_from(fitted) * factor, _SMALLEST_ZOOM, _LARGEST_SCALE / least)
        scale = np.minimum(fitted.scale * zoom, np.maximum(fitted.scale, MAX_STRETCH * zoom * least))
        scale[1] = min(scale[1], max(fitted.scale[1], tallest))
        return Camera(scale, self.origin).aimed(self.position_at(pixel), pixel)


def tallest_scale(diagram: Diagram) -> float:
    """A large diagram zooms only sideways once its edges are so tall that few would stay in view."""
    return np.inf if len(diagram) <= _MAX_UNSQUEEZED or diagram.bubbles else _TALLEST_EDGE / diagram.drop


def fitted_camera(diagram: Diagram, size: Floats) -> Camera:
    """All of the diagram, with room around it for the outermost labels."""
    low, high = diagram.corners
    before, after = _margins(diagram, size)
    scale = fitting_scale(diagram, size - before - after)
    return Camera(scale, low).aimed((low + high) / 2, (size + before - after) / 2)


def _margins(diagram: Diagram, size: Floats) -> tuple[Floats, Floats]:
    """Left and top, and right and bottom: as far as labels would reach beyond the nodes, within reason."""
    low, high = diagram.corners
    scale = fitting_scale(diagram, 0.85 * size)
    before, after = np.zeros(2), np.zeros(2)
    for caption in diagram.captions[:_CAPTIONS_MEASURED]:
        position = diagram.positions[caption.node]
        gap_before, gap_after = (position - low) * scale, (high - position) * scale
        if min(*gap_before, *gap_after) < 60:
            wording = levels_of(caption, USUAL_DETAIL, text_width)[-1][0]
            rise = wording.height * (caption.side == "attributes")
            before = np.maximum(before, (wording.width / 2, rise) - gap_before)
            after = np.maximum(after, (wording.width / 2, wording.height - rise) - gap_after)
    return 18 + np.minimum(before, 0.11 * size), 18 + np.minimum(after, 0.11 * size)
