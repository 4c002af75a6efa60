"""The tomb's meshes. Sand is for what can be stood on, bronze for what moves, turquoise for the puzzle."""

import random
from collections.abc import Callable
from typing import Any

import bpy
from kit.blend import Shape, material
from mathutils import Vector

TURQUOISE, GOLD, EMBER = "3CF0D2", "FFC04A", "FF6A14"
DOOR_WIDTH, DOOR_HEIGHT = 7.0, 10.0
OCTAGON = 1.082  # from the centre to a corner, where it is 1 to a side
FORWARD = (90, 0, 0)  # turns a lathe's axis to -Y


def stone(color: str, name: str, metal: float = 0) -> Any:
    return material(color, name, metal=metal, roughness=0.9 - metal, properties={"shader": "masonry"})


def sand() -> Any:
    return stone("E0BC86", "Sand")


def basalt() -> Any:
    return stone("463C4C", "Basalt")


def carved() -> Any:
    return stone("4A4458", "Carved", 0.15)


def bronze() -> Any:
    return stone("4F9488", "Bronze", 0.2)


def gold() -> Any:
    return stone("E8AE48", "Gold", 0.35)


def glow(color: str = TURQUOISE) -> Any:
    return material(color, f"Glow {color}", glow=1.8)


def lava() -> Any:
    return material(EMBER, "lava", glow=0.7)  # about the mean of lava.glsl, for the light that it gives


def mesh(make: Callable[..., Shape], *arguments: Any) -> Any:
    """Objects of one shape share a mesh."""
    name = " ".join([make.__name__, *map(str, arguments)])
    return bpy.data.meshes.get(name) or make(*arguments).mesh(name)


def platform(radius: float, moves: bool) -> Shape:
    """Its origin is the middle of its top."""
    r = radius * OCTAGON
    shape = Shape().lathe(((r, -0.35), (r, -0.06), (r - 0.06, 0)), 8, bronze() if moves else sand())
    shape.lathe(((r - 0.1, -0.47), (r - 0.1, -0.35)), 8, glow() if moves else gold())
    shaft = ((r - 0.3, -8), (r - 0.5, -1.1), (r - 0.05, -0.7), (r - 0.05, -0.47))
    return shape.lathe(shaft, 8, carved() if moves else basalt())


def inlay(radius: float) -> Shape:
    """Gold rays in a floor."""
    shape = Shape()
    for i in range(8):
        ray = [(x * radius, y * radius, z) for x, y in ((0.45, 0), (0.56, 0.06), (0.56, -0.06), (0.95, 0))
               for z in (0, 0.012)]
        shape.hull(ray, gold(), turn=(0, 0, 45 * i))
    return shape


def pedestal(height: float) -> Shape:
    stem = ((0.85, 0), (0.8, 0.15), (0.45, 0.3), (0.4, height - 0.3), (0.65, height - 0.12))
    shape = Shape().lathe(stem, 8, carved())
    shape.lathe(((0.62, height - 0.02), (0.6, height)), 8, carved())
    return shape.lathe(((0.7, height - 0.12), (0.7, height - 0.02)), 8, gold())


def altar() -> Shape:
    shape = pedestal(1.1).lathe(((0.5, 0.5), (0.5, 0.58)), 8, glow(GOLD))
    return shape.lathe(((0.35, 1.1), (0.3, 1.13)), 8, glow(GOLD))


def plate() -> Shape:
    shape = Shape().box((1.5, 1.5, 0.16), carved(), bevel=0.04).box((1.15, 1.15, 0.19), glow())
    return shape.box((1, 1, 0.24), carved(), bevel=0.02)


def brick() -> Shape:
    shape = Shape().box((0.46, 0.26, 0.2), glow(), (0, 0, 0.015))
    for x in (-0.17, 0, 0.17):
        shape.box((0.135, 0.29, 0.23), bronze(), (x, 0, 0), bevel=0.015)
    return shape


def orb() -> Shape:
    shape = Shape().ball(0.2, glow(GOLD), (0, 0, 0.22))
    for heading in (0, 90):
        shape.lathe(((0.225, -0.02), (0.225, 0.02)), 12, gold(), (0, 0, 0.22), (90, 0, heading))
    return shape


def canopy() -> Shape:
    shape = Shape().lathe(((1.25, 0), (0.85, 2.4)), 4, carved()).lathe(((0.85, 2.4), (0, 3.3)), 4, gold())
    return shape.lathe(((1.06, 1.4), (1.04, 1.52)), 4, glow(GOLD))


def door_leaf(side: int) -> Shape:
    """Half of a door and of the sun upon it. Its origin is where the leaves meet."""
    half = DOOR_WIDTH / 2
    shape = Shape().box((half, 0.6, DOOR_HEIGHT), bronze(), (side * half / 2, 0, 0), bevel=0.06)
    for z in (0.5, 1.3, 8.9):
        shape.box((half - 0.4, 0.75, 0.35), gold(), (side * half / 2, 0, z))
    for i in range(6):
        ray = [(0, -0.45, 0.25), (0.4, -0.3, 1.5), (-0.4, -0.3, 1.5), (0, -0.45, 1.5), (0, -0.3, 3.1)]
        shape.hull(ray, glow(GOLD) if i % 2 == 0 else gold(), (0, 0, 5.3), (0, side * (15 + 30 * i), 0))
    return shape


def portal() -> Shape:
    """Pylons, and a winged sun on the lintel."""
    shape = Shape().box((14, 2.4, 2.2), sand(), (0, 0, DOOR_HEIGHT))
    shape.box((15.4, 3.2, 0.5), gold(), (0, 0, 12.2))
    shape.lathe(((0.95, 0), (0.75, 0.3)), 12, glow(), (0, -1.2, 11.1), FORWARD)
    for side in (-1, 1):
        face = ((3.5, -1.5, -8), (8, -1.5, -8), (3.5, -1, 10), (6.2, -1, 10))
        shape.hull([(side * x, depth, z) for x, y, z in face for depth in (y, 1)], sand())
        shape.box((0.16, 0.3, 8.4), glow(), (side * 4.5, -1.17, 0.8), (-1.6, 0, 0))
        for i in range(3):
            length = 5 - 1.3 * i
            shape.box((length, 0.2, 0.36), gold(), (side * (1.15 + length / 2), -1.25, 11.45 - 0.52 * i))
    return shape


def passage() -> Shape:
    """From the doorstep, through ever smaller frames, to the light."""
    shape = Shape().box((DOOR_WIDTH + 2, 12, 8), sand(), (0, 2, -8))
    shape.box((DOOR_WIDTH, 0.5, DOOR_HEIGHT), glow("FFC878"), (0, 7.3, 0))
    for i, paint in enumerate((sand(), gold(), sand(), gold())):
        inset, y = 0.45 * (i + 1), 2 + 1.4 * i
        shape.box((DOOR_WIDTH, 1.4, 2.5 * inset), paint, (0, y, DOOR_HEIGHT - 2.5 * inset))
        for side in (-1, 1):
            shape.box((inset, 1.4, DOOR_HEIGHT - 2.5 * inset), paint, (side * (DOOR_WIDTH - inset) / 2, y, 0))
    return shape


def guardian() -> Shape:
    """A seated jackal-headed king, 14 m tall."""
    shape = Shape().box((5.4, 5, 3), basalt(), (0, -0.6, 0)).box((4.6, 1.2, 6), basalt(), (0, 1.3, 3))
    chest = [(x * width, y, z) for width, z in ((1.1, 5), (2.1, 9.2), (1.5, 9.8)) for x in (-1, 1)
             for y in (-0.8, 0.8)]
    shape.hull(chest, carved()).lathe(((1.9, 0), (0.8, 1)), 8, gold(), (0, -0.1, 9.2), (14, 0, 0))
    shape.box((1.5, 1.7, 2), carved(), (0, -0.2, 10.1), bevel=0.3)
    shape.lathe(((0.75, 0), (0.35, 1.8)), 4, carved(), (0, -0.9, 10.9), (98, 0, 0))
    for side in (-1, 1):
        shape.lathe(((0.35, 0), (0.48, 0.5), (0, 2.3)), 4, carved(), (side * 0.5, 0, 11.9), (0, side * 7, 0))
        shape.box((0.42, 0.2, 0.16), glow(), (side * 0.42, -1.02, 11.5), (0, -side * 18, 0))
        shape.box((0.6, 1.3, 2.6), gold(), (side * 1, -0.1, 9.2), (0, -side * 6, 0))
        shape.box((0.9, 1, 3.3), carved(), (side * 2.1, 0, 6))
        shape.box((0.8, 2.6, 0.7), carved(), (side * 1.7, -1.2, 5.9))
        shape.box((1.4, 3.4, 1.3), carved(), (side * 0.9, -1, 4.6), bevel=0.2)
        shape.box((1.2, 1.2, 2), carved(), (side * 0.9, -2.1, 3))
    return shape


def column() -> Shape:
    shape = Shape().lathe(((1.7, 0), (1.7, 2), (1.25, 2.6), (1.05, 14.5), (2.1, 17), (2.1, 19)), 8, basalt())
    for z in (3, 13.4, 14.1):
        shape.lathe(((1.32, z), (1.3, z + 0.35)), 8, gold())
    return shape


def brazier() -> Shape:
    """Its origin is in the fire."""
    shape = Shape().lathe(((0.6, -9), (0.22, -0.7)), 4, carved())
    shape.lathe(((0.2, -0.7), (0.65, -0.2), (0.7, 0)), 8, gold())
    return shape.lathe(((0.55, 0), (0, 0.2)), 8, glow(EMBER))


def lava_fall() -> Shape:
    shape = Shape().box((2.6, 2.6, 0.7), gold(), (0, 0, 9.4)).box((3.4, 1.2, 3), carved(), (0, 0.4, 9.4))
    stream = [(x, y, z) for x in (-0.8, 0.8) for y, z in ((0, 11), (-1.5, 10.2), (-1.9, 0), (-1.2, 0))]
    return shape.hull(stream, lava())


def rock() -> Shape:
    """A jagged lump of molten rock, under broken slabs of crust."""
    dice = random.Random(8)
    corners = [Vector([dice.gauss(0, 1) for _ in range(3)]).normalized() * Vector((0.4, 0.3, 0.26))
               for _ in range(15)]
    shape = Shape().hull(corners, material("FF5A10", "Molten", glow=3))
    for face in [[corner.co.copy() for corner in face.verts] for face in shape.whole.faces]:
        middle = sum(face, Vector()) / len(face)
        if dice.random() < 0.85:
            slab = [middle.lerp(corner, 0.9) for corner in face]
            shape.hull([*slab, middle * dice.uniform(1.15, 1.45)], material("241618", "Crust"))
    return shape
