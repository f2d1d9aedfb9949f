"""The sortable list of the concepts that pass the filter."""

import numpy as np

from fcastudio.engine import bits
from fcastudio.engine.bits import Integers
from fcastudio.engine.concepts import ScoredConcepts
from fcastudio.project.pipeline import Analysis
from fcastudio.project.wording import lstab_text
from fcastudio.ui import glossary
from fcastudio.ui.lists import Column, ListView
from fcastudio.ui.workspace import Workspace


class ConceptTable(ListView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Concepts")
        self._workspace = workspace
        self._analysis: Analysis | None = None
        self._rows = np.zeros(0, np.int64)  # of the pool
        self.item_chosen.connect(self._select)
        self.item_activated.connect(self._visit)
        workspace.results.ready.connect(self._show)
        workspace.selection.changed.connect(self._follow_selection)

    def concepts(self) -> ScoredConcepts | None:
        """As listed, in the user's sort order."""
        if self._analysis is None:
            return None
        return self._analysis.choice.pool.ranked.take(self._rows[self.items()]).named_by(
            self._analysis.context
        )

    def _show(self) -> None:
        before, analysis = self._analysis, self._workspace.results.analysis
        self._analysis = analysis
        if analysis is None:
            return
        choice = analysis.choice
        rows = choice.eligible[: choice.listed]
        same = before is not None and before.choice.pool is choice.pool and before.context is analysis.context
        if not (same and np.array_equal(rows, self._rows)):
            self._rows = rows
            self.show_items(len(rows), _columns(choice.pool.ranked.named_by(analysis.context), rows))
            self._follow_selection()

    def _select(self, item: int) -> None:
        if self._analysis is not None:
            self._workspace.selection.select([self._analysis.choice.pool.ranked.intents[self._rows[item]]])

    def _visit(self, item: int) -> None:
        analysis = self._analysis
        if analysis is not None:
            self._workspace.look_around(
                analysis.ids_of(analysis.choice.pool.ranked.intents[self._rows[item]])
            )

    def _follow_selection(self) -> None:
        intent, analysis = self._workspace.selection.current, self._analysis
        if analysis is not self._workspace.results.analysis:
            return
        index = None if intent is None or analysis is None else analysis.choice.pool.ranked.index_of(intent)
        items = [] if index is None else np.flatnonzero(self._rows == index)
        self.highlight(int(items[0]) if len(items) else None)


def _columns(concepts: ScoredConcepts, rows: Integers) -> list[Column]:
    def intent(item: int) -> str:
        return ", ".join(concepts[rows[item]].intent) or "(no attribute in common)"

    def lstab(item: int) -> str:
        return lstab_text(concepts.lstab_low[rows[item]], concepts.lstab_high[rows[item]])

    return [
        Column("LStab", lstab, lambda: -np.arange(len(rows)), glossary.LSTAB),
        Column(
            "Support",
            lambda item: f"{concepts.support[rows[item]]:,}",
            lambda: concepts.support[rows],
            glossary.SUPPORT,
        ),
        Column(
            "Attributes", intent, lambda: bits.count(concepts.intents[rows]), glossary.INTENT, is_number=False
        ),
    ]
