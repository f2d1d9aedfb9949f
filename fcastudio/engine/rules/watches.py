"""Closure under implications, by watching one attribute of each premise as SAT solvers do.

An implication waits in the list of an attribute that the current set lacks, and is looked at only when that
attribute is added. It then moves to the first attribute that it still misses, which a search in lectic order
will leave alone for longest. Nothing has to be undone when the search backs up.
"""

from typing import NamedTuple

import numpy as np

from fcastudio.engine import words
from fcastudio.engine.bits import Bits, Integers
from fcastudio.engine.growing import extended
from fcastudio.engine.intrinsics import lowest_bit, tail
from fcastudio.engine.kernel import step

# The end of a list, and "no attribute".
NONE = 1 << 40


class Theory(NamedTuple):
    sets: Bits  # flat: the premise and then the conclusion of each implication
    support: Integers
    links: Integers  # first the head of each attribute's list, then the successor of each implication
    queue: Integers
    attributes: int
    width: int
    capacity: int


def new_theory(premises: Bits, conclusions: Bits, attributes: int) -> Theory:
    """The premises must not be empty."""
    count, width = premises.shape
    links = np.full(attributes + count, NONE)
    for index, premise in enumerate(premises):
        members = int.from_bytes(premise.tobytes(), "little")
        watched = (members & -members).bit_length() - 1
        links[attributes + index], links[watched] = links[watched], index
    sets, support = np.hstack([premises, conclusions]).ravel(), np.zeros(count, np.int64)
    return Theory(sets, support, links, np.empty(attributes, np.int64), attributes, width, count)


def with_more_room(theory: Theory) -> Theory:
    capacity = 2 * theory.capacity + 4096 // theory.width + 1
    return theory._replace(
        sets=extended(theory.sets, 2 * theory.width * capacity),
        support=extended(theory.support, capacity),
        links=extended(theory.links, theory.attributes + capacity),
        capacity=capacity,
    )


@step
def premise_of(theory: Theory, implication: int) -> Bits:
    return tail(theory.sets, 2 * theory.width * implication)


@step
def conclusion_of(theory: Theory, implication: int) -> Bits:
    return tail(theory.sets, 2 * theory.width * implication + theory.width)


@step
def watch(theory: Theory, implication: int, attribute: int) -> None:
    theory.links[theory.attributes + implication] = theory.links[attribute]
    theory.links[attribute] = implication


@step
def close(theory: Theory, members: Bits, added: int) -> tuple[int, int]:
    """Add an attribute to a closed set, and all that follows. Give up if an earlier attribute follows.

    Returns that attribute or NONE, and the number of implications looked at.
    """
    words.add(members, added)
    theory.queue[0], queued, visits = added, 1, 0
    while queued:
        queued -= 1
        link = theory.queue[queued]
        implication = theory.links[link]
        while implication != NONE:
            visits += 1
            following = theory.links[theory.attributes + implication]
            missing = _first_outside(premise_of(theory, implication), members, theory.width)
            if missing != NONE:
                theory.links[link] = following
                watch(theory, implication, missing)
            else:
                conclusion = conclusion_of(theory, implication)
                gained = _first_outside(conclusion, members, theory.width)
                if gained < added:
                    return gained, visits
                if gained != NONE:
                    queued = _absorb(theory, conclusion, members, queued)
                link = theory.attributes + implication
            implication = following
    return NONE, visits


@step
def _first_outside(part: Bits, whole: Bits, width: int) -> int:
    for index in range(width):
        outside = part[index] & ~whole[index]
        if outside:
            return 64 * index + lowest_bit(outside)
    return NONE


@step
def _absorb(theory: Theory, conclusion: Bits, members: Bits, queued: int) -> int:
    for index in range(theory.width):
        gained = conclusion[index] & ~members[index]
        members[index] |= gained
        while gained:
            theory.queue[queued] = 64 * index + lowest_bit(gained)
            queued, gained = queued + 1, gained & (gained - np.uint64(1))
    return queued
