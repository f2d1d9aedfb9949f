"""The icon in each system's format, all from the one SVG."""

import struct
from pathlib import Path

from product import ROOT
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

ICO_SIZES = (16, 24, 32, 48, 64, 256)
ICNS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def write_all(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for size in (48, 128, 256):
        (folder / f"{size}.png").write_bytes(png(size))
    (folder / "fcastudio.ico").write_bytes(ico())
    (folder / "fcastudio.icns").write_bytes(icns())


def png(size: int) -> bytes:
    image, buffer = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied), QBuffer()
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ROOT / "resources/icons/fcastudio.svg")).render(painter)
    image.save(buffer, "PNG")
    return bytes(buffer.data().data())


def ico() -> bytes:
    """Qt's own writers for .ico and .icns keep only one size."""
    pictures = [png(size) for size in ICO_SIZES]
    directory, offset = struct.pack("<3H", 0, 1, len(pictures)), 6 + 16 * len(pictures)
    for size, picture in zip(ICO_SIZES, pictures, strict=True):
        directory += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return directory + b"".join(pictures)


def icns() -> bytes:
    return _chunk(b"icns", b"".join(_chunk(kind, png(size)) for kind, size in ICNS_SIZES.items()))


def _chunk(kind: bytes, data: bytes) -> bytes:
    return kind + struct.pack(">I", 8 + len(data)) + data
