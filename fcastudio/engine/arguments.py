"""Checks of the numbers that callers pass."""

import math
from numbers import Integral, Real

from fcastudio.engine.errors import InputError


def whole_number(value: object, name: str) -> int:
    """An argument that counts something. 1e6 will do."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, Integral) or int(value) < 0:
        raise InputError(f"{name} must be a whole number, 0 or more, not {value!r}.")
    return int(value)


def real_number(value: object, name: str) -> float:
    """An argument that measures something."""
    if not isinstance(value, Real) or math.isnan(value) or value < 0:
        raise InputError(f"{name} must be a number, 0 or more, not {value!r}.")
    return float(value)
