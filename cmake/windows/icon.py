"""Draws icon.ico, beside this file: a lump of scoria, with lava glowing in its pores."""

import math
import struct
import zlib
from pathlib import Path

Color = tuple[float, float, float]

SIZES = (16, 24, 32, 48, 64, 256)
SAMPLES = 4  # along each side of a pixel
OUTLINE = ((0.34, 0.04), (0.72, 0.08), (0.97, 0.40), (0.90, 0.80), (0.55, 0.97), (0.14, 0.85), (0.03, 0.40))
PORES = ((0.40, 0.42, 0.17), (0.70, 0.60, 0.12), (0.44, 0.75, 0.085), (0.68, 0.29, 0.07), (0.21, 0.63, 0.05))
RIM = 0.045  # the width of the lit edge, which keeps the lump visible on a dark taskbar


def mix(a: Color, b: Color, share: float) -> Color:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share


def color_at(x: float, y: float) -> Color | None:
    depth = min(((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / math.hypot(bx - ax, by - ay)
                for (ax, ay), (bx, by) in zip(OUTLINE, OUTLINE[1:] + OUTLINE[:1]))
    if depth < 0:
        return None
    if depth < RIM:
        return mix((176, 104, 80), (104, 56, 48), (x + y) / 2)
    for pore_x, pore_y, radius in PORES:
        if math.hypot(x - pore_x, y - pore_y) < radius:
            return mix((240, 80, 20), (255, 214, 80), (y - pore_y + radius) / (2 * radius))
    return mix((84, 52, 50), (36, 24, 28), (x + y) / 2)


def pixel(column: int, row: int, size: int) -> bytes:
    steps = [(i + 0.5) / SAMPLES for i in range(SAMPLES)]
    hits = [color for u in steps for v in steps if (color := color_at((column + u) / size, (row + v) / size))]
    means = [round(sum(hit[channel] for hit in hits) / max(len(hits), 1)) for channel in range(3)]
    return bytes(means + [255 * len(hits) // SAMPLES**2])


def png(size: int) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + b"".join(pixel(x, y, size) for x in range(size)) for y in range(size))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", size, size, 8, 6, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b""))


def main() -> None:
    pictures = [png(size) for size in SIZES]
    header, offset = struct.pack("<HHH", 0, 1, len(SIZES)), 6 + 16 * len(SIZES)
    for size, picture in zip(SIZES, pictures):
        header += struct.pack("<BBBBHHII", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    Path(__file__).with_name("icon.ico").write_bytes(header + b"".join(pictures))


if __name__ == "__main__":
    main()
