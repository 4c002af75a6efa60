"""Builds each world's two levels: a set of rooms for the game to join, and the stage for an arena."""

import itertools
from pathlib import Path
from typing import Any

from healer.source import models, motions
from healer.source.models import FORGE, GARDEN, Palette
from kit.blend import Point, Properties, Shape, lamp, material, place, save, start

SOURCE = Path(__file__).parent

SIDE, DOOR = 14, 4  # metres across a room, and across a doorway
TILE = 1.6  # metres for each pixel of an arena's picture, as in generate.c
ARENA_MIDDLE = 8.5 * TILE
GHOST = {"collider.shape": "none"}
SIDES = {"S": (0, -1, 0), "E": (1, 0, 90), "N": (0, 1, 180), "W": (-1, 0, 270)}

# The doors of each room, and where its trees, its foes and its blocks may be.
Spots = list[tuple[float, float]]
ROOMS: dict[str, tuple[str, Spots, Spots, Spots]] = {
    "Room Grove": ("SN", [(-4.5, 4.5), (4.5, -4.5)], [(-4, 0), (4, 1), (0, 1)], [(-2, -3), (2, 3), (-4, -4)]),
    "Room Bend": ("SE", [(-4.5, 4.5), (3.5, -3.5)], [(-3, 1), (0, 4), (-1, -1), (4, 4)], [(1, 1), (-4, -3)]),
    "Room Court": ("SEW", [(0, 4.5)], [(-4, 4), (4, 4), (0, 1)], [(-3, -2), (3, -2), (-1.5, -2), (1.5, -2)]),
}


def begin(palette: Palette, properties: Properties) -> None:
    start({"level.ambient": palette.ambient, "on.win": "self: play win.ogg", "on.lose": "self: play lose.ogg",
           **properties})
    lamp("Sun", "SUN", (0, 0, 30), 1.25, palette.sun, toward=(0.5, 0.35, -0.8))
    sea = models.sea(palette, 40)
    for x, y in itertools.product(range(-120, 121, 40), repeat=2):
        place("Sea", sea, (x, y, 0), GHOST)


def prefab(name: str, mesh: Any, shelf: int, properties: Properties | None = None) -> Any:
    """Prefabs wait in a row, well away from the level."""
    return place(name, mesh, (20 * shelf, -40, 0), {"prefab": True, **(properties or {})})


def player(at: Point, distance: float) -> None:
    spark = Shape().ball(0.13, material("FFF0C0", glow=5), detail=1).mesh("Spark")
    prefab("Spark", spark, -1, {"projectile.radius": 0.15})
    prefab("Spit", Shape().ball(0.24, models.white()).mesh("Spit"), -2, {"projectile.radius": 0.2})
    keeper = place("Player", None, at, {
        "player": True, "flames": True, "click_to_move": True, "health.max": 1000, "team.name": "keeper",
        "character.speed": 6, "character.jump": 0, "character.radius": 0.45, "character.height": 1.4,
        "camera.view": "top_down", "camera.distance": distance, "camera.pitch": -54, "camera.fov": 42,
        "weapon.kind": "projectile", "weapon.projectile": "Spark", "weapon.target": "Foe*",
        "weapon.button": "", "weapon.range": 7.5, "weapon.damage": 10, "weapon.cooldown": 0.35,
        "weapon.speed": 18})
    lamp("Staff light", "POINT", (0, -0.6, 3.6), 440, "FFE2B0", {"light.range": 8}, parent=keeper)
    motions.embody(keeper, models.keeper(), 6, attacks=False)  # its staff hardly ever rests
    halo, wisp = motions.halo(keeper), Shape().ball(0.18, models.white()).mesh("Wisp")
    for bar, (where, _) in enumerate(models.ring(3, 0.8, 0.75)):
        place(f"Wisp {bar + 1}", wisp, where, {"attuned.bar": bar, **GHOST}, parent=halo)


# ---- Rooms

def room_parts(palette: Palette) -> dict[str, Any]:
    """All rooms share these meshes, which keeps the download small."""
    return {"Floor": Shape().box((SIDE, SIDE, 3), material(palette.cliff), (0, 0, -3.02)).mesh("Floor"),
            "Paving": models.paving(palette, SIDE), "Growth": models.growth(palette),
            "Wall": models.rampart(palette, SIDE, 0), "Gateway": models.rampart(palette, SIDE, DOOR)}


def furnish(room: Any, palette: Palette, parts: dict[str, Any], doors: str, trees: Spots) -> None:
    place("Floor", parts["Floor"], parent=room)
    place("Paving", parts["Paving"], properties=GHOST, parent=room)
    for side, (_, _, angle) in SIDES.items():
        place("Rampart", parts["Gateway" if side in doors else "Wall"], turn=(0, 0, angle), parent=room)
    for x, y in trees:
        place("Growth", parts["Growth"], (x, y, 0), turn=(0, 0, 30 * x), parent=room)
    for x, y in ((-5.5, -5.5), (5.5, 5.5)):
        lamp("Lantern light", "POINT", (x, y, 3.2), 380, palette.glow, {"light.range": 8}, parent=room)
    for x, y, angle in (SIDES[side] for side in doors):
        place("Doorway", None, (x * SIDE / 2, y * SIDE / 2, 0), {"doorway": True}, turn=(0, 0, angle),
              parent=room)


def sanctum(palette: Palette, parts: dict[str, Any], arena: str) -> None:
    room = prefab("Sanctum", None, 4, {"encounter.foes": "Foe*",
                                       "on.clear": "Portal: enable; Player: play open.ogg"})
    furnish(room, palette, parts, "S", [(-4.5, 4.5), (4.5, 4.5)])
    disc = Shape().lathe([(1.6, 0.04), (1.6, 0.1)], 8, material(palette.glow, glow=2)).mesh("Portal")
    portal = place("Portal", disc, properties={
        "exit.level": arena, "enabled": False, "visible": True, "particles.kind": "glitter",
        "particles.radius": 1.3, "particles.rate": 50}, parent=room)
    lamp("Portal light", "POINT", (0, 0, 2), 300, palette.glow, {"light.range": 8}, parent=portal)
    for x in (-3, 3):
        place("Lot", None, (x, 2, 0), {"lot.among": "Foe Spitter"}, parent=room)


def foes(strength: float) -> None:
    common = {"attuned": True, "team.name": "foes", "agent.chase": "Player", "agent.range": 10,
              "agent.sight": True, "agent.patience": 8, "agent.wander": 1.5, "character.radius": 0.55,
              "character.height": 1.4, "weapon.target": "Player", "health.linger": 0.25}
    biter = prefab("Foe Biter", None, -3, {
        **common, "health.max": 50 * strength, "character.speed": 3.6 * strength, "agent.stop": 1.3,
        "weapon.range": 1.3, "weapon.damage": 17 * strength, "weapon.cooldown": 0.9, "weapon.windup": 0.2})
    spitter = prefab("Foe Spitter", None, -4, {
        **common, "health.max": 40 * strength, "character.speed": 2.4, "agent.keep": 6, "weapon.range": 9,
        "weapon.kind": "projectile", "weapon.projectile": "Spit", "weapon.speed": 8,
        "weapon.damage": 14 * strength, "weapon.cooldown": 1.4})
    motions.embody(biter, models.biter(), 2.6)
    motions.embody(spitter, models.spitter(), 2.4)


def rooms(name: str, palette: Palette, strength: float, properties: Properties) -> None:
    begin(palette, {"level.music": f"{name}.ogg", **properties})
    player((0, -1, 0), 21)
    foes(strength)
    prefab("Block", models.block(), -5, {"body.mass": 30, "collider.shape": "box", "body.lock_spin_x": True,
                                         "body.lock_spin_y": True})
    prefab("Plug", models.parapet(Shape(), palette, (DOOR, 0.8, 1.3), (0, 0.5, 0)).mesh("Plug"), -6)
    parts = room_parts(palette)
    furnish(place("Entrance"), palette, parts, "N", [(-4.5, 4.3), (4.5, 4.3), (4.8, -2)])
    gate = models.parapet(Shape(), palette, (DOOR, 0.5, 1.1)).mesh("Gate")
    place("Gate", gate, (0, SIDE / 2 - 0.5, 0), {"mover.offset": (0, 0, -1.4), "mover.seconds": 1})
    for shelf, (title, (doors, trees, foe_spots, block_spots)) in enumerate(ROOMS.items()):
        room = prefab(title, None, shelf)
        furnish(room, palette, parts, doors, trees)
        for among, spots in (("Foe*", foe_spots), ("Block", block_spots)):
            for x, y in spots:
                place("Lot", None, (x, y, 0), {"lot.among": among}, parent=room)
    sanctum(palette, parts, f"{name}_arena.glb")
    save(SOURCE / f"{name}.blend")


# ---- Arenas

def boss(palette: Palette, speed: float, properties: Properties) -> None:
    giant = place("Foe Boss", None, (ARENA_MIDDLE, ARENA_MIDDLE, 0), {
        "team.name": "foes", "health.only": "explosion", "encounter": True, "health.linger": 0.3,
        "character.radius": 1.1, "character.height": 2.6, "character.speed": 0, "agent.chase": "Player",
        "agent.stop": 1.6, "agent.turn": 240, "weapon.target": "Player", "weapon.range": 1.6,
        "weapon.arc": 360, "weapon.damage": 255, "weapon.knockback": 16, "weapon.cooldown": 2.5,
        **properties})
    motions.embody(giant, models.boss(palette), 4.5)
    lamp("Boss light", "POINT", (0, -1.8, 3.6), 420, "FF6A50", {"light.range": 8}, parent=giant)
    place("Volley", None, (0, -0.5, 1.2), {
        "enabled": False, "weapon.kind": "projectile", "weapon.projectile": "Spit", "weapon.target": "Player",
        "weapon.pellets": 4, "weapon.spread": 10, "weapon.speed": 9, "weapon.damage": 24,
        "weapon.cooldown": 2, "weapon.range": 22}, parent=giant)
    phases = [{"phase.after": 2, "on.begin": f"parent: pace {speed}"},
              {"phase.after": 15, "phase.health": 0.7, "on.begin": "Volley: enable"},
              {"phase.after": 30, "phase.health": 0.35, "on.begin": f"parent: pace {speed + 1.2:.1f}"}]
    for number, phase in enumerate(phases, 1):
        place(f"Phase {number}", None, properties={"phase.number": number, **phase}, parent=giant)


def arena(name: str, palette: Palette, title: str, speed: float, properties: Properties) -> None:
    """The floor, and the places of the rim, the walls and the bombs, come from NAME_arena.png."""
    begin(palette, {"level.music": "boss.ogg", "chapter.name": title, "chapter.arena": f"{name}_arena"})
    player((ARENA_MIDDLE, ARENA_MIDDLE - 6.2, 0), 29)
    boss(palette, speed, properties)
    rock = Shape().lathe([(17, -3.2), (16, -0.2)], 8, material(palette.cliff))
    growth = models.growth(palette)
    for (x, y, z), angle in models.ring(16, 17, -3):
        at = (ARENA_MIDDLE + x, ARENA_MIDDLE + y, z)
        place("Growth", growth, at, GHOST, turn=(0, 0, angle), scale=(1.7, 1.7, 1.7))
    place("Rock", rock.mesh("Rock"), (ARENA_MIDDLE, ARENA_MIDDLE, 0))
    prefab("Rim", models.parapet(Shape(), palette, (TILE, TILE, 1.5)).mesh("Rim"), 0)
    corner = models.parapet(Shape(), palette, (TILE * 2 ** 0.5, TILE * 2 ** 0.5, 1.6), angle=45)
    models.spike(corner, 0.28, 0.9, material(palette.glow, "Lantern", glow=4), (0, 0, 1.7))
    prefab("Slant", corner.mesh("Slant"), 1)
    prefab("Wall", models.cracked_wall(palette, TILE), 2, {
        "collider.shape": "box", "health.invulnerable": True, "team.name": "foes", "explosive.radius": 4.5,
        "explosive.damage": 130, "explosive.knockback": 7})
    bomb = prefab("Bomb", models.bomb(), 3, {
        "trigger.by": "Foe Boss", "visible": True, "on.enter": "self: explode", "explosive.radius": 4,
        "explosive.damage": 110, "explosive.knockback": 7})
    place("Fuse", None, (0, 0, 1.45), {"particles.kind": "sparks", "particles.scale": 0.4}, parent=bomb)
    lamp("Bomb light", "POINT", (0, 0, 1.8), 60, "FF6A40", {"light.range": 4}, parent=bomb)
    save(SOURCE / f"{name}_arena.blend")


rooms("garden", GARDEN, 1, {"chapter.name": "The Moon Garden", "chapter.rooms": 3, "flow.state": "title"})
arena("garden", GARDEN, "The Thorn King", 2.7, {
    "boss": True, "health.max": 400, "on.clear": "Player: remember dash; Player: load forge.glb after 4"})
rooms("forge", FORGE, 1.2, {"chapter.name": "The Sunken Forge", "chapter.rooms": 4})
arena("forge", FORGE, "The Wallbreaker", 3.1, {
    "boss.smashes": True, "health.max": 560, "on.clear": "Player: win after 1.5"})
