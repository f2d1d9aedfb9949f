"""The members of a packed set, inside a kernel."""

import numpy as np

from fcastudio.engine.bits import Bits, Integers
from fcastudio.engine.intrinsics import lowest_bit
from fcastudio.engine.kernel import step


@step
def list_members(packed: Bits, members: Integers) -> int:
    """Write the members in ascending order, and return how many there are."""
    size = 0
    for word in range(len(packed)):
        rest = packed[word]
        while rest:
            members[size] = 64 * word + lowest_bit(rest)
            size += 1
            rest &= rest - np.uint64(1)
    return size
