"""When a list of concepts is too long, and what the user is told."""

import math
from functools import cached_property
from numbers import Integral, Real

from fcastudio.engine.errors import InputError, TooLargeError
from fcastudio.engine.names import counted

# A job may plan to use this much of the free memory. Below the second figure we do not ask.
MEMORY_SHARE = 0.7
NEGLIGIBLE_BYTES = 1 << 25


class TooManyConceptsError(TooLargeError):
    """The context has at least `count_so_far` concepts."""

    def __init__(self, count_so_far: int, reason: str) -> None:
        super().__init__(
            f"There are at least {counted(count_so_far, 'concept')}, {reason}. Ask for the most stable "
            "concepts instead, set a minimum support, or reduce the context."
        )
        self.count_so_far, self.reason = count_so_far, reason

    def __reduce__(self) -> tuple[type, tuple[int, str]]:
        return type(self), (self.count_so_far, self.reason)


class Room:
    """How many concepts a job may have: by the caller's limit, and by the memory that each needs."""

    def __init__(self, limit: int | None, bytes_each: int) -> None:
        self.limit = None if limit is None else whole_number(limit, "The limit")
        self.bytes_each = bytes_each

    @cached_property
    def _usable_bytes(self) -> float:
        import psutil

        return MEMORY_SHARE * psutil.virtual_memory().available

    def check(self, count: int, other_bytes: int = 0) -> None:
        if self.limit is not None and count > self.limit:
            raise TooManyConceptsError(count, f"and the limit is {self.limit:,}")
        needed = count * self.bytes_each + other_bytes
        if needed > NEGLIGIBLE_BYTES and needed > self._usable_bytes:
            raise TooManyConceptsError(count, "too many for this computer's free memory")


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
