"""The order in which a search for rules takes the attributes, and the way back from it."""

import numpy as np

from fcastudio.engine import bits
from fcastudio.engine.bits import Bits, Integers
from fcastudio.engine.context import Context


def rarest_first(context: Context) -> Integers:
    """The order of attributes that keeps a search small."""
    return np.argsort(bits.count(context.columns), kind="stable")


def reordered(sets: Bits, order: Integers, context: Context) -> Bits:
    """Sets of the context's attributes, as sets of positions in `order`."""
    return bits.pack(bits.unpack(sets, len(context.attributes))[:, order])


def restored(sets: Bits, order: Integers, context: Context) -> Bits:
    """The reverse of `reordered`."""
    # An attribute that the order leaves out reads a bit past the end, which is zero.
    positions = np.full(len(context.attributes), len(order))
    positions[order] = np.arange(len(order))
    return bits.pack(bits.unpack(sets, len(order) + 1).take(positions, axis=1))
