"""Run by Blender. Builds the title scene and each chamber of plans.py, as a .blend and a .glb."""

import math
import random
from pathlib import Path

from kit.blend import Point, Properties, Shape, lamp, linear, place, save, start

from puzzler.source import models
from puzzler.source.explorer import add_explorer
from puzzler.source.models import DOOR_HEIGHT, DOOR_WIDTH, EMBER, GOLD, TURQUOISE, mesh
from puzzler.source.plans import CHAMBERS, Chamber, Stop

HERE = Path(__file__).parent
LAVA, ROOF = -2.0, 17.0  # heights. masonry.glsl knows the first
HALF_WIDTH, SOUTH = 28.0, -26.0
LAVA_LAYER = 2  # rocks do not meet it, so they sink
SCENERY = {"collider.shape": "none"}


def above(at: Point, height: float) -> Point:
    return at[0], at[1], at[2] + height


def begin(properties: Properties) -> None:
    start({**properties, "level.music": "theme.ogg",
           "level.ambient": (0.11, 0.16, 0.32), "level.fog": 0.006, "level.fog_color": linear("40182A"),
           "on.win": "Player: play win.ogg", "on.lose": "Player: play lose.ogg"})
    lamp("Sun", "SUN", (0, 0, 30), 4, "DCE6FF", toward=(0.3, 0.5, -0.85))


# ---- The hall

def add_hall(color: str, door: Point) -> None:
    x, north, sill = door
    wall, height, length, middle = models.stone(color, "Wall"), ROOF + 6, north - SOUTH, (north + SOUTH) / 2
    shape = Shape().box((2 * HALF_WIDTH, 2, height), wall, (0, SOUTH - 1, -5))
    shape.box((DOOR_WIDTH, 2, height - 5 - sill - DOOR_HEIGHT), wall, (x, north + 1, sill + DOOR_HEIGHT))
    for side in (-1, 1):
        shape.box((2, length, height), wall, (side * (HALF_WIDTH + 1), middle, -5))
        shape.box((HALF_WIDTH, 8, height), wall, (x + side * (HALF_WIDTH + DOOR_WIDTH) / 2, north + 4, -5))
        shape.box((20, length, 1), wall, (side * 20 - 2, middle, ROOF))  # the sun comes in between these
    for y in range(int(SOUTH), int(north), 7):
        shape.box((2 * HALF_WIDTH, 2.2, 1.4), models.basalt(), (0, y, ROOF - 1))
    place("Hall", shape.mesh("Hall"))

    for side in (-1, 1):
        inward, edge = (0, 0, -90 * side), side * HALF_WIDTH
        for y in (-19, -5, 9):
            place("Column", mesh(models.column), (edge - side, y, LAVA - 0.5), SCENERY)
        place("Column", mesh(models.column), (side * 23, north - 1, LAVA - 0.5), SCENERY)
        for y in (-12, 16):
            add_lava_fall((edge - side * 0.8, y, LAVA), inward)
        add_lava_fall((x + side * 18, north - 0.8, LAVA), (0, 0, 0))
        add_guardian((x + side * 11.5, north - 2, LAVA), (0, 0, 0))
        add_lava_fall((side * 17, SOUTH + 0.8, LAVA), (0, 0, 180))
        add_guardian((side * 9, SOUTH + 1.5, LAVA), (0, 0, 180))
        add_guardian((edge - side * 1.5, 2, LAVA), inward)


def add_guardian(at: Point, turn: Point) -> None:
    guardian = place("Guardian", mesh(models.guardian), at, SCENERY, turn=turn)
    lamp("Footlight", "SPOT", (0, -7.5, 1), 5000, "FF9450", {"light.range": 22}, toward=(0, 0.65, 1), cone=50,
         parent=guardian)


def add_lava_fall(at: Point, turn: Point) -> None:
    fall = place("Lava fall", mesh(models.lava_fall), at, {"sound.file": "lava.ogg", **SCENERY}, turn=turn)
    lamp("Lava light", "POINT", (0, -3.2, 5), 900, EMBER, {"light.range": 12}, parent=fall)


def add_brazier(at: Point) -> None:
    fire = {"particles.kind": "fire", "particles.scale": 1.3, "sound.file": "fire.ogg", "sound.range": 14}
    brazier = place("Brazier", mesh(models.brazier), at, {**fire, **SCENERY})
    lamp("Firelight", "POINT", (0, 0, 1), 480, "FFA050", {"light.range": 10}, parent=brazier)


def add_great_door(at: Point, way_out: Properties) -> None:
    x, y, z = at
    place("Portal", mesh(models.portal), (x, y - 0.7, z))
    place("Passage", mesh(models.passage), at)
    for side in (-1, 1):
        slide = {"mover.offset": (side * 3.2, 0, 0), "mover.seconds": 4.0, "collider.shape": "box"}
        place("Door west" if side < 0 else "Door east", mesh(models.door_leaf, side), (x, y + 0.4, z), slide)
        add_brazier((x + side * 5.6, y - 4.5, z + 1.6))
    lamp("Door light", "SPOT", (x, y - 12, 15), 5000, "FFE0B0", {"light.range": 30}, toward=(0, 1, -0.7))
    lamp("Daylight", "SPOT", (x, y + 6.8, z + 4), 6000, "FFE2A8", {"enabled": False, "light.range": 45},
         toward=(0, -1, -0.3), cone=70)
    place("Exit", None, (x, y + 5, z + 2), way_out, scale=(DOOR_WIDTH / 2, 1.5, 2))


# ---- Lava

def add_lava() -> None:
    lake = Shape().box((2 * HALF_WIDTH + 2, 64, 1), models.lava(), (0, 0, -1)).mesh("Lava")
    place("Lava", lake, (0, 3, LAVA), {"collider.layers": LAVA_LAYER, "hazard.rate": 10000})
    splash = {"trigger.by": "Rock*", "on.enter": "other: burst sparks; other: play splash.ogg"}
    place("Lava surface", None, (0, 3, LAVA + 0.3), splash, scale=(HALF_WIDTH, 32, 0.05))
    embers = {"particles.kind": "dots", "particles.radius": 22, "particles.rate": 70, "particles.seconds": 6,
              "particles.gravity": -0.3, "particles.size": 0.07, "particles.color": (6.0, 1.6, 0.2, 1.0)}
    place("Embers", None, (0, 0, LAVA), embers)

    rock = place("Rock", mesh(models.rock), (0, 0, -8), {
        "prefab": True, "body.density": 300, "collider.shape": "sphere", "collider.mask": 1,
        "hazard.damage": 25, "hazard.knockback": 2, "particles.kind": "fire", "particles.scale": 1.1})
    lamp("Rock light", "POINT", (0, 0, 0), 120, EMBER, {"light.range": 5}, parent=rock)


def add_spawners(count: int, stops: list[Stop], north: float) -> None:
    """Scatters them near the platforms. The larger the rock, the lower it flies."""
    dice = random.Random(count)
    waves = place("Eruptions", None, properties={"waves.interval": 1.3, "waves.least": 2,
                                                 "waves.most": count // 4})
    while len(waves.children) < count:
        x, y = dice.uniform(4 - HALF_WIDTH, HALF_WIDTH - 4), dice.uniform(SOUTH + 12, north - 6)
        clearance = min(math.dist((x, y), stop.along(share)[:2]) - stop.radius
                        for stop in stops for share in (0, 0.5, 1))
        if 1.5 < clearance < 6 and all(math.dist((x, y), other.location[:2]) > 3 for other in waves.children):
            size = dice.uniform(0.7, 1.8)
            throw = {"spawner.prefab": "Rock", "spawner.force": round(16 - 3 * size, 1), "spawner.cone": 9,
                     "spawner.spin": 300, "spawner.vary_speed": 0.15, "spawner.lifetime": 3.6}
            place("Spawner", None, (x, y, LAVA - 0.8), throw, scale=(size, size, size), parent=waves)


# ---- The puzzle

def add_platform(stop: Stop, name: str) -> None:
    at, properties = stop.at, dict[str, object]()
    if stop.kind in ("Ferry", "Lift"):
        properties = {"mover.offset": stop.travel, "mover.seconds": 3.5, "mover.loop": True}
    elif stop.kind == "Wheel":
        properties = {"mover.spin": 25}
    elif stop.kind == "Riser":
        at = (at[0], at[1], LAVA - 0.3)
        properties = {"mover.offset": (0, 0, stop.at[2] - at[2]), "mover.seconds": 2.5}
    platform = place(name, mesh(models.platform, stop.radius, bool(properties)), at, properties)
    if stop.kind not in ("Pillar", "Riser", "Terrace"):
        place("Inlay", mesh(models.inlay, 1), properties=SCENERY, scale=(stop.radius, stop.radius, 1),
              parent=platform)


def add_spotlight(name: str, at: Point, color: str, enabled: bool = True) -> None:
    lamp(name, "SPOT", above(at, 9), 3500, color, {"light.range": 14, "enabled": enabled}, cone=30)


def add_item(name: str, kind: str, at: Point, color: str, properties: Properties) -> None:
    place("Pedestal", mesh(models.pedestal, 0.9), at)
    sounds = {"on.take": "self: play take.ogg", "on.drop": "self: play land.ogg"}
    shape = mesh(models.orb if kind == "orb" else models.brick)
    item = place(name, shape, above(at, 0.9), {"item.kind": kind, **sounds, **properties})
    lamp("Shine", "POINT", (0, 0, 0.7), 25, color, {"light.range": 5}, parent=item)


def add_puzzle(chamber: Chamber) -> None:
    for side, x, way in zip(("west", "east"), (-2.4, 2.4), chamber.bricks):
        at = way[-1].at
        add_item(f"Brick {side}", "brick", at, TURQUOISE,
                 {"on.take": f"self: play take.ogg; Beacon {side}*: disable"})
        add_spotlight(f"Beacon {side} light", at, TURQUOISE)
        add_beacon(f"Beacon {side}", at, TURQUOISE, True)
        place(f"Plate {side}", mesh(models.plate), (x, 0, 0),
              {"socket.takes": "brick", "on.fill": "Lock: add; self: play place.ogg; self: burst glitter"})

    shrine = chamber.orb[-1].at
    reveal = "Canopy: open; Orb: enable; Beacon orb*: enable; Player: play reveal.ogg"
    if any(stop.kind == "Riser" for stop in chamber.orb):
        reveal += "; Riser*: open; Riser*: play grind.ogg"
    place("Lock", None, properties={"counter.target": 2, "on.reach": reveal})
    place("Canopy", mesh(models.canopy), shrine, {"mover.offset": (0, 0, 4.5), "mover.seconds": 3.0})
    add_item("Orb", "orb", shrine, GOLD,
             {"enabled": False, "on.take": "self: play take.ogg; Beacon orb*: disable"})
    lamp("Beacon orb light", "POINT", above(shrine, 3), 400, GOLD, {"light.range": 9, "enabled": False})
    add_beacon("Beacon orb", shrine, GOLD, False)

    opening = "Door west: open; Door east: open; Daylight: enable after 1; Door west: play grind.ogg"
    place("Altar", mesh(models.altar), properties={
        "socket.takes": "orb", "on.fill": f"{opening}; self: play reveal.ogg; self: burst glitter"})
    add_spotlight("Altar light", (0, 0, 0), "FFE0B0")


def add_beacon(name: str, at: Point, color: str, enabled: bool) -> None:
    """A column of sparks, by which an item is found from across the hall."""
    place(name, None, above(at, 1.2), {
        "enabled": enabled, "particles.kind": "dots", "particles.color": (*linear(color, 4), 1.0),
        "particles.rate": 70, "particles.radius": 0.3, "particles.gravity": -1.6, "particles.seconds": 3,
        "particles.size": 0.02, "particles.end_size": 0.12,
        "sound.file": "hum.ogg", "sound.range": 20, "sound.volume": 0.5})


def way_to(chamber: Chamber) -> Properties:
    """What is remembered, the title screen offers."""
    return {"exit.level": f"{chamber.file}.glb", "on.finish": f"self: remember {chamber.file}"}


def build_chamber(chamber: Chamber, number: int) -> None:
    begin({"chamber.name": chamber.name, "chamber.number": number})
    x, y, z = chamber.door[-1].at
    door = (x, y + 5, z + 0.15)
    add_hall(chamber.stone, door)
    is_last = number == len(CHAMBERS)
    add_great_door(door, {"exit": True} if is_last else way_to(CHAMBERS[number]))
    add_lava()
    add_spawners(chamber.spawners, chamber.stops, door[1])
    for index, stop in enumerate(chamber.stops):
        add_platform(stop, f"{stop.kind} {index}")
    for x in (-5.2, 5.2):
        add_brazier((x, -5.2, 1.3))
    add_puzzle(chamber)
    add_explorer(chamber.entry[-1].at)
    save(HERE / f"{chamber.file}.blend")


def build_title() -> None:
    begin({"flow.state": "title", "flow.live_title": True})
    ledge, door = Stop("Isle", (0, -2, 0)), (3, 22, 0.5)
    stops = [ledge, *(Stop("Pillar", (x, y, 0)) for x, y in ((2, 3.6), (0.5, 8), (3.5, 12), (2.5, 16)))]
    add_hall(CHAMBERS[0].stone, door)
    add_great_door(door, {})
    add_lava()
    add_spawners(20, stops, door[1])
    for stop in stops:
        add_platform(stop, stop.kind)
    add_spotlight("Ledge light", ledge.at, "FFE0B0")
    add_explorer(ledge.at)["health.invulnerable"] = True
    save(HERE / "title.blend")


build_title()
for index, plan in enumerate(CHAMBERS):
    build_chamber(plan, index + 1)
