"""The keyboard on the canvas: arrows walk along edges, and with Ctrl they move the selection."""

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from fcastudio.engine.bits import Floats
from fcastudio.figures.scene import Scene
from fcastudio.project import drags
from fcastudio.ui.diagram.canvas import ZOOM_STEP, Canvas
from fcastudio.ui.diagram.dragging import reached, save_positions
from fcastudio.ui.diagram.mouse import Mouse
from fcastudio.ui.diagram.picker import Picker
from fcastudio.ui.document import Document

_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_ZOOMS = {Qt.Key.Key_Plus: ZOOM_STEP, Qt.Key.Key_Equal: ZOOM_STEP, Qt.Key.Key_Minus: 1 / ZOOM_STEP}


class Keyboard(QObject):
    def __init__(self, canvas: Canvas, document: Document, picker: Picker, mouse: Mouse) -> None:
        super().__init__(canvas)
        self._canvas, self._document, self._picker, self._mouse = canvas, document, picker, mouse
        self._fork: list[int] = []  # where the last step up or down could have led
        canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        key, scene = Qt.Key(event.key()), self._canvas.picture()
        if scene is None:
            return False
        if key == Qt.Key.Key_Escape:
            if not self._mouse.abandon_drag():
                self._picker.select([])
        elif key in _ZOOMS:
            self._canvas.zoom(_ZOOMS[key])
        elif key == Qt.Key.Key_Home:
            self._go_to(0)
        elif key not in _ARROWS:
            return False
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._nudge(scene, np.array(_ARROWS[key]) * drags.GRID / 2)
        else:
            self._step(scene, _ARROWS[key], bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        return True

    def _step(self, scene: Scene, direction: tuple[int, int], adding: bool) -> None:
        if not self._picker.nodes:
            self._go_to(0)
            return
        node, diagram = self._picker.nodes[-1], scene.diagram
        offsets = (diagram.positions - diagram.positions[node]) * scene.scale
        if direction[1]:
            here, there = diagram.edges.T[:: direction[1]]
            choices = self._fork = there[here == node].tolist()
            distances = np.abs(offsets[:, 0])
        else:
            onward = np.flatnonzero(offsets[:, 0] * direction[0] > 1e-6).tolist()
            choices = [other for other in onward if other in self._fork and node in self._fork] or onward
            distances = np.abs(offsets) @ (1, 3)
        if choices:
            self._go_to(choices[int(distances[choices].argmin())], adding)

    def _go_to(self, node: int, adding: bool = False) -> None:
        kept = [other for other in self._picker.nodes if adding and other != node]
        self._picker.select([*kept, node])

    def _nudge(self, scene: Scene, shift: Floats) -> None:
        diagram = scene.diagram
        if self._picker.nodes and not diagram.is_fixed:
            moving = reached(diagram, self._picker.nodes, self._mouse.reach)
            positions = drags.dragged(diagram.positions, diagram.edges, moving, shift)
            if not np.array_equal(positions, diagram.positions):
                self._canvas.hold(scene.rearranged(positions))
                save_positions(self._document, diagram, positions, merge="nudge")
