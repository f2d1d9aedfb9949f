"""The spots around a node where a label could stand, and what each costs a reader."""

from typing import NamedTuple

import numpy as np

from fcastudio.engine.bits import Floats
from fcastudio.figures.captions import Caption
from fcastudio.figures.geometry import Box, Ink, boxes_around, distances, inside
from fcastudio.figures.wording import Wording

_DIAGONAL = 0.5**0.5
# For a label below its node: the direction from the node, which point of the label lies that way, a cost.
_WAYS = np.array(
    [(0, 1, 0, 1, 0.0)]
    + [
        (hand * across, down, hand * align_x, align_y, cost + 0.01 * (hand < 0))
        for across, down, align_x, align_y, cost in [
            (0, 1, 0.4, 1, 0.25),
            (0, 1, 0.8, 1, 0.45),
            (_DIAGONAL, _DIAGONAL, 1, 1, 0.5),
            (0.95, 0.3, 1, 0.7, 0.7),
            (1, 0, 1, 0, 1.1),
        ]
        for hand in (1, -1)
    ]
)
# The gap between node and label, and its cost. Beyond the first, a thin line ties them together.
_RINGS = np.array([(2.0, 0.0), (11.0, 2.4), (22.0, 3.4), (36.0, 4.8)])
_DIRECTIONS = np.tile(_WAYS[:, :2], (len(_RINGS), 1))
_ALIGNMENTS = np.tile(_WAYS[:, 2:4], (len(_RINGS), 1))
_GAPS = np.repeat(_RINGS[:, :1], len(_WAYS), axis=0)
_COSTS = np.add.outer(_RINGS[:, 1], _WAYS[:, 4]).ravel()
_TIED_BEYOND = 6.0
_COST_PER_PIXEL_OF_EDGE = 0.05
_COST_OF_DOUBT = 2.2
# A label that the user moved yields to a node or another label by as little as it can.
_NUDGES = np.array([(x, y) for x in range(-48, 49, 6) for y in range(-48, 49, 6)], np.float64)


class Spots(NamedTuple):
    boxes: Floats  # (spots, 4)
    ties: Floats  # (spots, 4): the segment from node to label, or NaN
    tie_boxes: Floats
    costs: Floats


class Ground:
    """What labels must keep clear of, apart from each other."""

    def __init__(self, points: Floats, radii: Floats, segments: Floats, frame: Box) -> None:
        self._points, self._radii, self._frame = points, radii, frame
        self._ink = Ink(segments, frame)

    def spots(self, caption: Caption, wording: Wording, wish: tuple[float, float] | None) -> Spots:
        """The spots that touch no node and lie inside the frame."""
        point, radius = self._points[caption.node], self._radii[caption.node]
        half = np.array([wording.width, wording.height]) / 2
        if wish is None:
            flip = (1, -1) if caption.side == "attributes" else (1, 1)
            boxes = boxes_around(point + (_DIRECTIONS * (radius + _GAPS) + _ALIGNMENTS * half) * flip, half)
            costs = _COSTS + _COST_PER_PIXEL_OF_EDGE * self._ink.under(boxes)
        else:
            boxes, costs = boxes_around(point + wish + _NUDGES, half), 10 * np.hypot(*_NUDGES.T)
        reach = np.abs(boxes.reshape(-1, 2) - point).max(axis=0) + 20
        near = np.flatnonzero(inside(self._points, (*(point - reach), *(point + reach))))
        clearance = distances(boxes, self._points[near]) - self._radii[near]
        own = np.searchsorted(near, caption.node)
        gaps = clearance[:, own].copy()
        clearance[:, own] = np.inf
        nearest = clearance.min(axis=1)
        costs = costs + _COST_OF_DOUBT * (nearest < 6)
        free = (nearest >= 1.5) & (gaps >= 1) & inside(boxes.reshape(-1, 2, 2), self._frame).all(axis=1)
        boxes, costs, gaps = boxes[free], costs[free], gaps[free, None]
        ends = np.minimum(np.maximum(point, boxes[:, :2]), boxes[:, 2:])
        starts = point + (ends - point) * radius / (radius + gaps)
        ends[gaps[:, 0] <= _TIED_BEYOND] = starts[gaps[:, 0] <= _TIED_BEYOND] = np.nan
        tie_boxes = np.hstack([np.minimum(starts, ends), np.maximum(starts, ends)])
        if wish is not None:
            tie_boxes[:] = np.nan
        others = near[near != caption.node]
        costs += (
            _COST_OF_DOUBT
            * 2
            * (distances(tie_boxes, self._points[others]) < self._radii[others]).any(axis=1)
        )
        return Spots(boxes, np.hstack([starts, ends]), tie_boxes, costs)
