"""The links from each concept to those below it that the sweep needs. The covering pairs are among them.

A column links its concept to the concept of that column, unless a later column has all its objects.
"""

from typing import Any, NamedTuple

import numpy as np

from fcastudio.engine.bits import Bits
from fcastudio.engine.enumeration import words
from fcastudio.engine.enumeration.descent import columns_cost, holders, is_loose, lies_within, squeeze, visit
from fcastudio.engine.enumeration.trail import Frame, Numbers, Trail, intent_at
from fcastudio.engine.intrinsics import LANES, as_int, as_pointers, lowest_bit, tail
from fcastudio.engine.kernel import bare_kernel, step
from fcastudio.engine.lattice.directory import Directory, look_up

BATCH = 64


class Links(NamedTuple):
    # For all concepts, shared by the threads:
    linked: Bits  # flat: for each attribute, the concepts that it links. Blocks begin at whole words.
    linked_width: int
    counts: Numbers  # of each concept's links
    bottom: int  # its number if it has no objects, else −1
    # For one thread and one slice:
    targets: Numbers  # of the links
    edges: Numbers  # flat
    capacity: int
    waiting: Bits  # flat: the intents of the last few targets, which are looked up in a batch
    used: Any  # one USED


USED = np.dtype([("links", np.int64), ("edges", np.int64), ("waiting", np.int64)])


@bare_kernel
def find_links(arrays: Trail, names: Directory, buffers: Links, start: int, stop: int, allowance: int) -> int:
    trail, directory, links = as_pointers(arrays), as_pointers(names), as_pointers(buffers)
    used, concept = links.used[0], start
    depth = steps = used.links = used.edges = 0
    while concept < stop and steps < allowance:
        depth = visit(trail, depth, tail(directory.intents, concept * directory.width))
        if depth < 0:
            break
        frame = trail.frames[depth]
        if max(used.links, used.edges) + frame.end - frame.first >= links.capacity:
            break
        if is_loose(frame):
            squeeze(trail, frame)
        _link(trail, depth, directory, links, concept)
        steps += 100 + columns_cost(frame) * (4 + (links.counts[concept] >> 1))
        concept += 1
    _find_targets(directory, links)
    # So far an edge has named the link to its lower end.
    for edge in range(used.edges):
        link = links.edges[2 * edge + 1]
        links.edges[2 * edge + 1] = links.bottom if link < 0 else links.targets[link]
    return concept


@step
def _link(trail: Trail, depth: int, directory: Directory, links: Links, concept: int) -> None:
    """The linking columns so far are copied behind the frame, since only they need comparing."""
    frame, used = trail.frames[depth], links.used[0]
    kept = frame.end
    for slot in range(frame.end - 1, frame.first - 1, -1):
        if lies_within(trail, frame, slot, frame.end, kept):
            continue
        trail.cells[kept], trail.sizes[kept] = trail.cells[slot], trail.sizes[slot]
        kept += 1
        words.add(tail(links.linked, trail.attributes[slot] * links.linked_width), concept)
        below = tail(links.waiting, used.waiting * trail.intent_width)
        words.copy(below, intent_at(trail, depth), trail.intent_width)
        if _close(trail, frame, slot, below):
            _add_edge(links, concept, used.links)
        used.links += 1
        used.waiting += 1
        if used.waiting == BATCH:
            _find_targets(directory, links)
    links.counts[concept] = kept - frame.end
    if kept == frame.end and links.bottom >= 0:
        _add_edge(links, concept, -1)


@step
def _find_targets(directory: Directory, links: Links) -> None:
    used = links.used[0]
    look_up(directory, links.waiting, used.waiting, tail(links.targets, used.links - used.waiting))
    used.waiting = 0


@step
def _close(trail: Trail, frame: Frame, slot: int, intent: Bits) -> bool:
    """Add the attributes of a linking column's objects. It is a lower cover if none of them has more."""
    covers = True
    for first in range(frame.first, slot + 1, LANES):
        found = holders(trail, frame, slot, first, slot + 1)
        while found:
            other = first + lowest_bit(found)
            found &= found - np.uint64(1)
            words.add(intent, as_int(trail.attributes[other]))
            covers &= trail.sizes[other] == trail.sizes[slot]
    return covers


@step
def _add_edge(links: Links, upper: int, link: int) -> None:
    used = links.used[0]
    links.edges[2 * used.edges], links.edges[2 * used.edges + 1] = upper, link
    used.edges += 1
