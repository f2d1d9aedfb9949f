"""What lies under the hand edits, and how its lines are recognised in a newer version."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Sequence
from typing import Protocol

import numpy as np

from fcastudio.engine.bits import Integers
from fcastudio.engine.context import Context

NEW = -1


class Scaled(Protocol):
    @property
    def table(self) -> object: ...
    @property
    def context(self) -> Context: ...
    @property
    def attribute_keys(self) -> Sequence[Hashable]: ...


Source = Context | Scaled


def context_of(source: Source) -> Context:
    return source if isinstance(source, Context) else source.context


def match_attributes(old: Source, new: Source) -> Integers:
    """For each new attribute the index of the old one, or NEW."""
    if isinstance(old, Context) or isinstance(new, Context):
        return _match(context_of(old).attributes, context_of(new).attributes)
    return _match(old.attribute_keys, new.attribute_keys)


def match_objects(old: Source, new: Source) -> Integers:
    """For each new object the index of the old one, or NEW."""
    if not isinstance(old, Context) and not isinstance(new, Context) and old.table is new.table:
        return np.arange(len(new.context.objects))
    return _match(context_of(old).objects, context_of(new).objects)


def _match(old: Iterable[Hashable], new: Iterable[Hashable]) -> Integers:
    """Keys that repeat are paired in their order."""
    waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
    for index, key in enumerate(old):
        waiting[key].append(index)
    return np.array([queue.popleft() if (queue := waiting.get(key)) else NEW for key in new], np.int64)
