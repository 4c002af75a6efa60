"""Makes the hero and the monsters. Each is one skinned mesh, weapon included, on the same seven bones."""

import math
from pathlib import Path
from typing import Any

import bpy
from kit.blend import ORIGIN, Point, Shape, keep_clip, material, place, save, start

Pose = dict[str, Point]  # degrees about X, Y and Z for each bone; under "lift", metres for the root

# For each bone, its parent and its joint. A figure faces -Y.
BONES = {
    "root": ("", ORIGIN), "chest": ("root", (0, 0, 0.8)), "head": ("chest", (0, 0, 1.35)),
    "sword": ("chest", (-0.32, 0, 1.25)), "shield": ("chest", (0.32, 0, 1.25)),
    "right": ("root", (-0.13, 0, 0.75)), "left": ("root", (0.13, 0, 0.75)),
}
GUARD: Pose = {"chest": (6, 0, 0), "sword": (-35, 10, 0), "shield": (-20, -12, 0)}
RAISED: Pose = {"chest": (-12, 0, -55), "sword": (-140, 30, 0), "right": (20, 0, 0), "left": (-20, 0, 0)}
STRUCK: Pose = {"chest": (28, 0, 55), "sword": (5, -15, 0), "right": (-30, 0, 0), "left": (25, 0, 0)}
SPREAD: Pose = {"sword": (50, 85, 0), "shield": (0, -80, 0), "lift": (0, 0, 0.25)}


def stride(side: int) -> Pose:
    return {"chest": (16, 0, 10 * side), "sword": (-45 + 20 * side, 10, 0),
            "shield": (-20 - 35 * side, -12, 0), "right": (-45 * side, 0, 0), "left": (45 * side, 0, 0)}


def clips(windup: float) -> dict[str, dict[float, Pose]]:
    """The pose at each of some seconds. An attack lands after `windup`."""
    aloft: Pose = {"chest": (16, 0, 0), "lift": (0, 0, 0.1)}
    return {
        "Idle": {0: {}, 0.8: {"chest": (11, 0, 5), "head": (-6, 0, -14), "sword": (-46, 14, 0)}, 1.6: {}},
        "Run": {0: stride(1), 0.125: aloft, 0.25: stride(-1), 0.375: aloft, 0.5: stride(1)},
        "Attack": {0: {}, 0.7 * windup: RAISED, windup + 0.04: STRUCK, windup + 0.3: {}},
        "Whirl": {0: SPREAD, 0.45: {**SPREAD, "root": (0, 0, 720)}},
        "Death": {0: {}, 0.15: {**SPREAD, "root": (-35, 0, 0)}, 0.4: {**SPREAD, "root": (-90, 0, 15)}},
    }


class Figure:
    """`on` names the bone that the pieces added next will follow."""

    def __init__(self) -> None:
        self.shape = Shape()
        self.starts: list[tuple[str, int]] = []

    def on(self, bone: str) -> Shape:
        self.starts.append((bone, len(self.shape.whole.verts)))
        return self.shape

    def limbs(self, width: float, paint: Any, shoulder: Any = None) -> None:
        for arm, leg, side in (("sword", "right", -1), ("shield", "left", 1)):
            self.on(arm).box((width, width, 0.55), paint, (0.34 * side, 0, 0.72))
            if shoulder:
                self.shape.lathe(((0.2, 0), (0.17, 0.13), (0, 0.22)), 6, shoulder, (0.35 * side, 0, 1.17),
                                 (0, 25 * side, 0))
            self.on(leg).box((width, width, 0.78), paint, (0.13 * side, 0, 0))
            self.shape.box((width + 0.03, 0.26, 0.08), paint, (0.13 * side, -0.07, 0))

    def blade(self, length: float, width: float, paint: Any, hilt: Any = None) -> None:
        outline = ((0.6 * width, 0), (width, 0.8 * length), (0, length))
        self.on("sword").lathe(outline, 4, paint, (-0.34, 0, 0.74), (90, 45, 0))
        if hilt:
            self.shape.box((0.4, 0.07, 0.09), hilt, (-0.34, -0.14, 0.7))

    def finish(self, name: str, windup: float) -> None:
        rig = make_rig()
        body = place(name.title(), self.shape.mesh(name), parent=rig)
        body.modifiers.new("Skin", "ARMATURE").object = rig
        groups = {bone: body.vertex_groups.new(name=bone) for bone in BONES}
        ends = [first for _, first in self.starts[1:]] + [len(body.data.vertices)]
        for (bone, first), end in zip(self.starts, ends):
            groups[bone].add(range(first, end), 1, "REPLACE")
        for clip, keys in clips(windup).items():
            add_clip(rig, clip, keys)
        save(Path(__file__).with_name(f"{name}.blend"))


def make_rig() -> Any:
    """Every bone points along +Y, so that its axes are the world's."""
    rig = bpy.context.view_layer.objects.active = place("Rig", bpy.data.armatures.new("Rig"))
    bpy.ops.object.mode_set(mode="EDIT")
    for name, (parent, (x, y, z)) in BONES.items():
        bone = rig.data.edit_bones.new(name)
        bone.head, bone.tail, bone.parent = (x, y, z), (x, y + 0.2, z), rig.data.edit_bones.get(parent)
    bpy.ops.object.mode_set(mode="OBJECT")
    return rig


def add_clip(rig: Any, name: str, keys: dict[float, Pose]) -> None:
    for seconds, pose in keys.items():
        frame = 1 + round(seconds * bpy.context.scene.render.fps)
        for bone in rig.pose.bones:
            bone.rotation_mode = "XYZ"
            bone.rotation_euler = [math.radians(angle) for angle in (GUARD | pose).get(bone.name, ORIGIN)]
            bone.keyframe_insert("rotation_euler", frame=frame)
        rig.pose.bones["root"].location = pose.get("lift", ORIGIN)
        rig.pose.bones["root"].keyframe_insert("location", frame=frame)
    keep_clip(rig, name)


def knight() -> Figure:
    steel, gold = material("C4D0E4", roughness=0.4, metal=0.3), material("F2B33D", roughness=0.4, metal=0.3)
    red, dark = material("D0202E"), material("2A2C40")
    figure = Figure()
    figure.limbs(0.17, material("66708C"), gold)
    figure.on("chest").lathe(((0.32, 0.55), (0.23, 0.85)), 8, red)
    figure.shape.lathe(((0.23, 0.85), (0.33, 1.2), (0.16, 1.38)), 8, steel)
    cloak = [(side * x, y, z) for side in (-1, 1) for x, y, z in ((0.28, 0.16, 1.36), (0.3, 0.3, 1.25),
                                                                  (0.46, 0.55, 0.3), (0.44, 0.45, 0.3))]
    figure.shape.hull(cloak, red)
    figure.on("head").lathe(((0.18, 1.36), (0.2, 1.62), (0, 1.78)), 8, steel)
    figure.shape.box((0.26, 0.06, 0.06), dark, (0, -0.17, 1.52)).box((0.08, 0.46, 0.2), red, (0, 0.1, 1.7))
    figure.on("shield").lathe(((0.36, 0), (0.36, 0.05)), 8, gold, (0.44, -0.08, 0.9), (0, 90, -35))
    figure.shape.lathe(((0.3, 0.05), (0, 0.15)), 8, red, (0.44, -0.08, 0.9), (0, 90, -35))
    figure.blade(1.4, 0.09, material("FFE6B0", glow=2), gold)
    return figure


def bare_bones(bone: Any, eyes: Any, shoulder: Any = None) -> Figure:
    figure = Figure()
    figure.limbs(0.12 if shoulder else 0.08, bone, shoulder)
    figure.on("chest").box((0.08, 0.08, 0.65), bone, (0, 0.04, 0.75))
    figure.shape.box((0.34, 0.18, 0.12), bone, (0, 0, 0.7))
    for width, height in ((0.32, 0.95), (0.42, 1.08), (0.66, 1.22)):
        figure.shape.box((width, 0.24, 0.07), bone, (0, 0, height))
    figure.on("head").lathe(((0.11, 1.36), (0.2, 1.5), (0.2, 1.64), (0.11, 1.73)), 6, bone, (0, -0.04, 0))
    for side in (-1, 1):
        figure.shape.box((0.09, 0.09, 0.08), eyes, (0.085 * side, -0.19, 1.53))
    return figure


def skeleton() -> Figure:
    figure = bare_bones(material("E8DDBE"), material("20FF60", glow=2.5))
    figure.blade(0.75, 0.07, material("9A5A3A"))
    return figure


def butcher() -> Figure:
    iron, ember = material("3A3442", roughness=0.5), material("FF5A1E", glow=4)
    figure = bare_bones(material("C4473A"), ember, iron)
    figure.on("head").lathe(((0.23, 1.62), (0.14, 1.8)), 6, iron, (0, -0.04, 0))
    for side in (-1, 1):
        figure.shape.lathe(((0.08, 0), (0, 0.5)), 5, material("E8DDBE"), (0.15 * side, 0, 1.68),
                           (0, 45 * side, 0))
    figure.on("chest").lathe(((0.32, 0.42), (0.2, 0.82)), 6, iron)
    figure.on("sword").box((0.06, 1.1, 0.4), iron, (-0.34, -0.65, 0.45))
    figure.shape.box((0.08, 1.1, 0.06), ember, (-0.34, -0.65, 0.4))
    return figure


def acolyte() -> Figure:
    robe, witchfire = material("7A38C8"), material("20FF60", glow=2.5)
    figure = Figure()
    figure.limbs(0.13, robe)
    figure.on("chest").lathe(((0.45, 0.12), (0.22, 0.95), (0.38, 1.2), (0.12, 1.4)), 7, robe)
    figure.on("head").lathe(((0.2, 1.35), (0.23, 1.55), (0, 2.1)), 6, robe)
    figure.shape.box((0.22, 0.1, 0.2), material("14101E"), (0, -0.17, 1.42))
    figure.shape.box((0.16, 0.1, 0.05), witchfire, (0, -0.19, 1.52))
    figure.blade(1, 0.04, material("E8DDBE"))
    figure.shape.ball(0.16, witchfire, (-0.34, -1, 0.74), 1)
    return figure


def king() -> Figure:
    gold, witchfire = material("F2B33D", roughness=0.4, metal=0.3), material("20FF60", glow=2.5)
    figure = bare_bones(material("E8DDBE"), witchfire, gold)
    figure.on("head").lathe(((0.21, 1.64), (0.23, 1.74)), 6, gold, (0, -0.04, 0))
    for point in range(6):
        x, y = 0.19 * math.cos(point * math.tau / 6), 0.19 * math.sin(point * math.tau / 6)
        figure.shape.lathe(((0.06, 0), (0, 0.26)), 4, gold, (x, y - 0.04, 1.73))
    mantle = [(side * x, y, z) for side in (-1, 1) for x, y, z in ((0.36, 0.12, 1.45), (0.3, 0.26, 1.3),
                                                                   (0.6, 0.5, 0.1), (0.6, 0.25, 0.1))]
    figure.on("chest").hull(mantle, material("4A2290")).ball(0.11, witchfire, (0, -0.06, 1.1), 1)
    figure.blade(1.3, 0.09, material("50FF9A", "Blade", glow=1.6), gold)
    return figure


for make, seconds in ((knight, 0.12), (skeleton, 0.4), (acolyte, 0.4), (butcher, 0.7), (king, 0.8)):
    start()
    make().finish(make.__name__, seconds)
