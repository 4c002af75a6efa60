"""The player: a body of rigid parts, with the clips that an `animator` looks for."""

from typing import Any

from kit.blend import Point, Shape, add_clip, material, place

PROPERTIES = {
    "player": True, "camera.view": "first_person", "camera.tilt": 1.0, "hands.reach": 3.2,
    "character.speed": 5.5, "character.jump": 1.35, "character.gravity": 1.4, "character.air_control": 0.8,
    "character.coyote_time": 0.18, "health.max": 100, "health.grace": 1.0, "respawn.lives": 5,
    "respawn.seconds": 1.2, "on.jump": "self: play jump.ogg", "on.land": "self: play land.ogg",
    "on.damage": "self: play burn.ogg",
}

# For each clip, the frames between keys; and for the left arm and leg, the degrees forward and outward at
# each key. The right ones do the same, half a cycle later.
CLIPS = {
    "Idle": (30, {"Arm": ((3, 5), (-3, 8)), "Leg": ((0, 2), (0, 3))}),
    "Run": (7, {"Arm": ((50, 8), (-50, 8)), "Leg": ((-45, 0), (45, 0))}),
    "Jump": (14, {"Arm": ((20, 115), (-10, 130)), "Leg": ((60, 18), (-30, 18))}),
}


def animate(limb: Any, kind: str, side: int) -> None:
    for clip, (frames, poses) in CLIPS.items():
        swings = [poses[kind][(key + (side > 0)) % 2] for key in range(3)]
        add_clip(limb, clip, {1 + key * frames: {"turn": (-forward, -side * outward, 0)}
                              for key, (forward, outward) in enumerate(swings)})


def add_explorer(at: Point) -> Any:
    linen, leather = material("E6D6B0", "Linen"), material("6B4028", "Leather")
    skin, scarf = material("C98A62", "Skin"), material("1FA596", "Scarf")
    trunk = Shape().box((0.46, 0.28, 0.6), linen, (0, 0, 0.85), bevel=0.05).ball(0.15, skin, (0, 0, 1.6), 1)
    trunk.box((0.48, 0.3, 0.08), leather, (0, 0, 0.88))
    trunk.box((0.34, 0.2, 0.4), leather, (0, 0.22, 1), bevel=0.04)
    trunk.lathe(((0.21, 1.41), (0.12, 1.51)), 6, scarf)
    trunk.lathe(((0.09, -0.24), (0.09, 0.24)), 6, scarf, (0, 0.25, 1.47), (0, 90, 0))
    trunk.lathe(((0.31, 1.66), (0.16, 1.7), (0.13, 1.82)), 8, leather)
    arm = Shape().box((0.14, 0.16, 0.36), linen, (0, 0, -0.3)).box((0.1, 0.12, 0.3), skin, (0, 0, -0.6))
    leg = Shape().box((0.19, 0.21, 0.55), material("4C5468", "Cloth"), (0, 0, -0.55))
    leg.box((0.17, 0.19, 0.3), leather, (0, 0, -0.85)).box((0.17, 0.3, 0.1), leather, (0, -0.05, -0.88))

    player = place("Player", None, at, PROPERTIES, turn=(0, 0, 180))
    body = place("Explorer", trunk.mesh("Trunk"), properties={"animator": True}, parent=player)
    for kind, limb, x, z in (("Arm", arm.mesh("Arm"), 0.3, 1.38), ("Leg", leg.mesh("Leg"), 0.12, 0.88)):
        for side in (-1, 1):
            animate(place(kind, limb, (side * x, 0, z), parent=body), kind, side)
    return player
