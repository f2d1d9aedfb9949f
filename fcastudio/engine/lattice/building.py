"""Build the lattice: list the concepts, link them, and sweep the links for stability."""

from dataclasses import dataclass
from typing import Any

from fcastudio.engine import bits
from fcastudio.engine.concepts import ScoredConcepts
from fcastudio.engine.context import Context
from fcastudio.engine.enumeration.listing import concepts_within, transposed_concepts
from fcastudio.engine.enumeration.refusal import Room
from fcastudio.engine.enumeration.trail import Numbers
from fcastudio.engine.enumeration.wide import from_transposed, is_wide
from fcastudio.engine.lattice.linking import LINK_BYTES, USUAL_LINKS, Linking
from fcastudio.engine.lattice.sweep import sweep
from fcastudio.engine.progress import Progress, silent

# A concept's bytes apart from its intent and its links.
CONCEPT_BYTES = 80


@dataclass(frozen=True, eq=False, repr=False)
class Lattice(ScoredConcepts):
    """All concepts of a context, the top first. Every LStab is exact."""

    edges: Numbers  # (edges, 2): the covering pairs, as (upper, lower)

    def to_networkx(self) -> Any:
        """A DiGraph of the concepts' numbers, with an edge from each concept to each lower cover."""
        import networkx

        graph = networkx.DiGraph()
        columns = (self.support, self.delta, self.lstab, self.stability)
        values = zip(self, *(column.tolist() for column in columns), strict=True)
        for node, (concept, support, delta, lstab, stability) in enumerate(values):
            names = {"extent": concept.extent, "intent": concept.intent}
            graph.add_node(node, **names, support=support, delta=delta, lstab=lstab, stability=stability)
        graph.add_edges_from(self.edges.tolist())
        return graph


def lattice(context: Context, *, limit: int | None = None, progress: Progress = silent) -> Lattice:
    """All concepts, with their covering pairs and exact stability.

    Raises TooManyConceptsError past `limit` concepts, or past what fits in memory.
    """
    room = Room(limit, 16 * context.rows.shape[1] + CONCEPT_BYTES + USUAL_LINKS * LINK_BYTES)
    wide = is_wide(context)
    found = (
        transposed_concepts(context, room, progress) if wide else concepts_within(context, 0, room, progress)
    )
    links = Linking(found, room, progress)
    delta, lstab = sweep(links, bits.count(found.intents) if wide else found.support, wide, progress)
    edges = links.edges
    del links
    if wide:
        found, delta, lstab = (
            from_transposed(context, found, progress),
            delta[::-1].copy(),
            lstab[::-1].copy(),
        )
        edges = len(found) - 1 - edges[:, ::-1]
    return Lattice(context, found.intents, found.support, delta, lstab, lstab, edges)
