"""The shared selection, in terms of the canvas's nodes."""

from collections.abc import Sequence

import numpy as np

from fcastudio.engine.bits import Bits
from fcastudio.project.places import keys_of
from fcastudio.ui.diagram.canvas import Canvas
from fcastudio.ui.workspace import Workspace


class Picker:
    def __init__(self, canvas: Canvas, workspace: Workspace) -> None:
        self._canvas, self._workspace = canvas, workspace

    @property
    def nodes(self) -> list[int]:
        """The selected concepts that are drawn, the latest last."""
        return [] if self._canvas.emphasis is None else list(self._canvas.emphasis.selected)

    def mark(self) -> None:
        """By attribute id, since the picture may be older than the selection."""
        analysis, intents = self._workspace.results.analysis, self._workspace.selection.intents
        if analysis is None or not intents:
            self._canvas.mark([])
        else:
            self._canvas.mark(keys_of(np.array(intents), analysis.project.sheet.attribute_ids))

    def select(self, nodes: Sequence[int]) -> None:
        self._workspace.selection.select(self._intents(nodes))

    def toggle(self, node: int) -> None:
        if node in self.nodes:
            self.select([other for other in self.nodes if other != node])
        else:
            self._workspace.selection.select([*self._workspace.selection.intents, *self._intents([node])])

    def _intents(self, nodes: Sequence[int]) -> list[Bits]:
        diagram, analysis = self._canvas.diagram, self._workspace.results.analysis
        if diagram is None or analysis is None:
            return []
        if diagram.order is analysis.order:
            return list(diagram.intents[list(nodes)])
        # A nested diagram leaves attributes out, and any picture may be older than the analysis.
        return [analysis.intent_with(diagram.keys[node]) for node in nodes]
