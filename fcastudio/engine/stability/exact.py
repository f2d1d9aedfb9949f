"""The stability of single concepts, exactly or within a certified error.

The gaps of a concept are the sets A ∖ m′ for the attributes m outside its intent. Stab is the chance H that
a random subset of A meets every gap. Sorting the failures by the first gap that they miss,

    1 − H(F₁ … Fₙ) = Σᵢ 2^−|Fᵢ| · H(F₁ ∖ Fᵢ … Fᵢ₋₁ ∖ Fᵢ)

The sum is held times 2^Δ. A term is not expanded once Π (1 − 2^−|F|) ≤ H ≤ 1 − 2^−min |F| pins it down
closely enough (the left side is Harris's inequality); half of that range then joins the error.
"""

from typing import NamedTuple

from fcastudio.engine.bits import Bits, Floats, Integers
from fcastudio.engine.enumeration import words
from fcastudio.engine.enumeration.descent import columns_cost, squeeze, visit
from fcastudio.engine.enumeration.trail import Trail, column_at, intent_at
from fcastudio.engine.intrinsics import as_int, as_pointers, popcount, tail
from fcastudio.engine.kernel import bare_kernel, step
from fcastudio.engine.stability.families import (
    MAX_DEPTH,
    Family,
    Stack,
    drop_isolated,
    power,
    reduce_family,
    set_at,
)

# The error that one term may add, until the budget is spent.
FINE_TOLERANCE = 1e-15


class Scores(NamedTuple):
    intents: Bits  # flat
    support: Integers
    gaps: Integers  # Δ; 0 if the intent is not closed
    chances: Floats  # (1 − Stab) · 2^Δ
    errors: Floats  # of the chances
    steps: Integers
    budget: int  # steps for each concept


@bare_kernel
def measure(arrays: Trail, workspace: Stack, results: Scores, start: int, stop: int, allowance: int) -> int:
    trail, stack, scores = as_pointers(arrays), as_pointers(workspace), as_pointers(results)
    depth = steps = 0
    concept = start
    while concept < stop and steps < allowance:
        wanted = tail(scores.intents, concept * trail.intent_width)
        depth = visit(trail, depth, wanted)
        if depth < 0:
            break
        frame, intent = trail.frames[depth], intent_at(trail, depth)
        if words.is_subset(wanted, intent, trail.intent_width):
            scores.support[concept] = frame.support
            if words.is_subset(intent, wanted, trail.intent_width):
                scores.gaps[concept], width = _gather_gaps(trail, depth, stack)
                _add_terms(stack, width, scores, concept)
        steps += 200 + scores.steps[concept] + 8 * columns_cost(trail.frames[max(0, depth - 1)])
        concept += 1
    return concept


@step
def _gather_gaps(trail: Trail, depth: int, stack: Stack) -> tuple[int, int]:
    """Put the gaps that matter on the stack, squeezed to their union. Returns Δ and their width."""
    frame, near = trail.frames[depth], trail.frames[depth + 1]
    largest = 0
    for slot in range(frame.first, frame.end):
        largest = max(largest, as_int(trail.sizes[slot]))
    extent, union = tail(trail.words, frame.extent), tail(trail.words, frame.free)
    words.clear(union, frame.width)
    family, count = stack.families[0], 0
    for slot in range(frame.first, frame.end):
        if largest - trail.sizes[slot] < stack.last_power:
            column = column_at(trail, frame, slot)
            for index in range(frame.width):
                union[index] |= extent[index] & ~column[index]
            trail.cells[frame.end + count], stack.sizes[count] = (
                trail.cells[slot],
                frame.support - trail.sizes[slot],
            )
            count += 1
    near.support, near.width, near.in_context = (
        words.common(union, union, frame.width),
        frame.width,
        frame.in_context,
    )
    near.first, near.end = frame.end, frame.end + count
    near.extent, near.free = frame.free, frame.free + frame.width
    if near.width > 1 and count > 0:
        squeeze(trail, near)
    width = near.width
    for entry in range(count):
        stack.places[entry] = (entry + 1) * width
        gap, column = set_at(stack, entry), column_at(trail, near, near.first + entry)
        for index in range(width):
            gap[index] = union[index] & ~column[index]
    family.first, family.end, family.free = 0, count, (count + 1) * width
    return frame.support - largest, width


@step
def _add_terms(stack: Stack, width: int, scores: Scores, concept: int) -> None:
    """Walk the tree of terms. Past the budget the tolerance keeps growing, which soon ends the walk."""
    family, level, fresh = stack.families[0], 0, True
    # With no column left, only the empty set fails.
    total, error = 0.0 if family.end else 1.0, 0.0
    weight, tolerance, steps, loosen_at = -1.0, FINE_TOLERANCE, 0, scores.budget
    while level >= 0:
        family = stack.families[level]
        if fresh:
            steps += 20 + 3 * reduce_family(stack, family, width)
            if level > 0:
                weight *= drop_isolated(stack, family, width)
                total += weight
            family.weight, family.next, fresh = -weight, family.first, False
        entry = family.next
        if entry == family.end:
            level -= 1
            continue
        family.next += 1
        weight = family.weight * power(
            stack, stack.sizes[entry] - (scores.gaps[concept] if level == 0 else 0)
        )
        count, low, high = entry - family.first, 0.0, 1.0
        fits = level + 1 < MAX_DEPTH and family.free + count * width <= stack.capacity
        if abs(weight) > tolerance:
            low, high = _subtract(stack, family, entry, width, fits)
        steps += 10 + count * (3 + width)
        if fits and abs(weight) * (high - low) > tolerance:
            level, fresh = level + 1, True
            child = stack.families[level]
            child.first, child.end, child.free = family.end, family.end + count, family.free + count * width
        else:
            total += weight * (low + high) / 2
            error += abs(weight) * (high - low) / 2
        if steps > loosen_at:
            tolerance, loosen_at = 4 * tolerance, steps + (scores.budget >> 5)
    scores.chances[concept], scores.errors[concept], scores.steps[concept] = total, error, steps


@step
def _subtract(stack: Stack, family: Family, entry: int, width: int, keep: bool) -> tuple[float, float]:
    """Bounds on H for the earlier sets without this one. To `keep` those sets, they go behind the family."""
    removed, low, high = set_at(stack, entry), 1.0, 1.0
    for offset in range(entry - family.first):
        place = family.free + offset * width if keep else 0
        whole, rest, size = set_at(stack, family.first + offset), tail(stack.words, place), 0
        for index in range(width):
            rest[index] = whole[index] & ~removed[index]
            size += popcount(rest[index])
        if keep:
            stack.sizes[family.end + offset], stack.places[family.end + offset] = size, place
        met = 1.0 - power(stack, size)
        low, high = low * met, min(high, met)
    return low, high
