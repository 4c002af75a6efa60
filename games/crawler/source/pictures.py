"""Draws the two decals and the vignette, from distances."""

from pathlib import Path

import numpy as np
from kit.picture import Picture, rgba, write_png

ASSETS = Path(__file__).parents[1] / "assets"
y, x = np.mgrid[0:128, 0:128] / 63.5 - 1


def paint(name: str, color: str, opacity: Picture) -> None:
    picture = np.ones((*x.shape, 4)) * rgba(color)
    picture[..., 3] *= np.clip(opacity, 0, 1)
    write_png(ASSETS / name, picture)


def bone(start: complex, end: complex) -> Picture:
    """How far each pixel is outside a shaft with two knuckles at each end."""
    point, length = (x + 1j * y - start) / (end - start), abs(end - start)
    shaft = np.abs(point - np.clip(point.real, 0, 1)) * length - 0.045
    knuckles = [np.abs((point - tip) * length - side) - 0.06 for tip in (0, 1) for side in (-0.05j, 0.05j)]
    return np.asarray(np.min([shaft, *knuckles], axis=0))


radius = np.hypot(x, y)
paint("ring.png", "FFFFFF", np.maximum(2 - np.abs(radius - 0.96) * 70, 0.22 * radius ** 3 * (radius < 0.96)))
paint("vignette.png", "05040C", 0.75 * np.clip(radius - 0.65, 0, 1) ** 1.5)
heap = [bone(-0.7 - 0.3j, 0.1 + 0.1j), bone(-0.2 + 0.7j, 0.1 - 0.2j), bone(0.45 - 0.7j, 0.75 - 0.1j)]
paint("bones.png", "B8AE98", 0.5 - 60 * np.min(heap, axis=0))
