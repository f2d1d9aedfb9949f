"""Write a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from fcastudio.engine.errors import InputError


@contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Yield a new file beside `path`, which takes its place only once it is complete and on the disk."""
    target = Path(path).resolve()
    draft = target.with_name(f".fcastudio-{secrets.token_hex(4)}.tmp")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(f"{target.name} could not be saved: the file is read-only.")
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"{target.name} could not be saved: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
