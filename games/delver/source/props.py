"""The lights, furniture and loot of the keep. Each function places one thing."""

import math
import random
from typing import Any

from kit.blend import ORIGIN, Point, Properties, Shape, lamp, linear, material, place

from delver.source.masonry import any_stone, dressed, shared

FIRELIGHT, SOULLIGHT, MOONLIGHT = "FFA458", "50D8FF", "8CB0FF"


def wood(shade: int = 0) -> Any:
    return material(("8A5A34", "744828", "9A6A3E")[shade % 3])


def iron() -> Any:
    return material("3E3E4A", "Iron", roughness=0.5, metal=0.3)


def gold() -> Any:
    return material("FFB838", "Gold", roughness=0.35, metal=0.3)


def anyhow() -> Point:
    return (0, 0, random.uniform(0, 360))


def zone(name: str, at: Point, size: Point, properties: Properties, **options: Any) -> Any:
    """A trigger, centred on `at`. It notices players unless told otherwise."""
    return place(name, None, at, {"trigger.by": "Player"} | properties, scale=[side / 2 for side in size],
                 **options)


# ---- Lights

def flame(parent: Any, at: Point, scale: float, watts: float, color: str = FIRELIGHT) -> None:
    x, y, z = at
    fire: Properties = {"particles.kind": "fire", "particles.scale": scale, "sound.file": "fire.ogg",
                        "sound.range": 14 * scale}
    if color != FIRELIGHT:
        fire |= {"particles.color": (*linear(color, 3), 1), "particles.end_color": (*linear("2030C0"), 0.5)}
    place("Flame", None, at, fire, parent=parent)
    lamp("Firelight", "POINT", (x, y - 0.2 * (scale < 0.6), z + 0.3 + scale / 2), watts, color,
         {"light.range": 13}, parent=parent)


def torch(at: Point, facing: float) -> None:
    """On a wall. With `facing` 0 it stands out toward -Y."""
    def build(shape: Shape) -> None:
        shape.box((0.2, 0.08, 0.5), iron(), (0, -0.1, -0.45), bevel=0.02)
        shape.rod((0, -0.1, -0.25), (0, -0.42, -0.12), 0.03, iron())
        shape.rod((0, -0.3, -0.5), (0, -0.52, 0.1), 0.035, wood(), 6, 0.055)
        shape.lathe(((0.06, 0), (0.13, 0.16)), 6, iron(), (0, -0.52, 0.05))
        shape.lathe(((0.1, 0.16), (0.08, 0.26), (0, 0.42)), 5, material("FF9030", glow=6), (0, -0.52, 0.05))
    flame(place("Torch", shared("Torch", build, solid=False), at, turn=(0, 0, facing)), (0, -0.52, 0.25),
          0.45, 190)


def brazier(at: Point, color: str = FIRELIGHT) -> None:
    def build(shape: Shape) -> None:
        shape.lathe(((0.45, 0), (0.45, 0.15), (0.25, 0.3), (0.22, 0.85)), 8, dressed())
        shape.lathe(((0.2, 0.85), (0.5, 1.1), (0.55, 1.25)), 8, iron())
        shape.lathe(((0.44, 1.25), (0, 1.42)), 6, material(color, glow=4))
    flame(place("Brazier", shared(f"Brazier {color}", build), at), (0, 0, 1.35), 0.9, 380, color)


def campfire(at: Point) -> None:
    def build(shape: Shape) -> None:
        for angle in (math.tau * i / 10 for i in range(10)):
            shape.ball(random.uniform(0.17, 0.23), any_stone(),
                       (0.7 * math.cos(angle), 0.7 * math.sin(angle), 0.06), 1)
        for angle in (math.tau * i / 5 for i in range(5)):
            shape.rod((0.5 * math.cos(angle), 0.5 * math.sin(angle), 0.05), (0, 0, 0.4), 0.07, wood(1))
        shape.lathe(((0.45, 0), (0, 0.25)), 7, material("FF6A20", glow=4))
    flame(place("Campfire", shared("Campfire", build, solid=False), at), (0, 0, 0.3), 1, 300)


def moonbeam(at: Point, watts: float, cone: float = 70) -> None:
    """A grating in the ceiling, with the night behind it."""
    def build(shape: Shape) -> None:
        shape.lathe(((1.1, -0.02), (1.1, 0)), 12, material(MOONLIGHT, glow=2.5))
        for offset in (-0.6, 0, 0.6):
            shape.box((2.2, 0.1, 0.08), iron(), (0, offset, -0.12)).box((0.1, 2.2, 0.08), iron(),
                                                                        (offset, 0, -0.13))
    grating = place("Grating", shared("Grating", build, solid=False), at)
    lamp("Moonlight", "SPOT", (0, 0, -0.3), watts, MOONLIGHT, {"light.range": 18}, cone=cone, parent=grating)


def crystals(at: Point, color: str = SOULLIGHT) -> None:
    def build(shape: Shape) -> None:
        for size in (1.5, 1, 0.9, 0.7, 0.6, 0.5):
            turn = (50 * (1.6 - size), 0, random.uniform(0, 360))
            shape.lathe(((0.1 * size, 0), (0.17 * size, 0.8 * size), (0, 1.1 * size)), 5,
                        material(color, f"Crystal {color} {size > 0.8}", glow=1.8 if size > 0.8 else 0.9),
                        turn=turn)
    cluster = place("Crystals", shared(f"Crystals {color}", build, solid=False), at, turn=anyhow())
    lamp("Glimmer", "POINT", (0, 0, 2), 260, color, {"light.range": 12}, parent=cluster)


def outcrop(at: Point) -> None:
    """A stack of rock that stands in the lava, with crystals on top at `at`."""
    profile = ((1.7, -5), (1.1, -2.5), (1.3, -0.5), (0.9, 0))
    place("Outcrop", shared("Outcrop", lambda shape: shape.lathe(profile, 6, any_stone("rock")), solid=False),
          at,
          turn=anyhow())
    crystals(at)


def lava(at: Point) -> None:
    """One cell of it: plates of crust on the melt."""
    def build(shape: Shape) -> None:
        shape.face(((-2, -2, 0), (2, -2, 0), (2, 2, 0), (-2, 2, 0)), material("FF6414", "Melt", glow=1.7))
        for x in (-1.33, 0, 1.33):
            for y in random.sample((-1.33, 0, 1.33), random.choice((2, 3))):
                size, first = random.uniform(0.45, 0.85), random.uniform(0, 1)
                rim = [(size * random.uniform(0.8, 1.1), first + math.tau * i / 6) for i in range(6)]
                shape.hull([(x + k * r * math.cos(a), y + k * r * math.sin(a), z) for r, a in rim
                            for k, z in ((1, -0.02), (0.8, 0.1))], material("3A2020", "Crust"))
    place("Lava", shared(f"Lava {random.randrange(3)}", build, solid=False), at,
          turn=(0, 0, 90 * random.randrange(4)))


# ---- Furniture

def banner(at: Point, facing: float, color: str = "A82430") -> None:
    """It hangs from `at`."""
    def build(shape: Shape) -> None:
        shape.rod((-0.85, -0.2, 0), (0.85, -0.2, 0), 0.04, gold())
        for side in (-1, 1):
            outline = ((0, 0, -0.2), (0.65, 0, -0.16), (0.65, -3.2, -0.16), (0, -2.7, -0.22))
            shape.hull([(side * x, y + thick, z) for x, z, y in outline for thick in (0, 0.03)],
                       material(color))
            shape.box((0.06, 0.03, 2.9), gold(), (0.53 * side, -0.185, -2.95))
        shape.lathe(((0.36, 0), (0.3, 0.03)), 4, gold(), (0, -0.21, -1.3), (90, 45, 0))
    place("Banner", shared(f"Banner {color}", build, solid=False), at, turn=(0, 0, facing))


def carpet(at: Point, length: float, color: str) -> None:
    shape = Shape().box((2.6, length, 0.04), material("B8862E", "Braid")).box((2.3, length, 0.045),
                                                                              material(color))
    place("Carpet", shape.mesh("Carpet"), at, {"collider.shape": "none"})


def rubble(at: Point) -> None:
    def build(shape: Shape) -> None:
        for _ in range(7):
            size = random.uniform(0.15, 0.4)
            shape.box((1.5 * size, size, 0.7 * size), any_stone(),
                      (random.gauss(0, 0.5), random.gauss(0, 0.5), -0.03),
                      (random.uniform(-15, 15), 10, random.uniform(0, 180)), 0.03)
        shape.ball(0.14, material("E6DCC0", "Bone"), (0.7, 0.6, 0.12), 1)
        shape.rod((0.2, 0.9, 0.06), (-0.4, 1.1, 0.06), 0.035, material("E6DCC0", "Bone"))
    place("Rubble", shared("Rubble", build, solid=False), at, turn=anyhow())


def stalactite(at: Point, length: float) -> None:
    """It hangs from `at`, or with a negative length stands on it."""
    profile = ((0.22, 0), (0.15, -0.3), (0.07, -0.65), (0, -1))
    mesh = shared("Stalactite", lambda shape: shape.lathe(profile, 5, any_stone("rock")), solid=False)
    place("Stalactite", mesh, at, turn=(180 * (length < 0), 0, random.uniform(0, 360)),
          scale=[abs(length)] * 3)


def timbers(at: Point, facing: float) -> None:
    """A frame across a gallery 12 m wide."""
    def build(shape: Shape) -> None:
        shape.box((12, 0.5, 0.5), wood(1), (0, 0, 5.5), bevel=0.04)
        for side in (-1, 1):
            shape.box((0.5, 0.5, 5.5), wood(), (5.75 * side, 0, 0), bevel=0.04)
            shape.box((0.3, 0.3, 2.6), wood(2), (5.7 * side, 0, 3.8), (0, -48 * side, 0))
    place("Timbers", shared("Timbers", build), at, turn=(0, 0, facing))


def bollard(at: Point) -> None:
    profile = ((0.26, 0), (0.22, 0.9), (0.1, 1.05))
    place("Bollard", shared("Bollard", lambda shape: shape.lathe(profile, 6, dressed())), at)


def tomb(at: Point, facing: float = 0) -> None:
    def build(shape: Shape) -> None:
        shape.box((1.1, 2.2, 0.75), any_stone(), bevel=0.04).box((1.3, 2.4, 0.22), dressed(), (0, 0, 0.75),
                                                                 bevel=0.07)
        shape.box((0.1, 1.5, 0.03), gold(), (0, 0, 0.97)).box((0.55, 0.1, 0.035), gold(), (0, 0.4, 0.97))
    place("Tomb", shared("Tomb", build), at, turn=(0, 0, facing))


def throne(at: Point) -> None:
    shape = Shape().box((2.6, 1.8, 1.1), dressed(), bevel=0.08)
    for i in range(-2, 3):
        shape.lathe(((0.42, 0), (0.42, 4.6 - 0.8 * abs(i)), (0, 5.6 - 0.8 * abs(i))), 4, iron(),
                    (0.6 * i, 0.9, 0))
    shape.lathe(((0, 0), (0.3, 0.5), (0, 1)), 4, material(SOULLIGHT, glow=4), (0, 0.55, 3.2))
    place("Throne", shape.mesh("Throne"), at)


def hoard(at: Point) -> None:
    def build(shape: Shape) -> None:
        shape.lathe(((1, 0), (0.55, 0.35), (0, 0.6)), 9, material("C8861E", "Hoard", glow=0.6))
        for _ in range(16):
            x, y = random.gauss(0, 0.55), random.gauss(0, 0.55)
            shape.lathe(((0.1, 0), (0.1, 0.03)), 6, gold(), (x, y, max(0.03, 0.66 - 0.6 * math.hypot(x, y))),
                        (random.uniform(0, 30), 0, random.uniform(0, 360)))
    place("Hoard", shared("Hoard", build, solid=False), at, turn=anyhow())


def barrel(at: Point) -> None:
    def build(shape: Shape) -> None:
        shape.lathe(((0.36, 0), (0.46, 0.35), (0.46, 0.7), (0.36, 1.05)), 10, wood())
        for z in (0.22, 0.76):
            shape.lathe(((0.455, z), (0.455, z + 0.07)), 10, iron())
    place("Barrel", shared("Barrel", build), at, {"body.mass": 30}, turn=anyhow())


def urn(at: Point) -> None:
    def build(shape: Shape) -> None:
        profile = ((0.2, 0), (0.38, 0.4), (0.34, 0.65), (0.16, 0.8), (0.23, 0.92))
        shape.lathe(profile, 8, material("C06A3C", "Clay")).lathe(((0.39, 0.42), (0.37, 0.55)), 8,
                                                                  material("2F5A5E"))
    place("Urn", shared("Urn", build), at, {
        "health.max": 1, "health.linger": 0.03, "spawner.prefab": "Coin",
        "on.death": "self: spawn; self: burst debris; self: play smash.ogg"}, turn=anyhow())


# ---- Loot

def loot(item: str, at: Point, properties: Properties | None = None, wiring: str = "") -> None:
    """`item` is one of the bag's."""
    def build(shape: Shape) -> None:
        shine = material("FFC040", "Shine", glow=1.3)
        if item == "coin":
            shape.lathe(((0.17, -0.03), (0.21, 0), (0.17, 0.03)), 10, shine, (0, 0, 0.6), (90, 0, 0))
        elif item == "potion":
            shape.ball(0.22, material("FF2848", "Tonic", glow=1.6), (0, 0, 0.55))
            shape.rod((0, 0, 0.72), (0, 0, 0.92), 0.07, wood(2))
        elif item == "bomb":
            shape.ball(0.24, iron(), (0, 0, 0.55)).rod((0, 0, 0.75), (0.08, 0, 0.95), 0.04, shine)
        else:
            shape.lathe(((0.2, -0.03), (0.2, 0.03)), 6, shine, (0, 0, 1.45), (90, 0, 0))
            shape.box((0.07, 0.06, 0.7), shine, (0, 0, 0.65))
            shape.box((0.22, 0.06, 0.07), shine, (0.1, 0, 0.68)).box((0.18, 0.06, 0.07), shine,
                                                                     (0.1, 0, 0.82))
    sound = "coin.ogg" if item == "coin" else "found.ogg"
    wires = f"other: give {item}; other: play {sound}; self: burst glitter{wiring and '; '}{wiring}"
    holder = place(item.title(), None, at, properties)
    zone("Reach", (0, 0, 0.6), (1.6, 1.6, 1.6), {"pickup": True, "on.collect": f"{wires}; parent: destroy"},
         parent=holder)
    place("Spinner", shared(item.title(), build, solid=False), ORIGIN, {"mover.spin": 140}, parent=holder)
