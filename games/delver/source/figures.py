"""Makes the knight, the skeleton and the hermit. Each has parts, which `costume.hide` chooses among."""

import math
from pathlib import Path
from typing import Any

import bpy
from kit.blend import ORIGIN, Point, Shape, keep_clip, material, place, save, start

from delver.source import clips
from delver.source.clips import BONES, SIDES, Clip

FPS = 30
FORWARD = (90, 0, 0)  # turns what stands upright to point where the figure faces
FIST = (-0.37, 0, 0.72)
LIVERIES = {"Red": "D42A35", "Blue": "2A78E8", "Green": "35B050", "Gold": "F0B428"}


class Part:
    """One skinned mesh. `on` names the bone that the pieces added next will follow."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.shape = Shape()
        self.starts: list[tuple[str, int]] = []

    def on(self, bone: str) -> Shape:
        self.starts.append((bone, len(self.shape.whole.verts)))
        return self.shape

    def skin(self, rig: Any) -> None:
        thing = place(self.name, self.shape.mesh(self.name), parent=rig)
        thing.modifiers.new("Skin", "ARMATURE").object = rig
        groups = {bone: thing.vertex_groups.new(name=bone) for bone in BONES}
        ends = [first for _, first in self.starts[1:]] + [len(thing.data.vertices)]
        for (bone, first), end in zip(self.starts, ends):
            groups[bone].add(range(first, end), 1, "REPLACE")


def make_rig() -> Any:
    rig = bpy.context.view_layer.objects.active = place("Rig", bpy.data.armatures.new("Rig"))
    bpy.ops.object.mode_set(mode="EDIT")
    for name, (parent, (x, y, z)) in BONES.items():
        bone = rig.data.edit_bones.new(name)
        bone.head, bone.tail, bone.parent = (x, y, z), (x, y + 0.15, z), rig.data.edit_bones.get(parent)
    bpy.ops.object.mode_set(mode="OBJECT")
    return rig


def add_clip(rig: Any, name: str, clip: Clip) -> None:
    for seconds, changes in clip.items():
        frame, pose = 1 + round(seconds * FPS), clips.GUARD | changes
        for bone in rig.pose.bones:
            bone.rotation_mode = "XYZ"
            bone.rotation_euler = [math.radians(angle) for angle in pose.get(bone.name, ORIGIN)]
            bone.keyframe_insert("rotation_euler", frame=frame)
        for moved, key in (("hips", "shift"), ("root", "travel")):
            rig.pose.bones[moved].location = pose.get(key, ORIGIN)
            rig.pose.bones[moved].keyframe_insert("location", frame=frame)
    for seconds in clips.FOOTFALLS.get(name, ()):
        rig.animation_data.action.pose_markers.new("step").frame = 1 + round(seconds * FPS)
    keep_clip(rig, name)


# ---- Pieces

def oval(*rings: tuple[float, float, float], y: float = 0, sides: int = 10) -> list[Point]:
    """Points for a hull. Each ring is a half width, a half depth and a height."""
    angles = [math.tau * (i + 0.5) / sides for i in range(sides)]
    return [(wide * math.sin(a), y + deep * math.cos(a), z) for wide, deep, z in rings for a in angles]


def mirrored(*points: Point) -> list[Point]:
    return [(sign * x, y, z) for x, y, z in points for sign in (-1, 1)]


def joint(bone: str) -> Point:
    return BONES[bone][1]


def add_limbs(part: Part, radius: float, upper: Any, lower: Any, ends: Any) -> None:
    for side, _ in SIDES:
        arm, leg = ("arm", "forearm", "hand"), ("thigh", "shin", "foot")
        for bones, width in ((arm, radius), (leg, 1.2 * radius)):
            top, middle, end = (f"{bone}.{side}" for bone in bones)
            part.on(top).rod(joint(top), joint(middle), width, upper, 7, 0.85 * width)
            part.on(middle).rod(joint(middle), joint(end), 0.9 * width, lower, 7, 1.1 * width)
            part.shape.ball(width + 0.025, lower, joint(middle), 1)
        part.on(f"hand.{side}").ball(radius + 0.035, ends, (joint(f"hand.{side}")[0], 0, 0.73), 1)
        size = (1.4 * radius + 0.08, 0.32, radius + 0.06)
        part.on(f"foot.{side}").box(size, ends, (joint(f"foot.{side}")[0], -0.06, 0), bevel=0.035)


def add_pauldrons(part: Part, plate: Any, trim: Any, spike: float = 0) -> None:
    for side, x in SIDES:
        at, turn = (0.35 * x, 0, 1.21), (0, 28 * x, 0)
        part.on(f"arm.{side}").lathe(((0.17, 0), (0.155, 0.1), (0.08, 0.17)), 8, plate, at, turn)
        part.shape.lathe(((0.185, -0.03), (0.185, 0.015)), 8, trim, at, turn)
        if spike:
            part.shape.lathe(((0.06, 0.15), (0, 0.15 + spike)), 5, trim, at, turn)


def add_sword(part: Part, length: float, blade: Any, hilt: Any) -> None:
    edge = [(x, y, z) for z in (0.12, length - 0.16)
            for x, y in ((0.02, 0), (-0.02, 0), (0, 0.07), (0, -0.07))]
    part.on("hand.R").hull([*edge, (0, 0, length)], blade, FIST, FORWARD)
    part.shape.box((0.06, 0.055, 0.32), hilt, (FIST[0], -0.12, FIST[2] - 0.16), bevel=0.015)
    part.shape.ball(0.05, hilt, (FIST[0], 0.14, FIST[2]), 1)


def add_cape(part: Part, cloth: Any, hem: float) -> None:
    """Five folds, which fan out."""
    for fold in range(-2, 3):
        depth = 0.03 * (fold % 2) - 0.012 * fold ** 2
        corners = [(width * (fold + edge), y + depth + thick, z) for edge in (-0.55, 0.55)
                   for thick in (0, 0.035)
                   for width, y, z in ((0.085, 0.2, 1.33), (0.15, 0.33, hem + 0.03 * abs(fold)))]
        part.on("cape").hull(corners, cloth)


def add_staff(part: Part, light: Any) -> None:
    x, _, z = FIST
    part.on("hand.R").rod((x, 0.8, z), (x, -0.8, z), 0.028, material("5A3A24", "Wood"))
    part.shape.ball(0.11, light, (x, -0.9, z), 1)


def add_robe(part: Part, cloth: Any, hem: float) -> None:
    part.on("hips").hull(oval((0.36, 0.32, hem), (0.23, 0.19, 0.98)), cloth)
    part.on("chest").hull(oval((0.23, 0.19, 0.95), (0.36, 0.23, 1.22), (0.18, 0.17, 1.4)), cloth)
    hood = oval((0.22, 0.17, 1.34), (0.27, 0.22, 1.58), (0.17, 0.2, 1.82), y=0.09)
    part.on("head").hull([*hood, (0, 0.36, 1.95), (0, -0.25, 1.8)], cloth)


# ---- Figures

def livery(name: str, color: str) -> Part:
    part, cloth = Part(name), material(color, name)
    add_cape(part, cloth, 0.55)
    part.on("hips").hull(oval((0.3, 0.24, 0.58), (0.22, 0.17, 0.88)), cloth)
    part.on("chest").hull(oval((0.25, 0.23, 1.29), (0.19, 0.19, 1.4), y=0.02), cloth)
    plume = mirrored((0.02, -0.08, 1.8), (0.055, 0, 1.99), (0.06, 0.22, 2), (0.03, 0.42, 1.8),
                     (0.02, 0.12, 1.76))
    part.on("head").hull(plume, cloth)
    part.on("forearm.L").lathe(((0.27, 0.04), (0.1, 0.085)), 12, cloth, (0.44, 0, 0.86), (0, 90, 0))
    return part


def knight() -> list[Part]:
    steel = material("C9D2E0", "Steel", roughness=0.38, metal=0.35)
    brass = material("E8AE3C", "Brass", roughness=0.4, metal=0.35)
    mail, leather, dark = material("4C5468", "Mail"), material("6A4228", "Leather"), material("0E0E16",
                                                                                              "Dark")
    body = Part("Knight")
    add_limbs(body, 0.078, mail, steel, leather)
    add_pauldrons(body, steel, brass)
    body.on("hips").hull(oval((0.235, 0.185, 0.85), (0.225, 0.18, 0.96)), leather)
    body.shape.box((0.1, 0.04, 0.1), brass, (0, -0.18, 0.855))
    body.on("chest").hull(oval((0.2, 0.16, 0.94), (0.28, 0.23, 1.17), (0.24, 0.17, 1.33)), steel)
    body.on("head").lathe(((0.2, 1.38), (0.235, 1.5), (0.235, 1.66), (0.17, 1.78), (0.05, 1.83)), 10, steel)
    body.shape.lathe(((0.248, 1.63), (0.245, 1.68)), 10, brass)
    body.shape.hull(mirrored((0.17, -0.17, 1.55), (0.17, -0.17, 1.61), (0.06, -0.243, 1.55),
                             (0.06, -0.243, 1.61)),
                    dark)
    body.shape.box((0.04, 0.04, 0.24), brass, (0, -0.24, 1.42))
    body.on("forearm.L").lathe(((0.31, 0), (0.31, 0.045)), 12, steel, (0.44, 0, 0.86), (0, 90, 0))
    body.shape.ball(0.075, brass, (0.52, 0, 0.86), 1)
    add_sword(body, 1.15, material("EEF4FF", "Blade", roughness=0.3, metal=0.2), brass)
    return [body, *(livery(name, color) for name, color in LIVERIES.items())]


def bones() -> Part:
    bone, dark = material("E6DCC0", "Bone"), material("0E0E16", "Dark")
    body = Part("Bones")
    add_limbs(body, 0.036, bone, bone, bone)
    body.on("hips").hull(oval((0.11, 0.08, 0.7), (0.2, 0.12, 0.86), sides=6), bone)
    body.shape.rod((0, 0.04, 0.84), (0, 0.04, 1), 0.04, bone)
    body.on("chest").rod((0, 0.04, 0.98), (0, 0.02, 1.44), 0.04, bone)
    for width, z in ((0.15, 1.0), (0.2, 1.09), (0.22, 1.18)):
        body.shape.hull(oval((width, 0.7 * width, z), (width, 0.7 * width, z + 0.045), sides=8), bone)
    body.shape.hull(oval((0.32, 0.1, 1.26), (0.26, 0.1, 1.32), sides=6), bone)
    skull = oval((0.14, 0.16, 1.48), (0.215, 0.22, 1.58), (0.21, 0.22, 1.7), (0.11, 0.13, 1.8), y=-0.02)
    body.on("head").hull(skull, bone).box((0.2, 0.2, 0.055), bone, (0, -0.1, 1.37), bevel=0.02)
    for x in (-0.07, -0.023, 0.023, 0.07):
        body.shape.box((0.034, 0.04, 0.06), bone, (x, -0.17, 1.44))
    for x in (-0.085, 0.085):
        body.shape.ball(0.072, dark, (x, -0.18, 1.615), 1)
        body.shape.ball(0.03, material("48E8FF", "Soul", glow=6), (x, -0.24, 1.615), 1)
    return body


def skeleton() -> list[Part]:
    iron, rust = material("4A4A58", "Iron", roughness=0.45, metal=0.3), material("96603C", "Rust")
    gold, soul = material("F0B030", "Gold", roughness=0.35, metal=0.4), material("48E8FF", "Soul", glow=6)
    guard, mage, warden = Part("Guard"), Part("Mage"), Part("Warden")

    guard.on("head").lathe(((0.3, 1.68), (0.225, 1.73), (0.18, 1.84), (0, 1.92)), 8, iron, (0, -0.01, 0))
    guard.on("hips").hull(oval((0.25, 0.17, 0.6), (0.21, 0.13, 0.8), sides=6), material("2F5A5E", "Rags"))
    add_sword(guard, 0.95, material("9A9AA2", "Dull blade", roughness=0.5), rust)

    add_robe(mage, material("5A34A0", "Robe"), 0.3)
    add_staff(mage, soul)

    add_pauldrons(warden, iron, gold, 0.22)
    add_cape(warden, material("3C2478", "Mantle"), 0.35)
    warden.on("hips").hull(oval((0.3, 0.22, 0.52), (0.21, 0.14, 0.86), sides=8), iron)
    warden.on("chest").ball(0.085, soul, (0, -0.1, 1.15), 1)
    warden.on("head").lathe(((0.225, 1.7), (0.235, 1.78)), 10, gold, (0, -0.02, 0))
    for angle in (math.tau * i / 7 for i in range(7)):
        x, y = math.sin(angle), -math.cos(angle)
        warden.shape.rod((0.2 * x, 0.2 * y - 0.02, 1.76), (0.26 * x, 0.26 * y - 0.02, 2.02), 0.05, gold, 4, 0)
    x, _, z = FIST
    warden.on("hand.R").rod((x, 0.25, z), (x, -1.15, z), 0.03, rust)
    warden.shape.box((0.24, 0.26, 0.46), iron, (x, -1, z - 0.23), bevel=0.04)
    warden.shape.box((0.255, 0.275, 0.06), soul, (x, -1, z - 0.03))
    return [bones(), guard, mage, warden]


def hermit() -> list[Part]:
    wool, skin, hair = material("4F7058", "Wool"), material("E0A47C", "Skin"), material("EDEDE6", "Hair")
    body = Part("Hermit")
    add_limbs(body, 0.07, wool, wool, skin)
    add_robe(body, wool, 0.14)
    add_staff(body, material("FFC860", "Lantern", glow=5))
    body.on("head").ball(0.185, skin, (0, -0.05, 1.58)).ball(0.05, skin, (0, -0.24, 1.56), 1)
    body.shape.hull(mirrored((0.16, -0.14, 1.53), (0.06, -0.26, 1.51), (0.1, -0.27, 1.35), (0, -0.3, 1.05)),
                    hair)
    for x in (-0.075, 0.075):
        body.shape.ball(0.022, material("0E0E16", "Dark"), (x, -0.215, 1.61), 1)
        body.shape.box((0.09, 0.04, 0.03), hair, (x, -0.21, 1.645))
    return [body]


for make, moves in ((knight, clips.KNIGHT), (skeleton, clips.SKELETON), (hermit, clips.HERMIT)):
    start()
    bpy.context.scene.render.fps = FPS
    armature = make_rig()
    for piece in make():
        piece.skin(armature)
    for title, keys in moves.items():
        add_clip(armature, title, keys)
    save(Path(__file__).with_name(f"{make.__name__}.blend"))
