"""Where a bundle keeps its compiled kernels: in the user's cache, in a folder for each build.

Left to itself, numba would write into the install folder where it can, and would go by the executable's
contents. So the two Windows programs would keep discarding each other's kernels.
"""

import atexit
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Self

import platformdirs
from numba.core.caching import _CacheLocator

BUILD_ID = Path(__file__).with_name("build-id").read_text()
# Another build may still be installed beside this one, so its kernels go only once it has long been idle.
IDLE_SECONDS = 30 * 24 * 3600


@cache
def _folder() -> Path:
    folder = platformdirs.user_cache_path("FCA Studio", appauthor=False) / "kernels" / BUILD_ID
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        os.utime(folder)
    except OSError:
        # A service account may have no home to write to.
        folder = Path(tempfile.mkdtemp(prefix="fcastudio-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    else:
        _remove_idle_builds(folder.parent)
    return folder


def _remove_idle_builds(kernels: Path) -> None:
    for build in kernels.glob("[0-9a-f]" * len(BUILD_ID)):
        with suppress(OSError):
            if time.time() - build.stat().st_mtime > IDLE_SECONDS:
                shutil.rmtree(build)


class BuildLocator(_CacheLocator):
    def __init__(self, function: Callable[..., Any], source: str) -> None:
        self._function, self._py_file = function, source

    @classmethod
    def from_function(cls, function: Callable[..., Any], source: str) -> Self:
        return cls(function, source)

    def get_cache_path(self) -> str:
        return str(_folder() / self._function.__module__)

    def get_source_stamp(self) -> str:
        return BUILD_ID

    def get_disambiguator(self) -> str:
        return str(self._function.__code__.co_firstlineno)
