"""Write a context in any supported format."""

import os
from collections.abc import Sequence

from fcastudio.engine.context import Context
from fcastudio.engine.errors import InputError
from fcastudio.engine.progress import Progress, silent
from fcastudio.formats import catalog, cex
from fcastudio.formats.atomic import atomic_write
from fcastudio.project.diagram import Place
from fcastudio.project.project import Project


def write_context(
    context: Context,
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    places: Sequence[Place] = (),
    progress: Progress = silent,
) -> list[str]:
    """In the format that the extension names. Returns notes on what that format could not hold.

    A ConExp file also takes the `places` of a diagram, whose intents hold attribute indices.
    """
    entry = catalog.format_for(path, format)
    assert entry.write is not None
    try:
        with atomic_write(path) as file:
            if entry.key == "cex":
                return cex.write(context, file, progress, places)
            return entry.write(context, file, progress)
    except UnicodeEncodeError:
        raise InputError("A name holds half of a Unicode character, which no file can hold.") from None


def export_context(
    project: Project, path: str | os.PathLike[str], *, format: str | None = None, progress: Progress = silent
) -> list[str]:
    """The context that the project analyses, with its arranged diagram where the format holds one."""
    return write_context(project.sheet.context, path, format=format, progress=progress)
