"""Where a project's data came from, and how it was read."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from fcastudio.engine.errors import InputError

Shape = Literal["crosses", "values", "pairs", "baskets"]


class ReadOptions(Struct, frozen=True, omit_defaults=True):
    """How to read a file. Whatever is None is found from its content."""

    format: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    separator: str | None = None
    decimal: Literal[".", ","] | None = None
    shape: Shape | None = None
    header: int | None = None  # the line or row of the column names, from 1; 0 for none
    name_column: int | str | None = None  # its name, or its number from 1; 0 for none


class Origin(Struct, frozen=True):
    path: str | None = None
    chosen: ReadOptions = ReadOptions()  # by the user
    used: ReadOptions = ReadOptions()  # the same, with what was found; no encoding unless the file is text

    def for_newer_file(self) -> ReadOptions:
        """The user's choices still hold, but for the names, which the scales know."""
        return replace(self.chosen, name_column=None)


def spare_inputs(inputs: Iterable[str | None], target: Path) -> None:
    for name in filter(None, inputs):
        with suppress(OSError):
            if target.samefile(name):
                raise InputError(f"{target.name} holds original data. Choose another name for the result.")
