"""Build the lattice: list the concepts, link them, and sweep the links for stability."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from fcastudio.engine import bits
from fcastudio.engine.concepts import Concepts, ScoredConcepts
from fcastudio.engine.context import Context
from fcastudio.engine.enumeration.listing import concepts_within
from fcastudio.engine.enumeration.refusal import Room
from fcastudio.engine.enumeration.runs import joined
from fcastudio.engine.enumeration.trail import Numbers, Top, Trail
from fcastudio.engine.enumeration.visits import Visitor, visit_all
from fcastudio.engine.lattice.directory import directory_of
from fcastudio.engine.lattice.links import Links, find_links
from fcastudio.engine.lattice.sweep import sweep
from fcastudio.engine.progress import Progress, silent

STAGE = "Linking concepts"

# A concept's bytes apart from its intent and its links, and the links that we expect it to have.
CONCEPT_BYTES, LINK_BYTES, USUAL_LINKS = 80, 20, 8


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
    found = concepts_within(context, 0, room, progress)
    linking = _Linking(found, room, progress)
    edges = joined([linking.edges.pop(start) for start in sorted(linking.edges)], STAGE, progress)
    targets = joined([linking.targets.pop(start) for start in sorted(linking.targets)], STAGE, progress)
    ranked = linking.top.ranked[::-1].copy()
    lstab = sweep(linking.linked, ranked, linking.counts, targets, found.support, linking.gaps, progress)
    delta = linking.gaps.astype(np.float64)
    bottom = found.support.argmin()
    delta[bottom] = lstab[bottom] = np.inf
    return Lattice(context, found.intents, found.support, delta, lstab, lstab, edges)


class _Linking:
    """The links of all concepts. Targets and edges come in pieces, keyed by their first concept."""

    def __init__(self, found: Concepts, room: Room, progress: Progress) -> None:
        count = len(found)
        self.top, self.room, self.link_count = Top(found.context), room, 0
        self.bottom = count - 1 if found.support[-1] == 0 else -1
        self.directory = directory_of(found.intents, STAGE, progress)
        self.linked = np.zeros((len(found.context.attributes), bits.word_count(count)), np.uint64)
        self.counts, self.gaps = np.zeros(count, np.int32), np.zeros(count, np.int32)
        self.targets: dict[int, Numbers] = {-1: np.empty(0, np.int32)}
        self.edges: dict[int, Numbers] = {-1: np.empty((0, 2), np.int32)}
        visit_all(self.top, count - (self.bottom >= 0), self._new_visitor, 64, STAGE, progress)

    def _new_visitor(self) -> Visitor:
        count = len(self.counts)
        capacity = len(self.linked) + 1 + min(16 * count, 1 << 16)
        targets, edges = np.empty(capacity, np.int32), np.empty((capacity, 2), np.int32)
        shared = (self.linked.ravel(), self.linked.shape[1], self.counts, self.gaps, self.bottom)
        links = Links(*shared, targets, edges.ravel(), capacity, np.zeros(2, np.int64))

        def visitor(trail: Trail, start: int, stop: int, allowance: int) -> int:
            reached = find_links(trail, self.directory, links, start, stop, allowance)
            self.targets[start], self.edges[start] = (
                targets[: links.used[0]].copy(),
                edges[: links.used[1]].copy(),
            )
            self.link_count += int(links.used[0])
            self.room.check(count, LINK_BYTES * (self.link_count - USUAL_LINKS * count))
            return reached

        return visitor
