"""One step down the trail: from a concept to the concept of one of its columns."""

import numpy as np

from fcastudio.engine.bits import Bits
from fcastudio.engine.enumeration import words
from fcastudio.engine.enumeration.sparse import descend_by_rows, rows_cost
from fcastudio.engine.enumeration.trail import Frame, Trail, column_at, has_room, intent_at
from fcastudio.engine.intrinsics import LANES, as_int, extract_bits, popcount, supersets, tail
from fcastudio.engine.kernel import step


@step
def _column_cost(frame: Frame) -> int:
    return 2 + (frame.width >> 3)


@step
def columns_cost(frame: Frame) -> int:
    """The steps that it takes to measure every column of a frame."""
    return (frame.end - frame.first) * _column_cost(frame)


@step
def largest_size(trail: Trail, first: int, end: int) -> int:
    largest = 0
    for slot in range(first, end):
        largest = max(largest, as_int(trail.sizes[slot]))
    return largest


@step
def prefers_rows(trail: Trail, frame: Frame, slot: int) -> bool:
    return frame.objects >= 0 and rows_cost(trail, slot) < (frame.end - frame.first) * (1 + frame.width)


@step
def descend(trail: Trail, depth: int, slot: int, min_gap: int, complete: bool) -> bool:
    """Make the frame below `depth`, unless an earlier column lacks fewer than `min_gap` of its objects.

    Unless it must be `complete`, a child that has no later column gets no columns at all.
    """
    parent, child = trail.frames[depth], trail.frames[depth + 1]
    by_rows = prefers_rows(trail, parent, slot)
    if not (complete or by_rows) and lies_within(trail, parent, slot, parent.first, slot):
        child.steps = 4 + ((slot - parent.first) >> (3 if parent.width == 1 else 0))
        return False
    intent = intent_at(trail, depth + 1)
    words.copy(intent, intent_at(trail, depth), trail.intent_width)
    if by_rows:
        return descend_by_rows(trail, parent, child, slot, intent, min_gap)
    words.add(intent, as_int(trail.attributes[slot]))
    inherit(trail, parent, child, slot)
    # Begin on the side that may spare us the other.
    direction = -1 if complete else 1
    for _ in range(2):
        if not project(trail, parent, child, slot, direction, intent, min_gap):
            return False
        if child.end == child.next and not complete:
            break
        direction = -direction
    return True


@step
def lies_within(trail: Trail, frame: Frame, slot: int, first: int, end: int) -> bool:
    """Whether one of the columns in these slots has all the objects of the column in `slot`."""
    while first < end and not holders(trail, frame, slot, first, end):
        first += LANES
    return first < end


@step
def holders(trail: Trail, frame: Frame, slot: int, first: int, end: int) -> np.uint64:
    """As bits: which of the next LANES columns, before `end`, have all the objects of the one in `slot`."""
    count = min(end - first, LANES)
    if frame.width == 1:
        return supersets(tail(trail.cells, first), trail.cells[slot]) & np.uint64((1 << count) - 1)
    found = 0
    for offset in range(count):
        if trail.sizes[first + offset] >= trail.sizes[slot] and is_part(trail, frame, slot, first + offset):
            found |= 1 << offset
    return np.uint64(found)


@step
def is_part(trail: Trail, frame: Frame, slot: int, other: int) -> bool:
    """Whether the column in `other` has all the objects of the column in `slot`."""
    extent = tail(trail.words, frame.extent)
    part, whole = column_at(trail, frame, slot), column_at(trail, frame, other)
    index = 0
    while index < frame.width and not extent[index] & part[index] & ~whole[index]:
        index += 1
    return index == frame.width


@step
def inherit(trail: Trail, parent: Frame, child: Frame, slot: int) -> None:
    """The child keeps its parent's rows, and marks its own in its extent."""
    width, column = parent.width, column_at(trail, parent, slot)
    extent, wider = tail(trail.words, parent.free), tail(trail.words, parent.extent)
    child.support, child.width = trail.sizes[slot], width
    child.min_size, child.steps = parent.min_size, 20
    child.in_context, child.objects = parent.in_context, parent.objects
    child.extent, child.free = parent.free, parent.free + width
    child.first = child.next = child.end = parent.end + slot - parent.first
    extent[0] = wider[0] & column[0]
    for index in range(1, width):
        extent[index] = wider[index] & column[index]


@step
def project(
    trail: Trail, parent: Frame, child: Frame, slot: int, direction: int, intent: Bits, min_gap: int
) -> bool:
    """Hand down the columns after `slot`, or those before it. A full one joins the intent instead."""
    support, width, extent = child.support, child.width, tail(trail.words, child.extent)
    mask, base = extent[0], trail.context_columns if parent.in_context else trail.words
    if direction > 0:
        target, stop, too_large = child.next, parent.end, support + 1
    else:
        target, stop, too_large = child.next - 1, parent.first - 1, support + 1 - min_gap
    start, min_size = slot, child.min_size
    slot += direction
    while slot != stop:
        cell, attribute = trail.cells[slot], trail.attributes[slot]
        if width == 1:
            cell &= mask
            size = popcount(cell)
        else:
            size = words.common(tail(base, as_int(cell)), extent, width)
        if size >= too_large:
            break
        if size == support:
            words.add(intent, as_int(attribute))
        else:
            trail.cells[target], trail.attributes[target], trail.sizes[target] = cell, attribute, size
            target += direction * (size >= min_size)
        slot += direction
    if direction > 0:
        child.end = target
    else:
        child.first = target + 1
    child.steps += abs(slot - start) * _column_cost(child)
    return slot == stop


@step
def is_loose(frame: Frame) -> bool:
    """Whether squeezing would at least halve the columns."""
    return frame.width > 1 and (frame.support + 63) >> 6 <= frame.width >> 1


@step
def squeeze(trail: Trail, frame: Frame) -> None:
    """Rewrite the columns with the rows of the extent alone."""
    first, count, width = frame.first, frame.end - frame.first, (frame.support + 63) >> 6
    squeezed, cells = tail(trail.words, frame.free), tail(trail.cells, first)
    words.clear(squeezed, count * width)
    # Long columns are read a few at a time, as the processor fetches ahead in only so many places.
    group = 12 if frame.width > 256 else count + 1
    for start in range(0, count, group):
        _extract_rows(trail, frame, first + start, min(group, count - start), tail(squeezed, start * width))
    for column in range(count):
        cells[column] = squeezed[column] if width == 1 else np.uint64(frame.free + column * width)
    words.fill(tail(trail.words, frame.extent), frame.support)
    frame.width, frame.in_context, frame.objects = width, 0, -1
    frame.free += count * width


@step
def _extract_rows(trail: Trail, frame: Frame, first: int, count: int, squeezed: Bits) -> None:
    base, cells = trail.context_columns if frame.in_context else trail.words, tail(trail.cells, first)
    extent, width, filled = tail(trail.words, frame.extent), (frame.support + 63) >> 6, 0
    for index in range(frame.width):
        mask = extent[index]
        if mask:
            source, target, shift = tail(base, index), tail(squeezed, filled >> 6), filled & 63
            spills = shift + popcount(mask) > 64
            for column in range(count):
                piece = extract_bits(source[as_int(cells[column])], mask)
                target[column * width] |= piece << np.uint64(shift)
                if spills:
                    target[column * width + 1] = piece >> np.uint64(64 - shift)
            filled += popcount(mask)


@step
def visit(trail: Trail, depth: int, wanted: Bits) -> int:
    """Move from `depth` to the concept of these attributes, and return its depth; −1 if room runs out.

    Where no object has them all, it stops at a concept that lacks some. The concepts on the way stay on
    the trail, so neighbours in the search's order are one step apart.
    """
    while depth > 0 and not words.is_subset(intent_at(trail, depth), wanted, trail.intent_width):
        depth -= 1
    while True:
        frame = trail.frames[depth]
        if not has_room(trail, frame):
            return -1
        if words.is_subset(wanted, intent_at(trail, depth), trail.intent_width):
            return depth
        slot = frame.first
        while slot < frame.end and not words.has(wanted, as_int(trail.attributes[slot])):
            slot += 1
        if slot == frame.end:
            return depth
        if is_loose(frame) and not prefers_rows(trail, frame, slot):
            squeeze(trail, frame)
        else:
            descend(trail, depth, slot, 0, True)
            depth += 1
