"""Builds rooms on a grid: a plain shell that collides, faced with panels of stones that share meshes."""

import math
import random
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import bpy
from kit.blend import Point, Shape, material, place

CELL = 4  # metres. Cells are centred on multiples of this
COURSE = 2  # metres: the height of a wall's panel. Floors and ceilings are at multiples of this
VARIANTS = 3  # of each kind of panel
STONES = {  # the colours, and how rough the work is
    "ashlar": (("84868E", "70747F", "92908C"), 0.02),
    "rock": (("585C68", "64646C", "4C5262"), 0.13),
}


class Room(NamedTuple):
    """`x` and `y` are the centres of its first and last cells."""
    x: tuple[int, int]
    y: tuple[int, int]
    floor: int
    ceiling: int
    stone: str = "ashlar"
    paved: bool = True


def shared(name: str, build: Callable[[Shape], object], solid: bool = True) -> Any:
    """The mesh of that name, which is built the first time."""
    if name not in bpy.data.meshes:
        shape = Shape()
        build(shape)
        mesh = shape.mesh(name)
        if not solid:
            mesh["collider.shape"] = "none"
    return bpy.data.meshes[name]


def any_stone(kind: str = "ashlar") -> Any:
    return material(random.choice(STONES[kind][0]), roughness=0.8)


def dressed() -> Any:
    return material("A39C94", "Dressed stone", roughness=0.8)


def cuts(length: float, count: int, shift: float = 0) -> Iterator[tuple[float, float]]:
    """Divides a length about its middle, unevenly."""
    inner = [(i + shift + random.uniform(-0.18, 0.18)) / count for i in range(0 if shift else 1, count)]
    marks = [length * (mark - 0.5) for mark in (0, *inner, 1)]
    return zip(marks, marks[1:])


def lay_stones(shape: Shape, kind: str, height: float, rows: int, relief: float) -> None:
    """Covers a panel in the XY plane, a cell wide, with bevelled stones that stand out toward +Z."""
    rough = STONES[kind][1]
    for row in range(rows):
        low, high = height * (row / rows - 0.5), height * ((row + 1) / rows - 0.5)
        for left, right in cuts(CELL, 4 if kind == "ashlar" else 3, 0.5 * (row % 2)):
            paint, top = any_stone(kind), relief * random.uniform(0.6, 1.2)
            corners = ((left, low, 1, 1), (right, low, -1, 1), (right, high, -1, -1), (left, high, 1, -1))
            base = [(x + 0.012 * i, y + 0.012 * j, 0) for x, y, i, j in corners]
            face = [(x + i * (0.045 + random.uniform(0, 1.6 * rough)),
                     y + j * (0.045 + random.uniform(0, rough)),
                     top * random.uniform(1 - 4 * rough, 1 + 2 * rough)) for x, y, i, j in corners]
            shape.face(face, paint)
            for i in range(4):
                shape.face((base[i - 1], base[i], face[i], face[i - 1]), paint)


def wall_panel(kind: str) -> Any:
    rows, relief = (4, 0.07) if kind == "ashlar" else (2, 0.16)
    return shared(f"Wall {kind} {random.randrange(VARIANTS)}",
                  lambda shape: lay_stones(shape, kind, COURSE, rows, relief), solid=False)


def paving(kind: str) -> Any:
    return shared(f"Paving {kind} {random.randrange(VARIANTS)}",
                  lambda shape: lay_stones(shape, kind, CELL, 4 if kind == "ashlar" else 3, 0.025),
                  solid=False)


def build_wall(shell: Shape, at: Point, way: Point, low: int, high: int, kind: str) -> None:
    """On the side of the cell at `at` that lies toward `way`."""
    (i, j), half = way, CELL / 2
    x, y = at[0] + half * i, at[1] + half * j
    left, right = (x - half * j, y + half * i), (x + half * j, y - half * i)
    shell.face(((*left, low), (*right, low), (*right, high), (*left, high)), material("38343E", "Mortar"))
    for z in range(low, high, COURSE):
        turn = (90, 0, math.degrees(math.atan2(-i, j)))
        place("Wall", wall_panel(kind), (x, y, z + COURSE / 2), turn=turn)


def build_rooms(rooms: list[Room]) -> None:
    """A later room takes the cells that it shares with an earlier one."""
    cells = {(x, y): room for room in rooms for x in range(room.x[0], room.x[1] + 1, CELL)
             for y in range(room.y[0], room.y[1] + 1, CELL)}
    shell = Shape()
    for (x, y), room in cells.items():
        square = [(x + i * CELL / 2, y + j * CELL / 2) for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        shell.face([(*corner, room.floor) for corner in square], material("38343E", "Mortar"))
        shell.face([(*corner, room.ceiling) for corner in reversed(square)], material("5A5662", "Vault"))
        if room.paved:
            place("Paving", paving(room.stone), (x, y, room.floor), turn=(0, 0, random.choice((0, 180))))
        for i, j in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            beyond = cells.get((x + i * CELL, y + j * CELL))
            gap = (beyond.floor, beyond.ceiling) if beyond else (room.ceiling, room.ceiling)
            for low, high in ((room.floor, min(gap[0], room.ceiling)),
                              (max(gap[1], room.floor), room.ceiling)):
                if low < high:
                    build_wall(shell, (x, y), (i, j), low, high, room.stone)
    place("Shell", shell.mesh("Shell"))


# ---- Dressed work

def add_arc(shape: Shape, radius: float, width: float, depth: float, z: float, count: int,
            flat: float = 1) -> None:
    """Half a ring of wedges across X. `flat` lowers its crown."""
    for i in range(count):
        angles = (math.pi * (i + 0.02) / count, math.pi * (i + 0.98) / count)
        half = depth / 2 + 0.03 * (i % 2)
        shape.hull([(r * math.cos(a), y, z + (r - radius * (1 - flat)) * math.sin(a)) for a in angles
                    for r in (radius, radius + width) for y in (-half, half)], dressed())


def archway(at: Point, facing: float = 0) -> None:
    """Fills a passage 4 m high, but for an opening 2.8 m wide and 3.5 m high."""
    def build(shape: Shape) -> None:
        add_arc(shape, 1.4, 0.5, 0.8, 2.1, 9)
        for side in (-1, 1):
            for course in range(3):
                shape.box((0.62, 0.9 - 0.08 * (course % 2), 0.7), dressed(), (1.71 * side, 0, 0.7 * course),
                          bevel=0.04)
            for corners in (((2, 2.1), (1.6, 2.1), (1.2, 3.3), (2, 4)),
                            ((1.2, 3.3), (0, 3.7), (0, 4), (2, 4))):
                shape.hull([(side * x, y, z) for x, z in corners for y in (-0.25, 0.25)], any_stone())
    place("Archway", shared("Archway", build), at, turn=(0, 0, facing))


def pillar(at: Point, height: int) -> None:
    def build(shape: Shape) -> None:
        shape.box((1.5, 1.5, 0.45), dressed(), bevel=0.06).lathe(((0.74, 0.45), (0.58, 0.7)), 8, dressed())
        for z in range(height - 1):
            shape.lathe(((0.52, 0), (0.57, 0.05), (0.57, 0.95), (0.52, 1)), 8, any_stone(), (0, 0, 0.5 + z))
        shape.lathe(((0.56, -0.6), (0.8, -0.3)), 8, dressed(), (0, 0, height))
        shape.box((1.55, 1.55, 0.3), dressed(), (0, 0, height - 0.3), bevel=0.05)
    place("Pillar", shared(f"Pillar {height}", build), at)


def rib(at: Point, span: float, rise: float, facing: float = 0) -> None:
    """An arch between two pillars' tops."""
    radius = span / 2 - 0.5
    mesh = shared(f"Rib {span} {rise}", lambda shape: add_arc(shape, radius, 0.7, 0.8, 0, 13, rise / radius),
                  solid=False)
    place("Rib", mesh, at, turn=(0, 0, facing))


def stairs(at: Point, facing: float = 0) -> None:
    """They fill a cell, and rise by a course toward their +Y."""
    def build(shape: Shape) -> None:
        for step in range(8):
            shape.box((CELL, CELL - step / 2, 0.25), any_stone(), (0, step / 4, step / 4), bevel=0.025)
    place("Stairs", shared("Stairs", build), at, turn=(0, 0, facing))


def crawl_space(at: Point) -> None:
    """Fills a cell a course high, but for a tunnel along X that is too low to stand in."""
    def build(shape: Shape) -> None:
        for side in (-1, 1):
            for course in range(2):
                shape.box((4.3, 1, 0.68), dressed(), (0, 1.5 * side, 0.68 * course), bevel=0.05)
        shape.box((4.4, 4, 0.7), dressed(), (0, 0, 1.36), bevel=0.05)
    place("Crawl space", shared("Crawl space", build), at)
