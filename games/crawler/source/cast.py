"""The properties of the hero and the monsters."""

from kit.blend import Properties, linear

WHIRLWIND: Properties = {
    "weapon.button": "whirl", "weapon.damage": 45, "weapon.range": 4.6, "weapon.arc": 360,
    "weapon.knockback": 9, "weapon.cooldown": 4, "weapon.windup": 0.1,
}
KNIGHT: Properties = {"costume.model": "knight.glb", "costume.scale": 1.2, "animator.run_speed": 5.5}
HERO = KNIGHT | {
    "player": True, "hero": True, "click_to_move": True, "team.name": "living", "health.max": 250,
    "character.speed": 6, "character.jump": 0, "character.step": 0.1, "slots.count": 10, "slots.radius": 1.6,
    "camera.view": "top_down", "camera.yaw": 30, "camera.pitch": -50, "camera.distance": 22, "camera.fov": 38,
    "weapon.button": "", "weapon.damage": 25, "weapon.range": 2.5, "weapon.arc": 150, "weapon.knockback": 5,
    "weapon.cooldown": 0.42, "weapon.windup": 0.12,
}

# Monsters pass through shards and skulls, which are on the second layer.
MONSTER: Properties = {
    "team.name": "dead", "agent.chase": "Player", "agent.range": 11, "agent.sight": True,
    "agent.patience": 1000, "character.step": 0.1, "character.mask": 1, "character.radius": 0.3,
    "animator.run_speed": 4, "health.linger": 0.45,
}
SKELETON = MONSTER | {
    "costume.model": "skeleton.glb", "health.max": 20, "character.speed": 3.8, "surround.room": 6,
    "weapon.target": "Player", "weapon.damage": 3, "weapon.range": 1.6, "weapon.arc": 70,
    "weapon.windup": 0.4, "weapon.cooldown": 1.2,
}
RISEN = SKELETON | {"prefab": True, "agent.range": 0, "agent.sight": False}
BOLTS: Properties = {
    "weapon.kind": "projectile", "weapon.projectile": "Bolt", "weapon.target": "Player", "weapon.range": 13,
    "weapon.speed": 9, "weapon.damage": 6, "weapon.windup": 0.4, "weapon.cooldown": 2.4,
    "on.fire": "self: play bolt.ogg after 0.4",
}
ACOLYTE = MONSTER | BOLTS | {
    "costume.model": "acolyte.glb", "costume.scale": 1.1, "health.max": 50, "gauge": True, "agent.keep": 7,
    "character.speed": 2.4,
}
BUTCHER = MONSTER | {
    "boss": True, "gauge.title": "The Butcher", "gauge.color": linear("7CFFB0"),
    "costume.model": "butcher.glb", "costume.scale": 1.9, "health.max": 600,
    "health.linger": 2, "character.radius": 0.7, "character.height": 3.2, "character.speed": 3.2,
    "agent.priority": 1, "agent.stop": 2, "agent.range": 15, "animator.run_speed": 6, "weapon.arc": 360,
    "weapon.target": "Player", "weapon.damage": 15, "weapon.range": 3, "weapon.knockback": 8,
    "weapon.windup": 0.7, "weapon.cooldown": 2.4, "on.fire": "self: play slam.ogg after 0.7",
    "on.notice": "self: play roar.ogg", "on.death": "self: burst fireball; self: play roar.ogg",
}
KING = BUTCHER | {
    "gauge.title": "The Bone King", "costume.model": "king.glb", "costume.scale": 2.6, "health.max": 1100,
    "character.height": 4.4, "agent.range": 11.5, "weapon.range": 3.6, "weapon.windup": 0.8,
    "weapon.cooldown": 2.8, "on.fire": "self: play slam.ogg after 0.8",
}
