"""Where a project's data came from, and how it was read."""

from msgspec import Struct


class Origin(Struct, frozen=True):
    path: str | None = None
    encoding: str | None = None
