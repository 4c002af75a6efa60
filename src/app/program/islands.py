"""Builds starter/assets/level.blend, the level of a new game, and exports it through the add-on.

    blender --background --factory-startup --python-exit-code 1 --python islands.py
"""

import math
import shutil
import sys
import tempfile
from pathlib import Path

import addon_utils
import bpy

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
sys.path += [str(HERE), str(ROOT / "tools" / "blender")]

from courtyard import PALETTE, SCENERY, Point, box, crate, lamp, lathe, place  # noqa: E402

PALETTE.update(grass="7DB356", rock="8A6F66", cloud="FFFFFF")


def island(at: Point, radius: float) -> None:
    top = place("Island", lathe(((radius - 0.15, -0.5), (radius, -0.12), (radius - 0.1, 0)), 9, "grass"), at)
    profile = ((0, -1.3 * radius), (0.6 * radius, -0.75 * radius), (radius - 0.3, -0.5))
    place("Island rock", lathe(profile, 9, "rock"), (0, 0, 0)).parent = top


def tree(at: Point, size: float) -> None:
    trunk = place("Tree", lathe(((0.22, 0), (0.16, 1)), 6, "wood"), at)
    trunk.scale = (size, size, size)
    tiers = ((1.15, 0.9), (0.5, 1.9), (0.9, 1.9), (0.3, 2.8), (0.6, 2.8), (0, 3.9))
    place("Tree crown", lathe(tiers, 7, "cypress"), (0, 0, 0)).parent = trunk


def gem(at: Point, hop: float = 3.0) -> None:
    properties = {"gem.hop": hop, "trigger": True, "visible": True, "mover.spin": 90.0}
    place("Gem", lathe(((0, -0.45), (0.36, 0.12), (0.22, 0.34)), 6, "ember"), at, properties)


def player(at: Point) -> None:
    body = lathe(((0.2, 0), (0.38, 0.2), (0.4, 0.8), (0.3, 1.1), (0, 1.22)), 12, "plaster")
    properties = {"player": True, "camera.view": "third_person", "camera.distance": 6.0,
                  "character.height": 1.3, "character.jump": 1.4}
    hero = place("Player", body, at, properties)
    hero.rotation_euler.z = math.pi  # an object's front is -Y
    place("Hat", lathe(((0.52, 0), (0.27, 0.1), (0, 0.65)), 10, "red"), (0, 0, 1.05)).parent = hero
    place("Backpack", box((0.46, 0.22, 0.45), "teal"), (0, 0.42, 0.38)).parent = hero
    for x in (-0.13, 0.13):
        place("Eye", box((0.08, 0.06, 0.15), "basalt"), (x, -0.37, 0.78)).parent = hero


def islands() -> None:
    for at, radius in (((0, 0, 0), 7.0), ((-8.2, 7.2, 0.8), 2.8), ((0, 16, 0), 4.0), ((10, 12.5, 2.6), 3.2)):
        island(at, radius)
    for i in range(8):
        place("Plank", box((2, 0.74, 0.14), "wood" if i % 2 else "clay"), (0, 6.7 + 0.8 * i, -0.08))
    ride = {"mover.offset": (0, 0, 2.6), "mover.seconds": 2.5, "mover.loop": True}
    place("Lift", lathe(((1.1, -0.3), (1.4, 0)), 8, "teal"), (5.3, 14.4, 0), ride)

    for at, size in (((-4.6, 0.6, 0), 1.0), ((5.2, -1.6, 0), 0.8), ((-2.2, 17.8, 0), 1.2),
                     ((-9.6, 8.2, 0.8), 0.7), ((11.6, 13.6, 2.6), 0.9)):
        tree(at, size)
    for at in ((3, 3.4, 0), (4, 3.1, 0), (3.5, 3.25, 0.9)):
        place("Crate", crate(0.9), at, {"body": True, "body.mass": 8.0, "collider.shape": "box"})
    for at in ((-2, 2, 0.9), (0, 9.5, 0.9), (-8, 6.8, 1.7), (0, 16, 0.9)):
        gem(at)
    gem((9.6, 12.2, 3.5), hop=9.0)


def sky() -> None:
    puff = lathe(((0.6, -0.22), (1, 0), (0.8, 0.26), (0.35, 0.42)), 7, "cloud")
    for i in range(14):
        angle, distance, size = 2.4 * i, 38 + 3 * i, 4 + i % 4
        x, y, z = distance * math.cos(angle), 8 + distance * math.sin(angle), 5 * (i % 3) - 9
        for along, scale in ((-1, 0.65), (0, 1), (1.1, 0.55)):
            place("Cloud", puff, (x + along * size, y, z), SCENERY).scale = (scale * size,) * 3
    place("Sea", lathe(((900, -1), (900, 0)), 12, "teal"), (0, 0, -30), SCENERY)
    lamp("Sun", "SUN", (0, 0, 14), 3.0, (1, 0.9, 0.75), (0.55, 0.5, -0.67))
    bpy.context.scene["level.fog"] = 0.003


def save() -> None:
    """By way of a temporary folder, since a .blend remembers where it was saved."""
    with tempfile.TemporaryDirectory() as folder:
        bpy.ops.wm.save_as_mainfile(filepath=f"{folder}/level.blend", compress=True)
        for name in ("level.blend", "level.glb"):
            shutil.copyfile(Path(folder, name), ROOT / "starter" / "assets" / name)


bpy.ops.wm.read_factory_settings(use_empty=True)
addon_utils.enable("scoria", default_set=True)
bpy.context.scene.view_settings.view_transform = "Standard"  # the game's
islands()
sky()
player((0, -3, 0))
save()
