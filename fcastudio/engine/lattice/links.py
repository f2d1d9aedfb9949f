"""The links from each concept to those below it that the sweep needs. The covering pairs are among them.

A column links its concept to the concept of that column, unless a later column has all its objects.
"""

from typing import NamedTuple

from fcastudio.engine.bits import Bits, Integers
from fcastudio.engine.enumeration import words
from fcastudio.engine.enumeration.descent import columns_cost, is_loose, is_part, lies_within, squeeze, visit
from fcastudio.engine.enumeration.trail import Frame, Numbers, Trail, intent_at
from fcastudio.engine.intrinsics import as_int, as_pointers, tail
from fcastudio.engine.kernel import bare_kernel, step
from fcastudio.engine.lattice.directory import Directory, place_of


class Links(NamedTuple):
    # For all concepts, shared by the threads:
    linked: Bits  # flat: for each attribute, the concepts that it links. Blocks begin at whole words.
    linked_width: int
    counts: Numbers  # of each concept's links
    gaps: Numbers  # Δ, or the support where no concept with objects lies below
    bottom: int  # its number if it has no objects, else −1
    # For one thread and one slice:
    targets: Numbers
    edges: Numbers  # flat
    capacity: int
    used: Integers  # of targets, and of edges


@bare_kernel
def find_links(arrays: Trail, names: Directory, buffers: Links, start: int, stop: int, allowance: int) -> int:
    trail, directory, links = as_pointers(arrays), as_pointers(names), as_pointers(buffers)
    depth = steps = links.used[0] = links.used[1] = 0
    concept = start
    while concept < stop and steps < allowance:
        depth = visit(trail, depth, tail(directory.intents, concept * directory.width))
        if depth < 0:
            break
        frame = trail.frames[depth]
        if max(links.used[0], links.used[1]) + frame.end - frame.first >= links.capacity:
            break
        if is_loose(frame):
            squeeze(trail, frame)
        _link(trail, depth, directory, links, concept)
        steps += 100 + columns_cost(frame) * (4 + links.counts[concept])
        concept += 1
    return concept


@step
def _link(trail: Trail, depth: int, directory: Directory, links: Links, concept: int) -> None:
    """The linking columns so far are copied behind the frame, since only they need comparing."""
    frame, below = trail.frames[depth], intent_at(trail, depth + 1)
    kept, largest = frame.end, 0
    for slot in range(frame.end - 1, frame.first - 1, -1):
        if lies_within(trail, frame, slot, frame.end, kept):
            continue
        trail.cells[kept], trail.sizes[kept] = trail.cells[slot], trail.sizes[slot]
        kept, largest = kept + 1, max(largest, as_int(trail.sizes[slot]))
        words.copy(below, intent_at(trail, depth), trail.intent_width)
        covers = _close(trail, frame, slot, below)
        target = directory.places[place_of(directory, below)]
        words.add(tail(links.linked, trail.attributes[slot] * links.linked_width), concept)
        links.targets[links.used[0]] = target
        links.used[0] += 1
        if covers:
            _add_edge(links, concept, as_int(target))
    links.counts[concept], links.gaps[concept] = kept - frame.end, frame.support - largest
    if kept == frame.end and links.bottom >= 0:
        _add_edge(links, concept, links.bottom)


@step
def _close(trail: Trail, frame: Frame, slot: int, intent: Bits) -> bool:
    """Add the attributes of a linking column's objects. It is a lower cover if none of them has more."""
    covers, own = True, trail.cells[slot]
    for other in range(frame.first, slot + 1):
        if frame.width == 1:
            holds = trail.cells[other] & own == own
        else:
            holds = trail.sizes[other] >= trail.sizes[slot] and is_part(trail, frame, slot, other)
        if holds:
            words.add(intent, as_int(trail.attributes[other]))
            covers &= trail.sizes[other] == trail.sizes[slot]
    return covers


@step
def _add_edge(links: Links, upper: int, lower: int) -> None:
    edge = tail(links.edges, 2 * links.used[1])
    edge[0], edge[1] = upper, lower
    links.used[1] += 1
