"""The hero, the monsters and the hermit, with all that he says."""

from typing import Any

import bpy
from kit.blend import ORIGIN, Point, Properties, linear, material, place

from delver.source.masonry import shared

HERO: Properties = {
    "player.faces": "motion", "player.turn": 900, "bag": True, "team.name": "delvers",
    "costume.model": "knight.glb", "root_motion": True, "ragdoll": True,
    "animator.attack": "Slash", "animator.run_speed": 5.2, "animation.fade": 0.09,
    "character.speed": 5.4, "character.crouch": 1.1, "character.crouch_pace": 0.45, "character.jump": 0.9,
    "camera.view": "third_person", "camera.distance": 4.4, "camera.shoulder": 0.75, "camera.fov": 60,
    "health.max": 100, "health.grace": 0.5, "respawn.lives": 3, "respawn.seconds": 2.5,
    "lock_on.only": "Skeleton*", "hands.nearest": True, "hands.reach": 2, "slots.count": 3,
    "weapon.damage": 20, "weapon.range": 1.9, "weapon.arc": 170, "weapon.knockback": 5,
    "weapon.windup": 0.17, "weapon.cooldown": 0.42,
    "on.mark": "self: play step.ogg", "on.land": "self: play step.ogg",
    "on.damage": "self: play hurt.ogg; self: rumble 0.2",
}
SLING: Properties = {"weapon.kind": "projectile", "weapon.projectile": "Firebomb", "weapon.button": "",
                     "weapon.speed": 13, "weapon.windup": 0.17}

UNDEAD: Properties = {
    "team.name": "dead", "costume.model": "skeleton.glb", "ragdoll": True, "animator.run_speed": 5,
    "agent.chase": "Player", "agent.range": 9, "agent.sight": True, "agent.patience": 6, "agent.pace": 0.4,
    "character.radius": 0.35, "character.speed": 3.6, "health.linger": 8, "weapon.target": "Player",
    "gauge": True, "spawner.prefab": "Coin", "spawner.pass_scale": False,
    "on.death": "self: spawn; self: play bones.ogg",
}
GUARD = UNDEAD | {
    "costume.hide": "Mage, Warden", "health.max": 60, "surround.room": 3, "weapon.damage": 12,
    "weapon.range": 1.5, "weapon.arc": 110, "weapon.knockback": 4, "weapon.windup": 0.55,
    "weapon.cooldown": 1.6,
    "on.notice": "self: play rattle.ogg", "on.fire": "self: play swing.ogg after 0.45",
}
RISEN = GUARD | {"prefab": True, "health.max": 40, "agent.range": 0, "agent.sight": False}
MAGE = UNDEAD | {
    "costume.hide": "Guard, Warden", "animator.attack": "Cast", "health.max": 40, "agent.range": 13,
    "agent.keep": 8, "character.speed": 2, "weapon.kind": "projectile", "weapon.projectile": "Bolt",
    "weapon.range": 14, "weapon.speed": 9, "weapon.damage": 10, "weapon.windup": 0.6, "weapon.cooldown": 2.8,
    "on.fire": "self: play bolt.ogg after 0.6",
}
WARDEN = UNDEAD | {
    "boss": True, "gauge.title": "The Warden", "gauge.color": linear("48C8FF"), "health.max": 700,
    "health.knockback_resistance": 1,
    "health.linger": 60, "costume.hide": "Guard, Mage", "costume.scale": 2.2, "animator.attack": "Slam",
    "animator.hurt": "", "animator.walk_speed": 3.2, "animator.run_speed": 10, "character.radius": 0.8,
    "character.height": 3.9, "character.mass": 600, "character.speed": 3.2, "agent.range": 14,
    "agent.patience": 1000, "agent.stop": 2.6, "agent.priority": 1, "weapon.damage": 28, "weapon.range": 2.8,
    "weapon.arc": 360, "weapon.knockback": 12, "weapon.windup": 0.9, "weapon.cooldown": 2.8,
    "on.fire": "self: play blast.ogg after 0.9; self: quake after 0.9",
    "on.death": "self: slow 2.5; self: play roar.ogg; self: burst glitter",
}


def figure(name: str, at: Point, properties: Properties, facing: float = 0) -> Any:
    """The mesh stands in for the costume in Blender."""
    pawn = shared("Pawn", lambda shape: shape.lathe(((0.3, 0), (0.15, 1.7)), 6, material("E6DCC0", "Bone")))
    return place(name, pawn, at, properties, turn=(0, 0, facing))


def hero(at: Point) -> None:
    place("Sling", None, (0, 0, 1.4), SLING, parent=figure("Player", at, HERO, 180))


def patrol(*corners: Point) -> None:
    """A guard who walks round these corners, or back and forth between two."""
    curve = bpy.data.curves.new("Beat", "CURVE")
    curve.dimensions = "3D"
    spline = curve.splines.new("POLY")
    spline.points.add(len(corners) - 1)
    spline.use_cyclic_u = len(corners) > 2
    for point, corner in zip(spline.points, corners):
        point.co = (*corner, 1)
    figure("Skeleton", corners[0], GUARD | {"agent.patrol": place("Beat", curve).name})


def line(name: str, text: str, *choices: tuple[str, str]) -> Any:
    """Each choice is its words and its wiring."""
    said = place(name, None, ORIGIN, {"dialogue.speaker": "Old Tam", "dialogue.text": text})
    for number, (words, wiring) in enumerate(choices, 1):
        place(f"{name} {number}", None, ORIGIN,
              {"choice.text": words} | ({"on.choose": wiring} if wiring else {}),
              parent=said)
    return said


def hermit(at: Point, facing: float, greeting: str) -> None:
    figure("Tam", at, {"character": True, "costume.model": "hermit.glb", "animator": True,
                       "look_ik.target": "Player", "look_ik.range": 7, "usable.prompt": "Talk",
                       "on.use": f"{greeting}: say"}, facing)


def script() -> None:
    line("Welcome", "Another delver! The stair fell in behind you, I suppose. It does that.|"
         "The only way out is past the Warden, and he has not opened his gate in three hundred years.",
         ("How do I reach him?", "Directions: say"),
         ("Can you spare anything?", "other: give potion; other: give bomb; Gift: say; self: disable"),
         ("I had better be going.", ""))
    line("Directions", "The hall's gate is locked. I dropped the key in the cistern, running away.|"
         "Look for a hole in the left wall, and keep your head down.")
    line("Gift", "A potion and a firebomb. Try to remember which is which.")["on.said"] = "Welcome: say"
    line("Shop", "How did I get here first? Never mind that. When he lifts the hammer, roll!",
         ("A potion, for 5 coins.", "other: buy potion"),
         ("A firebomb, for 5 coins.", "other: buy bomb"),
         ("Wish me luck.", ""))
    line("Sold", "A fine choice. No refunds.")["on.said"] = "Shop: say"
    line("No credit", "Five coins, I said. Try the urns: their owners will not mind.")
