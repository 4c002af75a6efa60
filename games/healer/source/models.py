"""The meshes. What is white or pale on a creature takes the colour of a flame in the game."""

import math
import random
from dataclasses import dataclass
from typing import Any

from kit.blend import Point, Shape, material

INK = "1B1630"


@dataclass
class Palette:
    floors: tuple[str, str, str]
    inlay: str
    stone: str
    trim: str
    cliff: str
    sea: str
    growth: tuple[str, str]
    glow: str
    sun: str
    ambient: Point
    burning: bool  # the sea is lava, and crystals grow in place of trees


GARDEN = Palette(("3F8F78", "47997C", "398472"), "9CC7A8", "8C93BD", "D5D8EE", "3B3F6B", "1C2F66",
                 ("D96FB4", "F2A0CF"), "8CFFE0", "DCE4FF", (0.1, 0.12, 0.28), burning=False)
FORGE = Palette(("54405F", "5C4666", "4B3957"), "A87868", "8A5560", "E0A77C", "2B1A2E", "B03410",
                ("7B4BE0", "B58CFF"), "FFB060", "FFDDC0", (0.2, 0.15, 0.3), burning=True)


def white() -> Any:
    return material("FFFFFF", "Bright", properties={"shading": "unlit"})


def ring(count: int, radius: float, z: float = 0) -> list[tuple[Point, float]]:
    """Places round a circle, each with its angle in degrees."""
    angles = [math.tau * i / count for i in range(count)]
    return [((radius * math.cos(a), radius * math.sin(a), z), math.degrees(a)) for a in angles]


def spike(shape: Shape, radius: float, height: float, paint: Any, at: Point, turn: Point = (0, 0, 0)) -> None:
    shape.lathe([(radius * 0.7, 0), (radius, height * 0.35), (0, height)], 5, paint, at, turn)


# ---- Creatures

def keeper() -> Any:
    robe, gold = material("FFF4E2"), material("F2B544")
    shape = Shape().lathe([(0.56, 0), (0.46, 0.35), (0.26, 1)], 10, robe)
    shape.lathe([(0.44, 0.72), (0.24, 1.05)], 10, material("D63C5E")).ball(0.3, material(INK), (0, 0, 1.2))
    shape.lathe([(0.56, 0), (0.3, 0.12), (0.16, 0.55), (0, 0.9)], 10, robe, (0, 0.06, 1.36), (-20, 0, 0))
    shape.lathe([(0.33, 0.1), (0.29, 0.24)], 10, gold, (0, 0.06, 1.36), (-20, 0, 0))
    for x in (-0.12, 0.12):
        shape.ball(0.065, white(), (x, -0.26, 1.24), 1)
    shape.lathe([(0.04, 0), (0.04, 1.6)], 5, gold, (-0.62, -0.25, 0))
    return shape.ball(0.15, material("FFF0C0", glow=5), (-0.62, -0.25, 1.7), 1).mesh("Keeper")


def biter() -> Any:
    shape = Shape().ball(0.52, material("E8E8E8"), (0, 0.1, 0.52))
    shape.ball(0.34, material(INK), (0, -0.4, 0.48))
    for side in (-1, 1):
        spike(shape, 0.11, 0.6, white(), (0.24 * side, -0.55, 0.4), (90, 0, -14 * side))
        shape.ball(0.08, white(), (0.14 * side, -0.58, 0.72), 1)
        for y in (-0.2, 0.15, 0.5):
            spike(shape, 0.09, 0.55, material(INK), (0.38 * side, y, 0.35), (0, 120 * side, 0))
    for y in (-0.1, 0.2, 0.45):
        spike(shape, 0.13, 0.5, material(INK), (0, y, 0.85), (-25 - 50 * y, 0, 0))
    return shape.mesh("Biter")


def spitter() -> Any:
    shape = Shape().lathe([(0.42, 0), (0.24, 0.4), (0.28, 1)], 7, material(INK))
    shape.lathe([(0.72, 0.95), (0.6, 1.25), (0.3, 1.48), (0, 1.52)], 9, material("E8E8E8"))
    shape.lathe([(0.1, 0), (0.12, 0.5), (0.22, 0.75)], 7, material(INK), (0, -0.2, 0.75), (85, 0, 0))
    for at, _ in ring(5, 0.44, 1.35):
        shape.ball(0.12, material(INK), at, 1)
    return shape.ball(0.15, white(), (0, -0.95, 0.82), 1).mesh("Spitter")


def boss(palette: Palette) -> Any:
    hide, bone, fire = material("2A2142"), material("F0E2CC"), material("FF4A3A", glow=5)
    shape = Shape().lathe([(0.7, 0), (1.15, 0.7), (1.25, 1.6), (0.7, 2.4), (0, 2.5)], 8, hide)
    shape.ball(0.68, bone, (0, -0.75, 2.1))
    for side in (-1, 1):
        shape.ball(0.19, fire, (0.27 * side, -1.22, 2.38), 1)
        spike(shape, 0.24, 1.5, bone, (0.45 * side, -0.7, 2.4), (10, 42 * side, 0))
        shape.ball(0.55, hide, (1.25 * side, -0.1, 1.7), 1)
        if palette.burning:
            shape.box((0.9, 1.2, 0.9), material(palette.trim), (1.5 * side, -0.7, 0.5), bevel=0.15)
        else:
            spike(shape, 0.3, 1.5, bone, (1.35 * side, -0.2, 1.5), (125, 0, 0))
    for (x, y, z), angle in ring(6, 0.6, 2):
        crest = material(palette.growth[0], "Crest", glow=1.5)
        spike(shape, 0.24, 1.2, crest, (x, y + 0.35, z), (0, 35, angle))
    return shape.mesh("Boss")


# ---- Props

def block() -> Any:
    shape = Shape().box((1.2, 1.2, 1.2), material("C98F54"), bevel=0.08)
    for angle in (45, -45):
        shape.box((1.3, 0.2, 0.03 + angle / 9000), material("7A4A34"), (0, 0, 1.2), (0, 0, angle))
    return shape.mesh("Block")


def bomb() -> Any:
    shape = Shape().ball(0.55, material("191522", roughness=0.35), (0, 0, 0.55))
    shape.lathe([(0.57, 0.46), (0.57, 0.66)], 12, material("FF4A3A", glow=5))
    shape.lathe([(0.16, 1), (0.16, 1.2), (0.04, 1.2), (0.04, 1.45)], 6, material("F2B544"))
    return shape.mesh("Bomb")


def cracked_wall(palette: Palette, width: float) -> Any:
    shape = Shape().box((width - 0.2, width - 0.2, 1.8), material(palette.glow, glow=1.5))
    for course in range(3):
        shape.box((width, width, 0.56), material(palette.stone), (0, 0, 0.66 * course), bevel=0.07)
    return shape.box((0.6, 0.6, 0.03), material(palette.glow), (0, 0, 1.88), (0, 0, 45)).mesh("Wall")


def parapet(shape: Shape, palette: Palette, size: Point, at: Point = (0, 0, 0), angle: float = 0) -> Shape:
    length, width, height = size
    shape.box(size, material(palette.stone), at, (0, 0, angle))
    top = (at[0], at[1], height)
    return shape.box((length - 0.2, width - 0.2, 0.12), material(palette.trim), top, (0, 0, angle))


def rampart(palette: Palette, side: int, door: float) -> Any:
    """The south wall of a room, with a lantern at one end, and a gap `door` metres wide."""
    shape, edge = Shape(), side / 2 - 0.5
    parapet(shape, palette, (1, 1, 1.7), (edge, -edge, 0))
    spike(shape, 0.26, 0.8, material(palette.glow, "Lantern", glow=4), (edge, -edge, 1.85))
    for x in range(2 - side // 2, side // 2 - 1, 2):
        if abs(x) > door / 2:
            parapet(shape, palette, (2, 0.8, 1.3), (x, -edge, 0))
    for jamb in (-door / 2 - 0.5, door / 2 + 0.5) if door else ():
        parapet(shape, palette, (1.02, 1, 1.7), (jamb, -edge, 0))
    return shape.mesh("Rampart")


def growth(palette: Palette) -> Any:
    """A tree in blossom, or a cluster of crystals."""
    dice = random.Random(1)
    trunk = [(0.95, -0.1), (0.8, 0.5), (0.25, 0.55), (0.16, 0.6 if palette.burning else 1.9)]
    shape = Shape().lathe(trunk, 7, material(palette.cliff))
    for (x, y, _), angle in ring(5, 0.55):
        paint = material(dice.choice(palette.growth))
        if palette.burning:
            spike(shape, 0.3, dice.uniform(1.2, 2.4), paint, (x / 2, y / 2, 0.4), (0, 18, angle))
        else:
            shape.ball(dice.uniform(0.5, 0.75), paint, (x, y, dice.uniform(1.9, 2.5)), 1)
    return shape.mesh("Growth")


def paving(palette: Palette, side: int) -> Any:
    """Flagstones with an emblem, and tufts between them."""
    shape, dice = Shape(), random.Random(1)
    middles = range(1 - side // 2, side // 2, 2)
    for x, y in ((x, y) for x in middles for y in middles):
        shape.lathe([(1.41, -0.04), (1.33, 0.01)], 4, material(dice.choice(palette.floors)), (x, y, 0))
        if dice.random() < 0.6 and y < middles[-1]:
            tuft = material(dice.choice((*palette.growth, palette.inlay)))
            shape.lathe([(0.13, 0), (0, 0.25)], 4, tuft, (x + dice.uniform(-0.8, 0.8), y + 1, 0))
    for at, angle in ring(8, 2.2):
        shape.box((0.22, 1.5, 0.03), material(palette.inlay), at, (0, 0, angle))
    return shape.box((0.9, 0.9, 0.03), material(palette.inlay), turn=(0, 0, 45)).mesh("Paving")


def sea(palette: Palette, side: float) -> Any:
    """A square of it, with lily pads or slabs of slag."""
    dice = random.Random(1)
    liquid = material(palette.sea, "sea", glow=1)
    shape = Shape().box((side, side, 0.1), liquid, (0, 0, -3.1))
    afloat = material(palette.cliff if palette.burning else "1F5A66")
    for _ in range(40):
        x, y, radius = side * (dice.random() - 0.5), side * (dice.random() - 0.5), dice.uniform(0.4, 1.5)
        shape.lathe([(radius, 0), (0, dice.uniform(0.1, 0.3))], 6, afloat, (x, y, -3), (0, 0, 40 * x))
    return shape.mesh("Sea")
