"""Attribute weights, as callers give them."""

from collections.abc import Mapping, Sequence

import numpy as np

from fcastudio.engine.bits import Floats
from fcastudio.engine.errors import InputError
from fcastudio.engine.names import abridge, counted

Weights = Sequence[float] | Floats | Mapping[str, float] | None

ALL_ZERO = "All weights are zero, so objects cannot be compared. Give at least one attribute a weight."


def checked_weights(attributes: Sequence[str], weights: Weights) -> Floats:
    """One number from 0 to 1 for each attribute. Those that a mapping leaves out weigh 1."""
    if weights is None:
        return np.ones(len(attributes))
    if hasattr(weights, "keys"):
        weights = _in_order(attributes, dict(weights))  # type: ignore[arg-type]
    try:
        values = np.array(weights, np.float64)
    except (TypeError, ValueError):
        raise InputError("Weights must be numbers from 0 to 1.") from None
    if values.shape != (len(attributes),):
        raise InputError(
            f"The context has {counted(len(attributes), 'attribute')}, "
            f"but {counted(values.size, 'weight')} for them."
        )
    for index in np.flatnonzero(~((values >= 0) & (values <= 1))).tolist():
        raise InputError(f"The weight of “{attributes[index]}” is {values[index]:g}. It must be from 0 to 1.")
    if len(values) and not values.any():
        raise InputError(ALL_ZERO)
    return values


def _in_order(attributes: Sequence[str], by_name: Mapping[str, float]) -> list[float]:
    known = set(attributes)
    unknown = [f"“{name}”" for name in by_name if name not in known]
    if unknown:
        raise InputError(f"The context has no attribute named {abridge(unknown, len(unknown), 3)}.")
    return [by_name.get(name, 1.0) for name in attributes]
