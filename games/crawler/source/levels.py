"""Builds each level from its plan, and wires up its fights."""

import random
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import Any

from kit.blend import ORIGIN, Point, Properties, Shape, lamp, material, place, save, start

from crawler.source import cast, plans, props
from crawler.source.plans import CELL, Square, cells, places

FURNITURE: dict[str, Callable[[Point], None]] = {
    "I": props.pillar, "T": props.tomb, "Y": props.obelisk, "f": props.brazier, "u": props.urns,
    "b": props.barrels, "o": props.skulls, "+": props.potion, "x": props.grave, "G": props.gate,
    "F": lambda at: props.fire("Barrier", at, True), "E": lambda at: props.fire("Barrier", at, False),
}
MONSTERS = {"s": ("Skeleton", cast.SKELETON), "a": ("Acolyte", cast.ACOLYTE), "B": ("Butcher", cast.BUTCHER),
            "K": ("King", cast.KING)}
SCENE: Properties = {
    "level.music": "theme.ogg", "level.ambient": (0.06, 0.07, 0.15), "on.win": "self: play win.ogg",
    "on.lose": "self: play lose.ogg",
}


def runs(squares: set[Square]) -> Iterator[tuple[float, Point]]:
    """The length and the middle of each unbroken row."""
    for west, y in sorted(squares):
        if (west - CELL, y) not in squares:
            east = next(x for x in count(west, CELL) if (x + CELL, y) not in squares)
            yield east - west + CELL, ((west + east) / 2, y)


def build_walls(ground: set[Square]) -> None:
    """Walls between the camera and a floor are kept low, so that they hide nobody."""
    masonry = material("5E6488", "Masonry", properties={"shader": "flagstone"})
    coping = material("2C2E48", "Coping", properties={"shader": "flagstone"})
    border = {(x + i, y + j) for x, y in ground for i in (-CELL, 0, CELL) for j in (-CELL, 0, CELL)} - ground
    low = {(x, y) for x, y in border if {(x, y + CELL), (x - CELL, y), (x - CELL, y + CELL)} & ground}
    walls = Shape()
    for squares, height in ((low, 1), (border - low, 3)):
        for length, (x, y) in runs(squares):
            walls.box((length, CELL, height), masonry, (x, y, 0))
            walls.box((length, CELL, 0.1), coping, (x, y, height))
    place("Walls", walls.mesh("Walls"))


def build_rooms(plan: str, tint: str) -> None:
    ground = {at for at, letter in cells(plan).items() if letter != "#"}
    build_walls(ground)
    floor, paving = Shape(), material(tint, "Paving", properties={"shader": "flagstone"})
    for length, (x, y) in runs(ground):
        floor.box((length, CELL, 0.5), paving, (x, y, -0.5))
    for x in sorted({x for x, _ in places(plan, "=")}):
        aisle = [y for column, y in places(plan, "=@") if column == x]
        length, middle = max(aisle) - min(aisle) + CELL, (x, (max(aisle) + min(aisle)) / 2, 0)
        floor.box((1.9, length, 0.002), material("A87A30", "Braid"), middle)
        floor.box((1.7, length, 0.004), material("6A1828", "Carpet"), middle)
    abyss = material("07070E", "Abyss", properties={"shading": "unlit"})
    floor.box((200, 200, 0.1), abyss, (0, 0, -0.7)).box((200, 0.1, 30), abyss, (0, 60, -0.7))
    place("Floor", floor.mesh("Floor"), properties=props.UNSOLID)
    east, south = max(x for x, _ in ground) + CELL, min(y for _, y in ground) - CELL
    place("Ground", None, (east / 2, south / 2, -1), {"collider": True}, scale=(east / 2, -south / 2, 1))


def figure(name: str, at: Point, properties: Properties, facing: float = 0) -> Any:
    """The mesh stands in for the costume in Blender."""
    pawn = props.shared("Pawn", lambda shape: shape.lathe(((0.3, 0), (0.15, 1.7)), 6, props.iron()))
    return place(name, pawn, at, properties, turn=(0, 0, facing))


def begin(plan: str, tint: str, scene: Properties) -> None:
    random.seed(1)
    start(SCENE | scene)
    lamp("Moonlight", "SUN", (0, 0, 20), 0.85, "A8B8FF", toward=(0.45, 0.3, -0.85))
    build_rooms(plan, tint)
    props.prefabs()
    for (x, y), letter in cells(plan).items():
        if letter in FURNITURE:
            FURNITURE[letter]((x, y, 0))


def populate(plan: str, disguise: Callable[[Properties], Properties] = dict) -> dict[str, Any]:
    """Returns the last monster of each name."""
    monsters = {}
    for (x, y), letter in cells(plan).items():
        if letter in MONSTERS:
            name, properties = MONSTERS[letter]
            for spot in props.around((x, y), 3, 0.65, 0) if letter == "s" else [(x, y, 0)]:
                monsters[name] = figure(name, spot, disguise(properties), random.uniform(-25, 25))
    return monsters


def add_hero(name: str, plan: str, properties: Properties) -> Any:
    hero = figure(name, (*places(plan, "@")[0], 0), properties, 180)
    lamp("Lantern", "POINT", (0, 0, 3.4), 480, "FFDDB0", {"light.range": 11}, parent=hero)
    return hero


def begin_depth(plan: str, tint: str, name: str, task: str, next_level: str = "") -> dict[str, Any]:
    """Stairs to a next level heal the hero and save the progress. The last ones win the game."""
    begin(plan, tint, {"depth.name": name, "depth.task": task})
    place("Whirlwind", None, ORIGIN, cast.WHIRLWIND, parent=add_hero("Player", plan, cast.HERO))
    figure("Risen", ORIGIN, cast.RISEN)
    onward = {"exit.level": f"{next_level}.glb", "on.enter": f"self: remember {next_level}; other: heal 250"}
    way_out: Properties = {"exit": True, "trigger.by": "Player", **(onward if next_level else {})}
    props.stairs((*places(plan, "X")[0], 0), way_out)
    return populate(plan)


def tripwire(plan: str, wiring: str) -> None:
    (west, y), *_, (east, _) = places(plan, "!")
    properties = {"trigger.by": "Player", "on.enter": f"{wiring}; self: disable"}
    place("Tripwire", None, ((west + east) / 2, y, 1), properties, scale=((east - west) / 2 + CELL, 1, 1))


def title() -> None:
    def posing(properties: Properties) -> Properties:
        return {key: value for key, value in properties.items() if key.startswith(("costume", "animator"))}
    begin(plans.TITLE, "6C7492", {"flow.state": "title", "flow.live_title": True})
    populate(plans.TITLE, posing)
    add_hero("Knight", plans.TITLE, cast.KNIGHT)
    place("Player", None, (4, -19, 0), {"player": True, "camera.view": "top_down"})


def crypt() -> None:
    begin_depth(plans.CRYPT, "6C7492", "I. The Crypt", "Find the shining door", "ossuary")


def ossuary() -> None:
    begin_depth(plans.OSSUARY, "5C7078", "II. The Ossuary", "Slay them all to open the gate", "throne")
    tripwire(plans.OSSUARY, "Horde: start; Fight: start after 4; Player: play roar.ogg")
    place("Horde", None, ORIGIN, {"waves.spawners": "Grave*", "waves.least": 100, "waves.interval": 0.4,
                                  "waves.count": 10, "waves.running": False})
    place("Fight", None, ORIGIN, {
        "encounter.boss": "Butcher", "encounter.foes": "Risen*", "encounter.running": False,
        "on.clear": "Gate*: open; Player: play open.ogg"})


def throne() -> None:
    king = begin_depth(plans.THRONE, "70648A", "III. The Throne", "The fire dies with the king")["King"]
    place("Sceptre", None, ORIGIN, cast.BOLTS | {"enabled": False, "weapon.pellets": 3, "weapon.spread": 20,
                                                 "weapon.damage": 4}, parent=king)
    tripwire(plans.THRONE, "Barrier*: enable; Fight: start")
    place("Guard", None, ORIGIN, {"waves.spawners": "Grave*", "waves.least": 6, "waves.interval": 1.5,
                                  "waves.count": 7, "waves.running": False})
    fight = place("Fight", None, ORIGIN, {
        "encounter.boss": "King", "encounter.running": False,
        "on.clear": "Barrier*: disable; Guard: stop; Risen*: kill; Player: play open.ogg"})
    place("Duel", None, ORIGIN, {"phase.number": 1}, parent=fight)
    phases = ((2, "Muster", 0.75, "Guard: start"), (3, "Fury", 0.4, "Sceptre: enable"))
    for number, name, health, wiring in phases:
        place(name, None, ORIGIN, {"phase.number": number, "phase.health": health,
                                   "on.begin": f"{wiring}; other: play roar.ogg"}, parent=fight)


for build in (title, crypt, ossuary, throne):
    build()
    save(Path(__file__).with_name(f"{build.__name__}.blend"))
