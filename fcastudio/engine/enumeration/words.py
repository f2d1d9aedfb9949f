"""Steps on sets that are `width` words long."""

import numpy as np

from fcastudio.engine.bits import Bits
from fcastudio.engine.intrinsics import popcount
from fcastudio.engine.kernel import step


@step
def has(members: Bits, member: int) -> bool:
    return bool(members[member >> 6] >> np.uint64(member & 63) & np.uint64(1))


@step
def add(members: Bits, member: int) -> None:
    members[member >> 6] |= np.uint64(1) << np.uint64(member & 63)


@step
def copy(target: Bits, source: Bits, width: int) -> None:
    # Most sets are one word long, and then skip the loop with its vector set-up.
    target[0] = source[0]
    for index in range(1, width):
        target[index] = source[index]


@step
def clear(target: Bits, width: int) -> None:
    for index in range(width):
        target[index] = 0


@step
def fill(target: Bits, size: int) -> None:
    """Make it the set of the first `size` members, at least one."""
    last = (size - 1) >> 6
    for index in range(last):
        target[index] = ~np.uint64(0)
    target[last] = ~np.uint64(0) >> np.uint64(-size & 63)


@step
def is_subset(part: Bits, whole: Bits, width: int) -> bool:
    index = 0
    while index < width and not part[index] & ~whole[index]:
        index += 1
    return index == width


@step
def common(first: Bits, second: Bits, width: int) -> int:
    """The size of the intersection."""
    size = 0
    for index in range(width):
        size += popcount(first[index] & second[index])
    return size
