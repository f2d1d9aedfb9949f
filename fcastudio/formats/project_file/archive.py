"""The container of a project file: a zip of JSON and plain little-endian arrays."""

import json
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar
from zipfile import ZipFile

import msgspec
import numpy as np
from numpy.typing import NDArray

from fcastudio.engine.errors import TooLargeError
from fcastudio.engine.progress import Progress

Value = TypeVar("Value")

MAX_BYTES = 4 << 30  # unpacked, all parts together
MAX_JSON_BYTES = 64 << 20  # one document, or one line of texts
BYTES_AT_ONCE = 1 << 19
TEXTS_AT_ONCE = 20_000


class DamagedError(ValueError):
    """The parts of a file do not fit together."""


def require(condition: object, fault: str) -> None:
    if not condition:
        raise DamagedError(fault)


def check_size(size: int, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise TooLargeError(f"It takes {size >> 20:,} MB unpacked, and the limit is {limit >> 20:,} MB.")


def plain(value: object) -> Any:
    """A Struct as dictionaries and lists."""
    return msgspec.to_builtins(value, str_keys=True, enc_hook=lambda array: array.tolist())


def typed(value: object, kind: type[Value]) -> Value:
    return msgspec.convert(value, kind, str_keys=True)


class Writer:
    def __init__(self, archive: ZipFile, progress: Progress) -> None:
        self._archive, self._progress = archive, progress
        self._size = 0

    def document(self, name: str, value: object) -> None:
        self._write(name, [_json(plain(value))])

    def texts(self, name: str, texts: Sequence[str]) -> None:
        """One JSON array to a line, so that neither side holds the GIL for long."""
        self._write(name, _lines(texts))

    def array(self, name: str, array: NDArray[Any], dtype: str) -> None:
        octets = np.ascontiguousarray(array, dtype).reshape(-1).view(np.uint8)
        starts = range(0, len(octets), BYTES_AT_ONCE)
        self._write(name, (octets[start : start + BYTES_AT_ONCE].tobytes() for start in starts))

    def _write(self, name: str, pieces: Iterable[bytes]) -> None:
        with self._archive.open(name, "w", force_zip64=True) as part:
            for piece in pieces:
                self._progress("Saving", None)
                self._size += len(piece)
                check_size(self._size)  # never write what could not be opened again
                part.write(piece)


class Reader:
    def __init__(self, archive: ZipFile, progress: Progress) -> None:
        self._archive, self._progress = archive, progress
        # zipfile unpacks no more than a part declares, so this bounds the memory too.
        self._size, self._done = sum(part.file_size for part in archive.infolist()), 0
        check_size(self._size)

    def document(self, name: str) -> Any:
        check_size(self._size_of(name), MAX_JSON_BYTES)
        return json.loads(b"".join(self._pieces(name)))

    def texts(self, name: str, count: int) -> tuple[str, ...]:
        texts: list[str] = []
        self._size_of(name)
        with self._archive.open(name) as part:
            while len(texts) <= count and (line := part.readline(MAX_JSON_BYTES)):
                self._advance(len(line))
                texts += typed(json.loads(line), list[str])
        require(len(texts) == count, f"{name} has the wrong length")
        return tuple(texts)

    def array(self, name: str, dtype: str, *shape: int) -> NDArray[Any]:
        size = math.prod(shape) * np.dtype(dtype).itemsize
        require(self._size_of(name) == size, f"{name} has the wrong length")
        octets, filled = np.empty(size, np.uint8), 0
        for piece in self._pieces(name):
            octets[filled : filled + len(piece)] = np.frombuffer(piece, np.uint8)
            filled += len(piece)
        require(filled == size, f"{name} is cut short")
        return octets.view(dtype).reshape(shape).astype(np.dtype(dtype).newbyteorder("="), copy=False)

    def _size_of(self, name: str) -> int:
        try:
            return self._archive.getinfo(name).file_size
        except KeyError:
            raise DamagedError(f"{name} is missing") from None

    def _pieces(self, name: str) -> Iterator[bytes]:
        with self._archive.open(name) as part:
            while piece := part.read(BYTES_AT_ONCE):
                self._advance(len(piece))
                yield piece

    def _advance(self, size: int) -> None:
        self._done += size
        self._progress("Opening", min(1.0, self._done / self._size))


def _lines(texts: Sequence[str]) -> Iterator[bytes]:
    if len(texts) <= 1 or (len(texts) <= TEXTS_AT_ONCE and sum(map(len, texts)) <= BYTES_AT_ONCE):
        yield _json(list(texts))
        return
    size = min(TEXTS_AT_ONCE, len(texts) // 2)
    for start in range(0, len(texts), size):
        yield from _lines(texts[start : start + size])


def _json(value: object) -> bytes:
    # Not msgspec's encoder: it refuses the lone surrogates of a file name, and turns infinity into null.
    encoded = json.dumps(value).encode() + b"\n"
    check_size(len(encoded), MAX_JSON_BYTES)
    return encoded
