"""A stack of families of sets, each family without supersets and sorted by size."""

from typing import Any, NamedTuple

import numpy as np

from fcastudio.engine.bits import Bits, Floats, Integers
from fcastudio.engine.enumeration import words
from fcastudio.engine.intrinsics import tail
from fcastudio.engine.kernel import step

# A family's sets are the entries first to end − 1.
Family = Any
FAMILY = np.dtype(
    [
        ("first", np.int64),
        ("end", np.int64),
        ("next", np.int64),  # the entry whose term comes next
        ("free", np.int64),  # the first unused of `words`
        ("weight", np.float64),  # the signed factor of its terms in the whole sum
    ]
)

SPARE_WORDS = 1 << 18
MAX_DEPTH = 256


class Stack(NamedTuple):
    families: Any
    sizes: Integers  # by entry
    places: Integers  # by entry: where the set begins in `words`
    words: Bits  # the first set is for scratch
    capacity: int  # of words, and so of entries
    powers: Floats  # the chance that a random subset misses a set of each size
    last_power: int  # any later one is negligible


def new_stack(columns: int, width: int, powers: Floats) -> Stack:
    """With room for any concept's gaps. Where the rest runs out, terms are bounded instead of expanded."""
    capacity = (columns + 3) * width + min(SPARE_WORDS, (columns + 1) ** 2 * width)
    sizes, places = np.empty((2, capacity), np.int64)
    families, members = np.empty(MAX_DEPTH, FAMILY), np.empty(capacity, np.uint64)
    return Stack(families, sizes, places, members, capacity, powers, len(powers) - 1)


@step
def power(stack: Stack, exponent: int) -> float:
    return stack.powers[min(exponent, stack.last_power)]


@step
def set_at(stack: Stack, entry: int) -> Bits:
    return tail(stack.words, stack.places[entry])


@step
def reduce_family(stack: Stack, family: Family, width: int) -> int:
    """Sort the sets by size and drop the supersets. Returns the comparisons made."""
    first = end = family.first
    comparisons = 0
    for entry in range(first, family.end):
        size, place, members = stack.sizes[entry], stack.places[entry], set_at(stack, entry)
        comparisons += end - first
        position = first
        while position < end and stack.sizes[position] <= size:
            if words.is_subset(set_at(stack, position), members, width):
                position = -1
                break
            position += 1
        if position < 0:
            continue
        # Insert it, and move the larger sets that do not contain it up by one.
        for larger in range(position, end):
            next_size, next_place = stack.sizes[larger], stack.places[larger]
            if not words.is_subset(members, tail(stack.words, next_place), width):
                stack.sizes[position], stack.places[position] = size, place
                size, place, position = next_size, next_place, position + 1
        stack.sizes[position], stack.places[position] = size, place
        end = position + 1
    family.end = end
    return comparisons


@step
def drop_isolated(stack: Stack, family: Family, width: int) -> float:
    """Drop the sets that meet no other, and return the chance that a random subset meets them all."""
    twice = stack.words
    for index in range(width):
        seen = again = np.uint64(0)
        for entry in range(family.first, family.end):
            word = set_at(stack, entry)[index]
            seen, again = seen | word, again | seen & word
        twice[index] = again
    chance, end = 1.0, family.first
    for entry in range(family.first, family.end):
        if words.common(set_at(stack, entry), twice, width):
            stack.sizes[end], stack.places[end] = stack.sizes[entry], stack.places[entry]
            end += 1
        else:
            chance *= 1.0 - power(stack, stack.sizes[entry])
    family.end = end
    return chance
