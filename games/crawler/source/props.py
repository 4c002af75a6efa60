"""The furniture of the barrow. Each function places one thing; its mesh is made once for each level."""

import math
import random
from collections.abc import Callable
from typing import Any

import bpy
from kit.blend import ORIGIN, Point, Properties, Shape, lamp, material, place

UNSOLID: Properties = {"collider.shape": "none"}
LITTER: Properties = {"body.mass": 0.5, "body.spin_drag": 2, "collider.layers": 2, "collider.shape": "box"}
BREAKABLE: Properties = {
    "health.linger": 0.03, "spawner.force": 5, "spawner.cone": 55, "spawner.spin": 600, "spawner.lifetime": 5,
    "spawner.vary_speed": 0.4, "on.death": 5 * "self: spawn; " + "self: burst dust; self: play smash.ogg",
}


def stone() -> Any:
    return material("76809E", "Dressed stone")


def iron() -> Any:
    return material("34323E", "Iron", roughness=0.5)


def gold() -> Any:
    return material("D89A34", "Gold", roughness=0.4, metal=0.3)


def shared(name: str, build: Callable[[Shape], Shape]) -> Any:
    return bpy.data.meshes.get(name) or build(Shape()).mesh(name)


def around(at: Point, count: int, radius: float, height: float) -> list[Point]:
    first = random.uniform(0, math.tau)
    angles = [first + math.tau * i / count for i in range(count)]
    return [(at[0] + radius * math.cos(a), at[1] + radius * math.sin(a), height) for a in angles]


def pillar(at: Point) -> None:
    profile = ((0.8, 0), (0.8, 0.4), (0.55, 0.55), (0.5, 2.3), (0.7, 2.5), (0.7, 2.7), (0.3, 2.75))
    place("Pillar", shared("Pillar", lambda shape: shape.lathe(profile, 8, stone())), at)


def tomb(at: Point) -> None:
    def build(shape: Shape) -> Shape:
        shape.box((1.1, 2.1, 0.8), stone()).box((1.3, 2.3, 0.22), stone(), (0, 0, 0.8), bevel=0.07)
        shape.box((0.14, 1.5, 0.04), gold(), (0, 0, 1.02))
        return shape.box((0.7, 0.14, 0.05), gold(), (0, 0.35, 1.02))
    place("Tomb", shared("Tomb", build), at)


def obelisk(at: Point) -> None:
    def build(shape: Shape) -> Shape:
        shape.lathe(((0.9, 0), (0.9, 0.4), (0.6, 0.5), (0.4, 3.2)), 4, iron())
        return shape.lathe(((0, 3.3), (0.36, 3.8), (0, 4.6)), 4, material("50FF9A", glow=3))
    thing = place("Obelisk", shared("Obelisk", build), at)
    lamp("Witchlight", "POINT", (0, -1, 3.6), 380, "50FF9A", {"light.range": 9}, parent=thing)


def brazier(at: Point) -> None:
    def build(shape: Shape) -> Shape:
        shape.lathe(((0.4, 0), (0.14, 0.2), (0.14, 0.8), (0.5, 1.15)), 6, iron())
        return shape.lathe(((0.42, 1.15), (0, 1.3)), 6, material("FF7A24", glow=4))
    thing = place("Brazier", shared("Brazier", build), at)
    place("Flame", None, (0, 0, 1.25), {"particles.kind": "fire"}, parent=thing)
    lamp("Firelight", "POINT", (0, 0, 2.6), 760, "FF9648", {"light.range": 10}, parent=thing)


def urns(at: Point) -> None:
    def build(shape: Shape) -> Shape:
        shape.lathe(((0.18, -0.45), (0.36, 0), (0.3, 0.22), (0.15, 0.32)), 8, material("C8683C", "Clay"))
        return shape.lathe(((0.15, 0.32), (0.22, 0.45)), 8, material("2CA8A0", "Glaze"))
    for spot in around(at, 3, 0.52, 0.45):
        place("Urn", shared("Urn", build), spot, BREAKABLE | {"health.max": 1, "spawner.prefab": "Shard"})


def barrels(at: Point) -> None:
    def build(shape: Shape) -> Shape:
        shape.lathe(((0.32, -0.5), (0.41, -0.18), (0.41, 0.18), (0.32, 0.5)), 8, material("96643A", "Wood"))
        for height in (-0.24, 0.16):
            shape.lathe(((0.425, height), (0.425, height + 0.08)), 8, iron())
        return shape
    for spot in around(at, 2, 0.5, 0.5):
        place("Barrel", shared("Barrel", build), spot,
              BREAKABLE | {"health.max": 60, "spawner.prefab": "Stave", "body.mass": 15, "body.spin_drag": 2})


def skulls(at: Point) -> None:
    def build(shape: Shape) -> Shape:
        shape.box((0.26, 0.28, 0.26), material("E8DDBE", "Bone"), (0, 0, -0.13), bevel=0.06)
        for side in (-1, 1):
            shape.box((0.06, 0.02, 0.07), iron(), (0.05 * side, -0.135, -0.02))
        return shape
    for spot in around(at, 5, 0.5, 0.13):
        place("Skull", shared("Skull", build), spot, LITTER, turn=(0, 0, random.uniform(-70, 120)))


def potion(at: Point) -> None:
    def build(shape: Shape) -> Shape:
        shape.ball(0.34, material("FF2A48", glow=2.5), (0, 0, 0.4))
        return shape.lathe(((0.1, 0.7), (0.13, 0.98)), 6, gold())
    thing = place("Potion", shared("Potion", build), at,
                  {"pickup.health": 100, "on.collect": "other: play potion.ogg; other: burst glitter"})
    lamp("Potion light", "POINT", (0, 0, 1.2), 50, "FF2A48", {"light.range": 4}, parent=thing)


def grave(at: Point) -> None:
    def build(shape: Shape) -> Shape:
        shape.lathe(((0.62, 0), (0.62, 0.02)), 6, material("30C878", glow=1))
        return shape.lathe(((0.55, 0), (0.55, 0.03)), 6, material("0C1618", "Pit"))
    place("Grave", shared("Grave", build), at, UNSOLID | {"spawner.prefab": "Risen"})


def fire(name: str, at: Point, lit: bool) -> None:
    """One square of the barrier: an unseen wall that burns, in a row of flames."""
    barrier = place(name, None, at, {"enabled": lit, "sound.file": "fire.ogg", "sound.range": 18})
    coals = shared("Coals", lambda shape: shape.box((2, 0.5, 0.06), material("FF7A24", glow=4)))
    place("Coals", coals, properties=UNSOLID, parent=barrier)
    place("Heat", None, (0, 0, 1.5), {"collider": True, "hazard.damage": 10, "hazard.knockback": 7},
          scale=(1, 0.4, 1.5), parent=barrier)
    for x in (-0.67, 0, 0.67):
        place("Flames", None, (x, 0, 0.2), {"particles.kind": "fire", "particles.scale": 2.3}, parent=barrier)
    lamp("Blaze", "POINT", (0, -0.6, 1.8), 300, "FF6A20", {"light.range": 9}, parent=barrier)


def gate(at: Point) -> None:
    def build(shape: Shape) -> Shape:
        for x in (-0.8, -0.4, 0, 0.4, 0.8):
            shape.lathe(((0.09, 0), (0.09, 2.4), (0, 2.8)), 4, gold(), (x, 0, 0))
        return shape.box((2, 0.1, 0.14), iron(), (0, 0, 0.7)).box((2, 0.1, 0.14), iron(), (0, 0, 1.9))
    place("Gate", shared("Gate", build), at, {"collider.shape": "box", "mover.offset": (0.0, 0.0, -2.9)})


def stairs(at: Point, properties: Properties) -> None:
    """An arch full of light, against the wall to the north."""
    arch = Shape().box((1.6, 0.1, 2.6), material("8FD8FF", glow=2.5), (0, 0.9, 0))
    arch.box((2.6, 0.6, 0.5), stone(), (0, 0.8, 2.6), bevel=0.08)
    for side in (-1, 1):
        arch.box((0.4, 0.5, 2.6), stone(), (side, 0.8, 0), bevel=0.06)
    thing = place("Arch", arch.mesh("Arch"), at, UNSOLID)
    place("Motes", None, (0, 0, 0.6), {"particles.kind": "glitter", "particles.radius": 0.8}, parent=thing)
    lamp("Arch light", "POINT", (0, -0.2, 2), 300, "8FD8FF", {"light.range": 8}, parent=thing)
    place("Stairs", None, (at[0], at[1], 1), properties)


def prefabs() -> None:
    splinter = LITTER | {"prefab": True}
    place("Shard", Shape().box((0.26, 0.2, 0.07), material("C8683C", "Clay")).mesh(), ORIGIN, splinter)
    place("Stave", Shape().box((0.14, 0.6, 0.07), material("96643A", "Wood")).mesh(), ORIGIN, splinter)
    place("Bolt", Shape().ball(0.22, material("C070FF", glow=5)).mesh(), ORIGIN,
          {"prefab": True, "projectile.radius": 0.2, "particles.kind": "fire", "particles.scale": 0.6,
           "particles.color": (1.6, 0.4, 4.0)})
