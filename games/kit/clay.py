"""Turns little models of balls, limbs and boxes into pixel art: a few shades of each paint, and an outline.

A model is a list of pieces, and a piece is a cloud of points. Z is up, and a figure faces -Y.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .picture import Picture, rgba

Point = Sequence[float]
SPACING = 0.0065  # metres between points: less than half of the smallest pixel
CREASE = 0.13  # metres by which a pixel must lie behind its neighbour to be in its shadow
LIGHT = np.array([-0.45, -0.55, 0.7])
OUTLINE = rgba("120C1C")

PAINTS = {  # from shadow to highlight
    "steel": "1A1C2C 2E3550 4C5B78 7F95AB CFE2E6",
    "iron": "120F1C 221D30 383248 585068 8C8298",
    "suit": "4A1C20 8F3A1E D0691F F29C33 FFD873",
    "flesh": "2E0F2A 611840 9E2B4B D4525C F59A86",
    "blood": "2A0612 520A18 80101E B01C24 E04838",
    "wood": "24121A 47221F 733A26 A35E32 D18F4E",
    "bone": "4A4258 8A8090 C4BCB4 EEE8D5 FFFFFF",
    "moss": "10241F 1C4430 35703C 62A044 B0D860",
    "gold": "6B3410 B86E14 F0B020 FFE060 FFFCD0",
    "venom": "38D048 68F050 A0FF60 D0FF90 F4FFD8",
    "ember": "E03810 FF6A18 FFA028 FFD850 FFF8C0",
}
SHADES = np.array([[rgba(color) for color in ramp.split()] for ramp in PAINTS.values()])


class Piece(NamedTuple):
    points: Any
    normals: Any
    paint: str


def steps(length: float) -> Any:
    return np.linspace(0, 1, int(length / SPACING) + 2)


def ball(at: Point, radius: float, paint: str, squash: Point = (1, 1, 1)) -> Piece:
    """Its points lie on a Fibonacci spiral."""
    heights = np.linspace(-1, 1, int(13 * (radius * max(squash) / SPACING) ** 2) + 8)
    angles, rims = 2.399963 * np.arange(len(heights)), np.sqrt(1 - heights ** 2)
    normals = np.stack([rims * np.cos(angles), rims * np.sin(angles), heights], axis=1)
    return Piece(normals * radius * squash + at, normals, paint)


def limb(start: Point, end: Point, radius: float, end_radius: float, paint: str, cap: float = 1) -> Piece:
    """A cone with round ends, or with flat ones if `cap` is 0."""
    span = np.subtract(end, start)
    length = float(np.linalg.norm(span))
    axis = span / length
    side = np.cross(axis, (0.8, 0.1, 0.6))
    side /= np.linalg.norm(side)
    along, around = (grid.reshape(-1, 1) for grid in
                     np.meshgrid(steps(length), 2 * np.pi * steps(7 * max(radius, end_radius))))
    outward = np.cos(around) * side + np.sin(around) * np.cross(axis, side)
    points = [start + along * span + outward * (radius + along * (end_radius - radius))]
    normals = [outward]
    for at, size in ((start, radius), (end, end_radius)):
        tip = ball((0, 0, 0), size, paint)
        points.append(at + tip.points - (1 - cap) * np.outer(tip.points @ axis, axis))
        normals.append(tip.normals)
    return Piece(np.concatenate(points), np.concatenate(normals), paint)


def box(at: Point, size: Point, paint: str) -> Piece:
    """Centred on `at`. Its edges catch the light, as if they were bevelled."""
    faces = [np.stack(np.meshgrid(*([-1, 1] if axis == facing else 2 * steps(size[axis]) - 1
                                    for axis in range(3))), axis=-1).reshape(-1, 3) for facing in range(3)]
    corners = np.concatenate(faces)
    normals = corners ** 9
    return Piece(corners * size / 2 + at, normals / np.linalg.norm(normals, axis=1, keepdims=True), paint)


def moved(model: list[Piece], by: Point = (0, 0, 0), pitch: float = 0, yaw: float = 0,
          scale: Point = (1, 1, 1)) -> list[Piece]:
    """Turns about X and then about Z, in degrees; scales; and shifts."""
    (cos_x, cos_z), (sin_x, sin_z) = np.cos(np.radians([pitch, yaw])), np.sin(np.radians([pitch, yaw]))
    turn = (np.array([[cos_z, -sin_z, 0], [sin_z, cos_z, 0], [0, 0, 1]])
            @ np.array([[1, 0, 0], [0, cos_x, -sin_x], [0, sin_x, cos_x]])).T
    return [Piece(points @ turn * scale + by, normals @ turn, paint) for points, normals, paint in model]


def draw(model: list[Piece], width: int, height: int, metres: float, lens: float = 0) -> Picture:
    """Looks along +Y, at `metres` of height from the ground up. With a `lens`, it is in perspective."""
    across, depth, up = np.concatenate([piece.points for piece in model]).T
    lit = np.concatenate([piece.normals @ LIGHT for piece in model])
    paints = np.concatenate([np.full(len(piece.points), list(PAINTS).index(piece.paint)) for piece in model])
    if lens:
        across, up = across * lens / depth, metres + up * lens / depth
    columns = np.floor(width / 2 + across * height / metres).astype(int)
    rows = np.floor(height - 1 - up * height / metres).astype(int)
    seen = np.flatnonzero((columns >= 0) & (columns < width) & (rows >= 0) & (rows < height))
    seen = seen[np.argsort(-depth[seen].astype(np.float32))]

    nearest = np.full((height, width), -1)
    nearest[rows[seen], columns[seen]] = seen
    solid = nearest >= 0
    depths = np.pad(np.where(solid, depth[nearest], 99), 1, constant_values=99)
    beside = np.min([depths[:-2, 1:-1], depths[2:, 1:-1], depths[1:-1, :-2], depths[1:-1, 2:]], axis=0)
    dither = np.indices(solid.shape).sum(axis=0) % 2 * 0.22
    shades = 1.5 + 2.6 * lit[nearest] + dither - 1.5 * (depth[nearest] - beside > CREASE)
    picture = SHADES[paints[nearest], np.clip(shades, 0, 4).astype(int)] * solid[..., None]
    picture[~solid & (beside < 99)] = OUTLINE
    return np.asarray(picture)
