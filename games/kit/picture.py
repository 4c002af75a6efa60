"""Writes PNG files. A picture is a numpy array of rows of RGB or RGBA pixels, each from 0 to 255."""

import struct
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Picture = NDArray[Any]
COLOR_TYPES = {3: 2, 4: 6}  # PNG's number for each count of channels


def rgba(color: str) -> tuple[int, ...]:
    """From six or eight hexadecimal digits."""
    return tuple(bytes.fromhex(color.ljust(8, "F")))


def from_text(art: str, palette: dict[str, str]) -> Picture:
    """A word for each row, and a letter for each pixel. A letter that is not in the palette is clear."""
    return np.array([[rgba(palette.get(letter, "00000000")) for letter in row] for row in art.split()])


def write_png(path: Path, picture: Picture) -> None:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    height, width, channels = picture.shape
    header = struct.pack(">IIBBBBB", width, height, 8, COLOR_TYPES[channels], 0, 0, 0)
    rows = b"".join(b"\0" + row.tobytes() for row in np.clip(picture, 0, 255).astype(np.uint8))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9))
                     + chunk(b"IEND", b""))
