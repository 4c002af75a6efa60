"""Builds the two levels in Blender from the plans below. Its argument is the folder of textures.

    # %  walls    =  glowing wall   I  pillar   c  crate   o  barrel   ~  slag   *  lamp   f  fire
    P  player     X  exit           D  door     G  gate, which the key unlocks   B  opens as the boss dies
    t  stoker     e  watcher        W  the boss
    h  health     a  bullets        s  shells   S  shotgun   k  key
"""

import sys
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from kit.blend import Point, Properties, Shape, lamp, linear, material, place, save, start

CELL, HEIGHT, DOOR_HEIGHT = 2, 4, 3  # metres
TILE = 4  # metres that a texture covers
WALLS = "#%="
TEXTURES = Path(sys.argv[-1])


class Level(NamedTuple):
    name: str
    greeting: str
    walls: tuple[str, str, str]  # the texture for each of WALLS
    floor: str
    liquid: str
    glow: str
    lamps: str
    fog: str
    shells: int  # at the start, unless the player comes from the level before
    leads_to: str
    plan: str


FOUNDRY = Level("foundry", "The foundry: find the gold key", ("plating", "brick", "furnace"), "deck", "slag",
                "FF7A2A", "BFF0FF", "1A1420", 0, "vats.glb", """
    %%%=%=%=%%%###############
    %h~~~~~~~a%####=#=########
    %....k....%####.X.########
    =.t.....e.=####t.h########
    %.I..*..I.%%%%%%G%%%%%####
    %o...t...s%%=~f...f~=%####
    %%%%%D%%%%%%%~..t..~%%####
    #####.######...e.....#####
    #ch..*..ec##.I..*..I.##ch#
    #c.t...o..##t.......o#.t.#
    #...cc....##...~~~...D.*.#
    #s.*.c.*..SD...~~~...#..e#
    #c.t....a.##.I..*..I.#a.c#
    ############o.......a#####
    ################D#########
    #############%=...=%######
    #############c..*..a######
    #############c.....o######
    #############cc.P..c######
    ##########################
""")

VATS = Level("vats", "The vats: put out the Smelter", ("stone", "plating", "vat"), "flags", "ooze",
             "70FF50", "FFC8A0", "160E24", 10, "", """
    ###########=#=###########
    ###########.X.###########
    #######=##=#B#=##=#######
    ######h~~.f...f.~~s######
    ######.~....W....~.######
    ######=..I..*..I..=######
    ######.e.........e.######
    ######o..I..*..I..o######
    ######s...........h######
    %%%%%%%%####.####=##=##=#
    %ch.t.s%####h####~~.k.~~#
    %..*..e%#=##G##=#.e...t.#
    %.t.cc.%.f..t..f#..I*I..#
    %o..c..%.~.....e#h.....o#
    %..*...D.~..*..~#.t...e.#
    %a..o.c%e.I...I.###.#####
    %%%%%%%%....~...D.*..ts##
    ########a..~~~.o#########
    ########........#########
    ############D############
    ##########=...=##########
    ##########s.*.h##########
    ##########a.P.c##########
    #########################
""")

FRAMES = "hasSko"  # the order of things.png
PICKUPS: dict[str, tuple[str, Properties, str]] = {
    "h": ("Medkit", {"pickup.health": 25}, "other: play pickup.ogg; other: say Patched up"),
    "a": ("Bullets", {"pickup.ammo": 16, "pickup.weapon": "Pistol"},
          "other: play pickup.ogg; other: say Bullets"),
    "s": ("Shells", {"pickup.ammo": 6, "pickup.weapon": "Shotgun"},
          "other: play pickup.ogg; other: say Shells"),
    "S": ("Spare shotgun", {"pickup.ammo": 8, "pickup.weapon": "Shotgun"},
          "other: play key.ogg; other: say A shotgun!; Pistol: disable; Shotgun: enable"),
    "k": ("Key", {"pickup": True}, "other: play key.ogg; other: say The gold key!; Gate: unlock"),
}
FOES: dict[str, tuple[str, Properties]] = {
    "t": ("Stoker", {"health.max": 45, "character.speed": 2.6, "agent.keep": 6, "weapon.damage": 12,
                     "weapon.projectile": "Venom", "weapon.speed": 13, "weapon.cooldown": 1.6}),
    "e": ("Watcher", {"health.max": 30, "character.speed": 4, "agent.stop": 2.8, "weapon.damage": 8,
                      "weapon.range": 9, "weapon.speed": 9, "weapon.cooldown": 1.2}),
    "W": ("Smelter", {"health.max": 600, "character.speed": 2.2, "character.height": 3, "sprite.height": 3.6,
                      "gauge.title": "The Smelter",
                      "character.radius": 1.1,  # too wide to leave its hall
                      "agent.stop": 5, "weapon.damage": 18, "weapon.pellets": 5, "weapon.spread": 13,
                      "weapon.speed": 11, "weapon.cooldown": 1.5, "weapon.range": 24,
                      "on.death": "Seal: open; Seal: play door.ogg; Player: say The way out is open"}),
}


def texture(name: str, glow: float = 0) -> Any:
    return material("000000", image=TEXTURES / f"{name}.png", pixelated=True, glow=glow, roughness=1)


def sprite(image: str, columns: int, height: float, frame: int = 0) -> Properties:
    return {"sprite.image": image, "sprite.columns": columns, "sprite.height": height, "sprite.frame": frame,
            "sprite.pixelated": True}


def stand_in(size: Point) -> Any:
    """What is seen in Blender where the game shows a sprite."""
    return Shape().box(size, material("C04080")).mesh("Stand-in")


def light(at: Point, height: float, watts: float, color: str, reach: float, parent: Any = None) -> None:
    lamp("Light", "POINT", (at[0], at[1], height), watts, color, {"light.range": reach}, parent=parent)


def add_player(level: Level, at: Point) -> None:
    player = place("Player", None, at, {
        "player": True, "character.speed": 6.5, "character.jump": 0.7, "camera.tilt": 3.0, "camera.fov": 66,
        "health.max": 100, "health.grace": 0.3, "team.name": "player", "hands.reach": 3.0}, turn=(0, 0, 180))
    place("Pistol", None, properties={
        "weapon.kind": "hitscan", "weapon.damage": 15, "weapon.cooldown": 0.3, "weapon.spread": 0.6,
        "weapon.ammo": 30, "weapon.max_ammo": 99, "weapon.knockback": 1.0}, parent=player)
    place("Shotgun", None, properties={
        "weapon.kind": "hitscan", "weapon.damage": 8, "weapon.cooldown": 0.8, "weapon.spread": 5.0,
        "weapon.pellets": 9, "weapon.ammo": level.shells, "weapon.max_ammo": 30, "weapon.knockback": 0.5,
        "enabled": False}, parent=player)


def add_bolts() -> None:
    for name, frame, color in (("Venom", 0, "70FF50"), ("Cinder", 2, "FF7A2A")):
        bolt = place(name, None, (0, 0, -3), sprite("bolts.png", 4, 0.6, frame) | {
            "prefab": True, "projectile.radius": 0.15, "sprite.frames": 2, "sprite.unlit": True,
            "sprite.facing": "billboard", "sprite.color": [1.6, 1.6, 1.6]})
        light((0, 0), 0, 50, color, 4, bolt)


def add_foe(letter: str, at: Point) -> None:
    name, own = FOES[letter]
    place(name, stand_in((0.8, 0.8, 1.9)), at, sprite(f"{name.lower()}.png", 9, 2.2) | {
        "sprite.rows": 8, "sprite.directions": 8, "team.name": "works", "health.linger": 1e6,
        "character.radius": 0.5, "character.height": 1.9,
        "agent.chase": "Player", "agent.sight": True, "agent.range": 24, "agent.patience": 30,
        "weapon.kind": "projectile", "weapon.projectile": "Cinder", "weapon.target": "Player",
        "weapon.range": 16, "weapon.windup": 0.4, "weapon.spread": 2.0,
        "on.notice": "self: play alert.ogg"} | own)


def add_pickup(letter: str, at: Point) -> None:
    name, gives, wiring = PICKUPS[letter]
    looks = sprite("things.png", len(FRAMES), 1.2, FRAMES.index(letter)) | {"sprite.unlit": True}
    thing = place(name, stand_in((1.3, 1.3, 1.2)), at, looks | gives | {"on.collect": wiring})
    if letter in "kS":
        light((0, 0), 1, 90, "FFD860", 5, thing)


def add_door(letter: str, at: Point, turn: Point, fittings: Shape) -> None:
    name = {"D": "Door", "G": "Gate", "B": "Seal"}[letter]
    properties: Properties = {"mover.offset": [0, 0, DOOR_HEIGHT - 0.1], "mover.seconds": 0.7}
    if letter != "B":
        properties |= {"usable.prompt": "Open", "usable.once": True, "usable.locked": letter == "G",
                       "on.use": "self: open; self: play door.ogg"}
    leaf = Shape().box((CELL, 0.3, DOOR_HEIGHT), texture(name.lower()))
    place(name, leaf.mesh(name, tile=TILE), at, properties, turn=turn)
    fittings.box((CELL, CELL, HEIGHT - DOOR_HEIGHT), texture("girder"), (at[0], at[1], DOOR_HEIGHT))
    lamp("Light", "POINT", (at[0], at[1], 2.2), 30, "FFE0B0", {"light.range": 4, "light.shadow": False})


def add_prop(level: Level, letter: str, at: Point, fittings: Shape) -> None:
    x, y, _ = at
    girder = texture("girder")
    if letter == "I":
        fittings.box((1, 1, HEIGHT), girder, at)
        fittings.box((1.06, 1.06, 0.12), material(level.glow, glow=2), (x, y, 2.4))
    elif letter == "*":
        fittings.box((1.5, 1.5, 0.15), girder, (x, y, HEIGHT - 0.15))
        fittings.box((1.1, 1.1, 0.1), material(level.lamps, glow=2), (x, y, HEIGHT - 0.2))
        light(at, 3, 1400, level.lamps, 11)
    elif letter == "f":
        fittings.lathe([(0.4, 0), (0.2, 0.2), (0.2, 0.8), (0.5, 1.1)], 6, girder, at)
        place("Fire", None, (x, y, 1.15), {"particles.kind": "fire", "particles.scale": 0.9})
        light(at, 1.9, 420, "FF9040", 8)
    elif letter == "c":
        crate = Shape().box((1.5, 1.5, 1.5), texture("crate"), (0.75, 0.75, 0))
        place("Crate", crate.mesh("Crate", tile=1.5), (x - 0.75, y - 0.75, 0))
    elif letter == "o":
        looks = sprite("things.png", len(FRAMES), 1.2, FRAMES.index(letter))
        place("Barrel", stand_in((0.8, 0.8, 1.1)), at,
              looks | {"health.max": 15, "explosive.radius": 4.5, "explosive.damage": 90})
    elif letter == "~":
        pool = Shape().box((CELL, CELL, 0.04), texture(level.liquid, glow=1.3), at)
        place("Slag", pool.mesh("Slag", tile=TILE), properties={
            "trigger": True, "visible": True, "hazard.damage": 4, "hazard.rate": 12})
        light(at, 0.9, 70, level.glow, 3.5)
    elif letter == "X":
        pad = Shape().lathe([(0.9, 0), (0.9, 0.08)], 8, material("60E8FF", glow=2))
        place("Exit", pad.mesh("Exit"), at, {
            "exit.level": level.leads_to, "visible": True, "particles.kind": "glitter",
            "particles.radius": 0.7, "particles.color": linear("60E8FF", 3)})
        place("Sign", None, (x, y, 1.6), {"caption.text": "EXIT", "caption.size": 36})
        light(at, 1.5, 160, "60E8FF", 6)


def add_shell(level: Level, rows: list[str]) -> None:
    """Beams and a box for each run of wall. The floor and roof come last, so nothing hidden is shaded."""
    width, depth = len(rows[0]) * CELL, len(rows) * CELL
    shell = Shape()
    for row, letters in enumerate(rows):
        if row % 2:
            shell.box((width - 1, 0.35, 0.35), texture("girder"), (width / 2, -row * CELL, HEIGHT - 0.35))
        for letter, run in groupby(enumerate(letters), key=lambda cell: cell[1]):
            columns = [column for column, _ in run]
            if letter in WALLS:
                paint = texture(level.walls[WALLS.index(letter)], glow=1.4 * (letter == "="))
                middle = ((columns[0] + len(columns) / 2) * CELL, -(row + 0.5) * CELL, 0)
                shell.box((len(columns) * CELL, CELL, HEIGHT), paint, middle)
    shell.box((width, depth, 1), texture(level.floor), (width / 2, -depth / 2, -1))
    shell.box((width, depth, 1), texture("roof"), (width / 2, -depth / 2, HEIGHT))
    place("Walls", shell.mesh("Walls", tile=TILE))


def in_front_of(rows: list[str], row: int, column: int) -> Point:
    """A point just off the open side of a wall's cell."""
    cells = {(x, y): letter for y, letters in enumerate(rows) for x, letter in enumerate(letters)}
    x, y = next((x, y) for x, y in ((0, 1), (0, -1), (1, 0), (-1, 0))
                if cells.get((column + x, row + y), "#") not in WALLS)
    return (column + 0.5 + 0.8 * x) * CELL, -(row + 0.5 + 0.8 * y) * CELL, 0


def build(level: Level) -> None:
    start({"level.music": f"{level.name}.ogg", "level.ambient": [0.15, 0.15, 0.24], "level.fog": 0.022,
           "level.fog_color": linear(level.fog), "flow.state": "title" if level is FOUNDRY else "playing",
           "on.win": "self: play win.ogg", "on.lose": "self: play lose.ogg",
           "on.begin": f"Player: say {level.greeting}"})
    rows = level.plan.split()
    add_shell(level, rows)
    add_bolts()
    fittings = Shape()
    for row, letters in enumerate(rows):
        for column, letter in enumerate(letters):
            at = ((column + 0.5) * CELL, -(row + 0.5) * CELL, 0)
            if letter == "P":
                add_player(level, at)
            elif letter == "=":
                light(in_front_of(rows, row, column), 1.4, 220, level.glow, 7)
            elif letter in "DGB":
                add_door(letter, at, (0, 0, 0 if letters[column - 1] in WALLS else 90), fittings)
            elif letter in FOES:
                add_foe(letter, at)
            elif letter in PICKUPS:
                add_pickup(letter, at)
            else:
                add_prop(level, letter, at, fittings)
    place("Fittings", fittings.mesh("Fittings", tile=TILE))
    save(Path(__file__).with_name(f"{level.name}.blend"))


build(FOUNDRY)
build(VATS)
