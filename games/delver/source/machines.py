"""What moves in the keep: doors, gates, blades, the bridge, the cart, and the water with its ladder."""

import math
from typing import Any

from kit.blend import ORIGIN, Point, Properties, Shape, lamp, linear, material, place

from delver.source.masonry import shared
from delver.source.props import FIRELIGHT, gold, iron, wood, zone

APART: Properties = {"collider.layers": 4, "collider.mask": 4}  # what is on this layer meets nothing else


def hinge(at: Point, turn: Point, a: Any, b: Any = None, properties: Properties | None = None) -> None:
    ends = {"joint.a": a.name} | ({"joint.b": b.name} if b else {})
    place("Hinge", None, at, {"joint.kind": "hinge"} | ends | (properties or {}), turn=turn)


def doors(at: Point) -> None:
    """Two leaves that fit an archway across X, and stay where they are pushed."""
    def build(shape: Shape) -> None:
        for board in range(4):
            edges = (0.33 * board, 0.33 * board + 0.32)
            outline = [(x, z) for x in edges for z in (0.06, 2.05 + math.sqrt(1.35 ** 2 - (1.33 - x) ** 2))]
            shape.hull([(x, y, z) for x, z in outline for y in (-0.05, 0.05)], wood(board))
        for z in (0.5, 1.9):
            shape.box((1.25, 0.14, 0.13), iron(), (0.64, 0, z))
        shape.lathe(((0.11, -0.1), (0.11, 0.1)), 8, gold(), (1.1, 0, 1.25), (90, 0, 0))
    x, y, z = at
    for side in (-1, 1):
        edge = (x + 1.325 * side, y, z)
        leaf = place("Door", shared("Door", build), edge, {"body.mass": 35}, turn=(0, 0, 90 + 90 * side))
        hinge(edge, ORIGIN, leaf, None, {"joint.min": -88, "joint.max": 88, "joint.friction": 12})
    zone("Threshold", (x, y, z + 1), (2.6, 0.4, 2),
         {"on.enter": "self: play creak.ogg; self: disable after 0.1"})


def portcullis(name: str, at: Point, properties: Properties | None = None) -> None:
    def build(shape: Shape) -> None:
        for i in range(-3, 4):
            shape.box((0.09, 0.09, 3.6), iron(), (0.38 * i, 0, 0))
        for z in (0.5, 1.3, 2.1, 2.9):
            shape.box((2.9, 0.13, 0.1), iron(), (0, 0, z))
        shape.box((0.4, 0.2, 0.45), gold(), (0, 0, 1.12), bevel=0.05)
    place(name, shared("Portcullis", build), at,
          {"mover.offset": (0, 0, 3.2), "mover.seconds": 2, "collider.shape": "box"} | (properties or {}))


def blade(pivot: Point, lean: float, speed: float) -> None:
    """It hangs across X on a chain of hinged bodies, and starts `lean` degrees to one side.

    `speed` is at the bottom of its swing. Blades of different speeds fall out of step.
    """
    def build_links(shape: Shape) -> None:
        for link in range(4):
            for side in (-0.08, 0.08):
                x, y = (side, 0) if link % 2 else (0, side)
                top, bottom = 0.04 - 0.35 * link, -0.39 - 0.35 * link
                for start, end in (((0, 0, top), (x, y, top - 0.09)),
                                   ((x, y, top - 0.08), (x, y, bottom + 0.08)),
                                   ((x, y, bottom + 0.09), (0, 0, bottom))):
                    shape.rod(start, end, 0.03, iron(), 4)

    def build_blade(shape: Shape) -> None:
        steel = material("D8DCE8", "Steel", roughness=0.3, metal=0.4)
        shape.rod(ORIGIN, (0, 0, -0.9), 0.09, iron()).ball(0.2, gold(), (0, 0, -0.75), 1)
        for i in range(-4, 4):
            angles = (0.3 * i, 0.3 * (i + 1))
            edge = [(1.35 * math.sin(a), 0, -0.1 - 1.35 * math.cos(a)) for a in angles]
            back = [(1.25 * math.sin(a), y, -0.45 - 0.35 * math.cos(a)) for a in angles
                    for y in (-0.07, 0.07)]
            shape.hull([*edge, *back], steel)

    x, y, z = pivot
    above = None
    for i in range(5):
        at = (x - 1.4 * i * math.sin(math.radians(lean)), y, z - 1.4 * i * math.cos(math.radians(lean)))
        name, build, mass = ("Chain", build_links, 8) if i < 4 else ("Blade", build_blade, 200)
        part = place(name, shared(name, build), at, APART | {"body.mass": mass, "collider.shape": "box"},
                     turn=(0, lean, 0))
        hinge(at, (90, 0, 0), part, above)
        above = part
    zone("Edge", (0, 0, -0.95), (2.2, 0.25, 1), {"trigger.by": "*", "collider.mask": 1, "hazard.damage": 20,
                                                 "hazard.knockback": 6}, parent=above)
    zone("Escapement", (x, y, z - 6.4), (0.1, 0.5, 0.5),
         APART | {"trigger.by": "Blade*", "on.enter": f"other: hurry {speed}; self: play blade.ogg"})


def bridge(start: Point, length: float, planks: int) -> None:
    """It runs along +Y, and sags."""
    pitch, rope = length / planks, material("C8A468", "Rope")

    def build_ropes(shape: Shape) -> None:
        for x in (-1.15, 1.15):
            shape.rod((x, 0, 0), (x, 0, 1), 0.02, rope, 4)
            for z in (0, 1):
                shape.rod((x, -0.53 * pitch, z), (x, 0.53 * pitch, z), 0.04, rope, 5)

    def build_plank(shape: Shape) -> None:
        for half in (-1, 1):
            shape.box((2.5 + 0.08 * half, 0.44 * pitch, 0.1), wood(half), (0, half * pitch / 4, -0.1),
                      bevel=0.015)

    x, y, z = start
    knots = [(x, y + pitch * i, z - 2.4 * i / planks * (1 - i / planks)) for i in range(planks + 1)]
    before = None
    for near, far in zip(knots, knots[1:]):
        slope = math.degrees(math.atan2(far[2] - near[2], pitch))
        plank = place("Plank", shared("Plank", build_plank), [(a + b) / 2 for a, b in zip(near, far)],
                      {"body.mass": 30, "body.drag": 0.8, "collider.shape": "box"}, turn=(slope, 0, 0))
        place("Ropes", shared("Ropes", build_ropes, solid=False), parent=plank)
        hinge(near, (0, 90, 0), plank, before)
        before = plank
    hinge(knots[-1], (0, 90, 0), before)
    post = shared("Post", lambda shape: shape.lathe(((0.15, 0), (0.13, 1.25), (0.05, 1.35)), 6, wood(1)))
    for side in (-1.2, 1.2):
        for end in (-0.15, length + 0.15):
            place("Post", post, (x + side, y + end, z))


def cart(at: Point, facing: float) -> None:
    """It seats four, and whatever it hits is hurt."""
    def build_wheel(shape: Shape) -> None:
        shape.lathe(((0.42, -0.08), (0.42, 0.08)), 12, iron(), turn=(0, 90, 0))
        for spoke in range(3):
            shape.lathe(((0.1, -0.35), (0.1, 0.35)), 4, wood(2), turn=(60 * spoke, 0, 0))
            shape.lathe(((0.14, -0.13), (0.14, 0.13)), 6, gold(), turn=(0, 90, 0))

    tub = Shape().box((1.6, 2.6, 0.15), wood(1), (0, 0, 0.4))
    for side in (-1, 1):
        for board in range(2):
            tub.box((0.1, 2.6, 0.27), wood(board), (0.78 * side, 0, 0.55 + 0.28 * board), bevel=0.02)
            tub.box((1.6, 0.1, 0.27), wood(board), (0, 1.27 * side, 0.55 + 0.28 * board), bevel=0.02)
        for end in (-1, 1):
            tub.box((0.16, 0.16, 0.75), iron(), (0.78 * side, 1.27 * end, 0.4))
    tub.hull([(0, -2, 0.35), (0, -1.5, 1)] + [(x, -1.3, z) for x in (-0.95, 0.95) for z in (0.35, 0.95)],
             iron())
    tub.ball(0.14, material(FIRELIGHT, glow=4), (0, -1.45, 1.15), 1)
    chassis = place("Cart", tub.mesh("Cart"), at, {
        "vehicle.speed": 11, "vehicle.acceleration": 8, "vehicle.turn": 40, "body.mass": 500,
        "usable.prompt": "Ride", "team.name": "delvers", "on.hit": "other: damage 200"}, turn=(0, 0, facing))
    lamp("Headlamp", "SPOT", (0, -1.75, 1.25), 700, "FFD8A0", {"light.range": 14}, toward=(0, -1, -0.15),
         cone=80,
         parent=chassis)
    for seat, (x, y) in enumerate(((1, -1), (-1, -1), (1, 1), (-1, 1))):
        place("Wheel", shared("Wheel", build_wheel), (0.95 * x, 0.85 * y, 0.42), {"wheel": True},
              parent=chassis)
        place("Seat", None, (0.36 * x, 0.55 * y, 0.55), {"vehicle_seat.passenger": seat > 0}, parent=chassis)


def barricade(at: Point, wiring: str) -> None:
    """Across a passage along Y. When it breaks, loose boards take its place."""
    def build(shape: Shape) -> None:
        shape.box((3.5, 0.12, 0.42), wood(2), bevel=0.02)

    x, y, z = at
    whole = Shape()
    for row in range(7):
        tilt = (0, 3 * (-1) ** row, 0)
        whole.box((4, 0.12, 0.42), wood(row), (0, 0, 0.1 + 0.55 * row), tilt, 0.02)
        place("Board", shared("Board", build), (x, y + 0.3, z + 0.2 + 0.52 * row),
              {"enabled": False, "body.mass": 4, "body.velocity": (0, 4 + row, 1), "lifetime.seconds": 5,
               "body.spin": (200, 0, 25 * (row - 3))})
    for side in (-1, 1):
        whole.box((0.3, 0.2, 4), wood(1), (1.3 * side, 0.15, 0))
    zone("Run-up", (x, y - 0.6, z + 1), (2, 1.2, 2),  # so that the cart bursts through at speed
         {"trigger.by": "Cart", "on.enter": "Barricade: kill; self: disable"})
    place("Barricade", whole.mesh("Barricade"), at, {
        "collider.shape": "box", "health.max": 200, "gauge": True,
        "on.death": f"Board*: enable; self: burst dust; self: play blast.ogg; self: slow 0.8; {wiring}"})


def ladder(at: Point, height: float) -> None:
    shape = Shape()
    for side in (-0.45, 0.45):
        shape.box((0.1, 0.1, height), wood(), (side, 0, 0))
    for rung in range(1, round(height / 0.35)):
        shape.rod((-0.45, 0, 0.35 * rung), (0.45, 0, 0.35 * rung), 0.035, wood(2))
    place("Ladder", shape.mesh("Ladder"), at, {"ladder": True})


def pool(at: Point, size: Point) -> None:
    """`at` is the middle of its surface."""
    paint = material("0C5864", "Water", roughness=0.08)
    paint.blend_method = "BLEND"
    paint.node_tree.nodes["Principled BSDF"].inputs["Alpha"].default_value = 0.75
    corners = [(i * size[0] / 2, j * size[1] / 2, 0) for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    place("Pool", Shape().face(corners, paint).mesh("Pool"), at, {"water": True})
    lamp("Deep light", "POINT", (at[0], at[1], at[2] - 0.6), 260, "40E0D8", {"light.range": 14})


def missiles() -> None:
    """The prefabs that weapons throw."""
    place("Firebomb", Shape().ball(0.18, iron()).mesh("Firebomb"), ORIGIN, {
        "prefab": True, "projectile.gravity": 0.7, "projectile.radius": 0.2, "explosive.radius": 5,
        "explosive.damage": 130, "explosive.knockback": 14, "particles.kind": "sparks",
        "on.explode": "self: burst fireball; self: play blast.ogg"})
    place("Bolt", Shape().ball(0.16, material("48E8FF", "Soul", glow=6), detail=1).mesh("Bolt"), ORIGIN, {
        "prefab": True, "projectile.radius": 0.16, "particles.kind": "glitter",
        "particles.color": (*linear("48E8FF", 3), 1)})
