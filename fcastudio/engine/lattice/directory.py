"""Finds a concept's number from its intent: a hash table that compares whole intents."""

from typing import NamedTuple

import numpy as np

from fcastudio.engine.bits import Bits
from fcastudio.engine.enumeration.trail import Numbers
from fcastudio.engine.intrinsics import as_int, as_pointers, tail
from fcastudio.engine.kernel import bare_kernel, step
from fcastudio.engine.progress import Progress

EMPTY = -1
BLOCK_WORDS = 1 << 19


class Directory(NamedTuple):
    intents: Bits  # flat
    width: int
    places: Numbers  # a concept's number, at its hash or soon after
    mask: int


def directory_of(intents: Bits, stage: str, progress: Progress) -> Directory:
    count, width = intents.shape
    size = 1 << (2 * count).bit_length()
    directory = Directory(intents.ravel(), width, np.full(size, EMPTY, np.int32), size - 1)
    block = BLOCK_WORDS // width + 1
    for start in range(0, count, block):
        progress(stage, 0.0)
        _enter(directory, start, min(start + block, count))
    return directory


@step
def place_of(directory: Directory, intent: Bits) -> int:
    """Where this intent's number is, or would go."""
    mixed = np.uint64(0)
    for index in range(directory.width):
        mixed = (mixed ^ intent[index]) * np.uint64(0x9E3779B97F4A7C15)
        mixed = (mixed ^ mixed >> np.uint64(32)) * np.uint64(0xD6E8FEB86659FD93)
        mixed ^= mixed >> np.uint64(32)
    place = as_int(mixed) & directory.mask
    while directory.places[place] != EMPTY:
        other, index = tail(directory.intents, directory.places[place] * directory.width), 0
        while index < directory.width and other[index] == intent[index]:
            index += 1
        if index == directory.width:
            break
        place = (place + 1) & directory.mask
    return place


@bare_kernel
def _enter(arrays: Directory, start: int, stop: int) -> None:
    directory = as_pointers(arrays)
    for concept in range(start, stop):
        directory.places[place_of(directory, tail(directory.intents, concept * directory.width))] = concept
