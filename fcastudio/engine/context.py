"""The formal context, with its derivation operators."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np

from fcastudio.engine import bits
from fcastudio.engine.bits import Bits, Booleans, Integers
from fcastudio.engine.errors import InputError
from fcastudio.engine.names import NumberedNames, counted


class Context:
    """An immutable cross table. `matrix` holds booleans or 0 and 1, a row for each object.

    A DataFrame brings its own names. Names may repeat.
    """

    rows: Bits  # (objects, words)
    objects: Sequence[str]
    attributes: Sequence[str]

    def __init__(
        self, matrix: Any, objects: Iterable[str] | None = None, attributes: Iterable[str] | None = None
    ) -> None:
        if hasattr(matrix, "columns") and hasattr(matrix, "index"):
            objects = matrix.index if objects is None else objects
            attributes = matrix.columns if attributes is None else attributes
        attributes = None if attributes is None else tuple(attributes)
        crosses = _as_crosses(matrix, len(attributes or ()))
        self.rows = _frozen(bits.pack(crosses))
        self.objects = _as_names(objects, crosses.shape[0], "object", "g")
        self.attributes = _as_names(attributes, crosses.shape[1], "attribute", "m")

    @classmethod
    def from_rows(cls, rows: Bits, objects: Sequence[str], attributes: Sequence[str]) -> Self:
        """Take over packed rows and names, without a copy or a check."""
        context = cls.__new__(cls)
        context.rows, context.objects, context.attributes = _frozen(rows), objects, attributes
        return context

    @cached_property
    def columns(self) -> Bits:
        """(attributes, words): the objects of each attribute."""
        return _frozen(bits.transpose(self.rows, len(self.attributes)))

    @property
    def matrix(self) -> Booleans:
        return bits.unpack(self.rows, len(self.attributes))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.objects), len(self.attributes)

    @cached_property
    def cross_count(self) -> int:
        return int(bits.count(self.rows.ravel()))

    @cached_property
    def version(self) -> tuple[tuple[int, int], bytes]:
        """Equal for contexts with the same crosses, whatever their names: a key for caches."""
        return self.shape, hashlib.sha256(self.rows.data).digest()

    def extent_of(self, intent: Bits) -> Bits:
        """B′: the objects that have all these attributes."""
        return _intersection(self.columns[bits.to_indices(intent)], len(self.objects))

    def intent_of(self, extent: Bits) -> Bits:
        """A′: the attributes that all these objects have."""
        if len(self.objects) > len(self.attributes):
            return bits.pack(bits.is_subset(extent, self.columns))
        return _intersection(self.rows[bits.to_indices(extent)], len(self.attributes))

    def closure(self, attributes: Bits) -> Bits:
        """B″: the least intent that holds these attributes."""
        return self.intent_of(self.extent_of(attributes))

    def transposed(self) -> "Context":
        return Context.from_rows(self.columns, self.attributes, self.objects)

    def with_objects(self, indices: Integers) -> "Context":
        """The subcontext of these objects, in this order."""
        names = tuple(self.objects[index] for index in indices.tolist())
        return Context.from_rows(self.rows[indices], names, self.attributes)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Context)
            and np.array_equal(self.rows, other.rows)
            and tuple(self.attributes) == tuple(other.attributes)
            and tuple(self.objects) == tuple(other.objects)
        )

    def __hash__(self) -> int:
        return hash(self.version)

    def __repr__(self) -> str:
        objects, attributes = self.shape
        return f"<Context of {counted(objects, 'object')} and {counted(attributes, 'attribute')}>"


def _intersection(sets: Bits, size: int) -> Bits:
    return np.bitwise_and.reduce(sets, axis=0) if len(sets) else bits.full(size)


def _frozen(array: Bits) -> Bits:
    # Always read-only and contiguous, so that a kernel is compiled for one array type.
    array = np.ascontiguousarray(array)
    array.flags.writeable = False
    return array


def _as_crosses(matrix: Any, width_if_empty: int) -> Booleans:
    try:
        values = np.asarray(matrix)
    except ValueError:
        raise InputError("The rows of the matrix differ in length.") from None
    if values.shape == (0,):
        values = values.reshape(0, width_if_empty)
    if values.ndim != 2:
        raise InputError(f"A context needs rows and columns, but the matrix has the shape {values.shape}.")
    if values.dtype == np.bool_:
        return values
    try:
        crosses = values == 1
        stray = ~crosses & (values != 0)
    except TypeError:
        raise InputError("The matrix has missing values. Use only True and False, or 1 and 0.") from None
    if stray.any():
        row, column = np.argwhere(stray)[0]
        raise InputError(
            f"Row {row + 1}, column {column + 1} of the matrix holds {values.item(row, column)!r}. "
            "Use only True and False, or 1 and 0."
        )
    return crosses


def _as_names(names: Iterable[str] | None, count: int, kind: str, prefix: str) -> Sequence[str]:
    if names is None:
        return NumberedNames(prefix, count)
    texts = tuple(map(str, names))
    if len(texts) != count:
        raise InputError(
            f"The matrix has {counted(count, kind)}, but {counted(len(texts), 'name')} for them."
        )
    return texts
