"""Run by Blender. Exports a rig that bends and bulges, and writes where Blender itself puts its vertices.

rig.txt has a line for each object, frame and vertex: the name, the frame from 0, and x y z in the world.
"""

import math

import bpy

FRAMES = 25
scene = bpy.context.scene
for existing in list(scene.objects):
    bpy.data.objects.remove(existing)
scene.render.fps = 30
scene.frame_end = FRAMES


def add(name, data=None, parent=None):
    made = bpy.data.objects.new(name, data)
    scene.collection.objects.link(made)
    made.parent = parent
    return made


def file_under_track(animated):
    """Actions on tracks of one name are exported as one clip."""
    data = animated.animation_data
    track = data.nla_tracks.new()
    track.name = "Bend"
    track.strips.new("Bend", 1, data.action)
    data.action = None


# The rig is drawn in centimetres, below a root that is moved, turned and scaled down.
root = add("Root")
root.location, root.rotation_euler, root.scale = (3, -2, 1), (0.2, -0.1, 0.7), (0.01, 0.01, 0.01)
root["animation.clip"] = "Bend"
root["animation.loop"] = 0

armature = add("Armature", bpy.data.armatures.new("Armature"), root)
armature.location = (20, 0, 0)
bpy.context.view_layer.objects.active = armature
bpy.ops.object.mode_set(mode="EDIT")
above = None
for i in range(3):
    bone = armature.data.edit_bones.new(f"Bone {i}")
    bone.head, bone.tail, bone.roll, bone.parent = (0, 0, 60 * i), (5, 0, 60 * i + 60), 0.3 * i, above
    above = bone
bpy.ops.object.mode_set(mode="OBJECT")

for i, bone in enumerate(armature.pose.bones):
    bone.rotation_mode = "XYZ"
    for frame, amount in ((1, 0), (11, 1), (FRAMES, -0.6)):
        bone.rotation_euler = (0.7 * amount, 0.4 * i * amount, -0.3 * amount)
        bone.location = (8 * amount, 0, 3 * i * amount)
        bone.scale = (1 + 0.1 * amount,) * 3
        for path in ("rotation_euler", "location", "scale"):
            bone.keyframe_insert(path, frame=frame)
file_under_track(armature)

SIDES, RINGS = 6, 10
points = [(15 * math.cos(k * math.tau / SIDES), 15 * math.sin(k * math.tau / SIDES), 20 * ring)
          for ring in range(RINGS) for k in range(SIDES)]
faces = [(i, i - i % SIDES + (i + 1) % SIDES, i - i % SIDES + (i + 1) % SIDES + SIDES, i + SIDES)
         for i in range(len(points) - SIDES)]
tube = add("Tube", bpy.data.meshes.new("Tube"), armature)
tube.data.from_pydata(points, [], faces)
tube.modifiers.new("Armature", "ARMATURE").object = armature
for i in range(3):
    group = tube.vertex_groups.new(name=f"Bone {i}")
    for index, point in enumerate(points):
        group.add([index], max(0.0, 1 - abs(point[2] - 60 * i - 30) / 90), "REPLACE")

tube.shape_key_add(name="Basis")
bulge = tube.shape_key_add(name="Bulge")
for vertex in bulge.data:
    vertex.co.x *= 1 + vertex.co.z / 100
for frame, value in ((1, 0), (FRAMES, 1)):
    bulge.value = value
    bulge.keyframe_insert("value", frame=frame)
file_under_track(tube.data.shape_keys)

blade = add("Blade", bpy.data.meshes.new("Blade"), armature)
blade.data.from_pydata([(0, 0, 0), (30, 0, 0), (0, 50, 10)], [], [(0, 1, 2)])
blade.parent_type, blade.parent_bone = "BONE", "Bone 2"
blade.location, blade.rotation_euler = (4, 5, 6), (0.3, 0.2, 0.1)

with open("rig.txt", "w", encoding="ascii") as out:
    for frame in range(FRAMES):
        scene.frame_set(frame + 1)
        for drawn in (tube, blade):
            evaluated = drawn.evaluated_get(bpy.context.evaluated_depsgraph_get())
            for vertex in evaluated.data.vertices:
                print(drawn.name, frame, *(evaluated.matrix_world @ vertex.co), file=out)

scene.frame_set(1)
bpy.ops.export_scene.gltf(filepath="rig.glb", export_extras=True)
