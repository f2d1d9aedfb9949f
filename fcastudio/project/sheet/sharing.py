"""Immutable containers whose versions share all that an edit did not touch."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from typing import Generic, TypeVar

import numpy as np

from fcastudio.engine.bits import Integers

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

BUCKETS = 127
CHUNK = 2048


class SharedMap(Generic[Key, Value]):
    """A dictionary in buckets. An update copies only the buckets that it writes to."""

    def __init__(self, buckets: tuple[dict[Key, Value], ...] = ({},) * BUCKETS) -> None:
        self._buckets = buckets

    def __bool__(self) -> bool:
        return any(self._buckets)

    def get(self, key: Key) -> Value | None:
        return self._buckets[hash(key) % BUCKETS].get(key)

    def items(self) -> Iterator[tuple[Key, Value]]:
        for bucket in self._buckets:
            yield from bucket.items()

    def updated(self, changes: Iterable[tuple[Key, Value | None]]) -> "SharedMap[Key, Value]":
        """None removes a key."""
        buckets = list(self._buckets)
        for key, value in changes:
            index = hash(key) % BUCKETS
            if buckets[index] is self._buckets[index]:
                buckets[index] = dict(buckets[index])
            if value is None:
                buckets[index].pop(key, None)
            else:
                buckets[index][key] = value
        return SharedMap(tuple(buckets))


class SharedList:
    """Integers in chunks. An edit copies only the chunks that it writes to."""

    def __init__(self, chunks: Iterable[Integers]) -> None:
        pieces: list[Integers] = []
        for chunk in chunks:
            if len(chunk) > 2 * CHUNK:
                pieces += [chunk[start : start + CHUNK] for start in range(0, len(chunk), CHUNK)]
            elif len(chunk):
                pieces.append(chunk)
        self._chunks = tuple(pieces) or (np.zeros(0, np.int64),)
        self._starts = np.cumsum([0, *map(len, self._chunks)])

    def __len__(self) -> int:
        return int(self._starts[-1])

    @cached_property
    def negative_count(self) -> int:
        return int(np.count_nonzero(self.array() < 0))

    def array(self) -> Integers:
        return np.concatenate(self._chunks)

    def take(self, positions: Integers) -> Integers:
        if not len(positions):
            return np.zeros(0, np.int64)
        first, last = self._chunk_of(np.array([positions.min(), positions.max()]))
        return np.concatenate(self._chunks[first : last + 1])[positions - self._starts[first]]

    def inserted(self, position: int, values: Integers) -> "SharedList":
        return self._rewritten(
            np.array([position]), lambda chunk, offsets: np.insert(chunk, offsets[0], values)
        )

    def without(self, positions: Integers) -> "SharedList":
        return self._rewritten(positions, np.delete)

    def mapped(self, positions: Integers, change: Callable[[Integers], Integers]) -> "SharedList":
        def rewrite(chunk: Integers, offsets: Integers) -> Integers:
            chunk = chunk.copy()
            chunk[offsets] = change(chunk[offsets])
            return chunk

        return self._rewritten(positions, rewrite)

    def _chunk_of(self, positions: Integers) -> Integers:
        return np.searchsorted(self._starts[:-1], positions, side="right") - 1

    def _rewritten(
        self, positions: Integers, rewrite: Callable[[Integers, Integers], Integers]
    ) -> "SharedList":
        positions = np.sort(positions)
        bounds = np.append(np.searchsorted(positions, self._starts[:-1]), len(positions))
        chunks = list(self._chunks)
        for index in np.flatnonzero(np.diff(bounds)).tolist():
            offsets = positions[bounds[index] : bounds[index + 1]] - self._starts[index]
            chunks[index] = rewrite(chunks[index], offsets)
        return SharedList(chunks)
