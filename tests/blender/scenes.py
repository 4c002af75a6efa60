"""Scenes with what Blender's exporter loses or changes. levels_test.c says what each must become."""

import math

import bpy
from mathutils import Matrix

CORNERS = [(x, y, z) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (-0.5, 0.5)]
FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]


def clear():
    bpy.ops.wm.read_homefile(use_empty=True)


def add(name, at=(0, 0, 0), properties=None, *, data=None, scale=(1, 1, 1), into=None, parent=None):
    thing = bpy.data.objects.new(name, data)
    thing.location, thing.scale, thing.parent = at, scale, parent
    for key, value in (properties or {}).items():
        thing[key] = value
    (into or bpy.context.scene.collection).objects.link(thing)
    return thing


def box(name, at=(0, 0, 0), properties=None, **options):
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(CORNERS, [], FACES)
    return add(name, at, properties, data=mesh, **options)


def collection(name, excluded):
    made = bpy.data.collections.new(name)
    bpy.context.scene.collection.children.link(made)
    bpy.context.view_layer.layer_collection.children[name].exclude = excluded
    return made


def instance(name, of, at, properties=None, **options):
    thing = add(name, at, properties, **options)
    thing.instance_type, thing.instance_collection = "COLLECTION", of
    return thing


def note_true_shape(thing):
    """Where Blender itself puts the vertices, as a curve on an object of its own."""
    shown = thing.evaluated_get(bpy.context.evaluated_depsgraph_get())
    points = [number for vertex in shown.to_mesh().vertices for number in shown.matrix_world @ vertex.co]
    add(f"{thing.name} in Blender", properties={"curve.points": points})


def floor():
    box("Floor", (0, 0, -0.5), scale=(200, 200, 1))


def wired_rooms():
    room = collection("Room", excluded=True)
    box("Button", (0, 0, 1), {"trigger": True, "on.enter": "Door: open"}, into=room)
    box("Door", (0, 3, 1), {"mover.offset": [0, 0, 3]}, into=room)
    wing = collection("Wing", excluded=True)
    instance("Inner", room, (0, 0, 0), into=wing)
    instance("West", room, (10, 0, 0))
    instance("Middle", room, (20, 0, 0))
    instance("East", wing, (30, 0, 0))

    box("Lever", (40, 0, 1), {"trigger": True, "on.enter": "Portcullis: open"})
    box("Portcullis", (40, 3, 1), {"mover.offset": [0, 0, 3]}).name = "Portcullis 2"


def sheared():
    parent = add("Stretched", (0, 20, 5), scale=(3, 1, 1))
    plain, kept = box("Sheared", parent=parent), box("Kept", (5, 25, 5), parent=parent)
    plain.rotation_euler.z = kept.rotation_euler.z = math.radians(45)
    bpy.context.view_layer.update()
    kept.matrix_parent_inverse = parent.matrix_world.inverted()  # as Ctrl+P does
    note_true_shape(plain)
    note_true_shape(kept)


def small_rig():
    rig = add("Rig", data=bpy.data.armatures.new("Rig"), parent=add("Root", (0, 40, 5), scale=(0.01,) * 3))
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    bone = rig.data.edit_bones.new("Bone")
    bone.head, bone.tail = (10, 0, 0), (10, 30, 100)
    bpy.ops.object.mode_set(mode="OBJECT")
    body = box("Body", parent=rig)
    body.data.transform(Matrix.Diagonal((100, 50, 180, 1)))
    body.vertex_groups.new(name="Bone").add(range(8), 1, "REPLACE")
    body.modifiers.new("Armature", "ARMATURE").object = rig
    note_true_shape(body)


def route():
    bpy.ops.curve.primitive_bezier_circle_add(radius=5, location=(-20, 0, 3))
    circle = bpy.context.object
    box("Platform", (-25, 0, 3), {"mover.curve": circle, "mover.seconds": 10.0, "mover.loop": True})
    circle.name = "Circle"


def helpers():
    cutter = box("Cutter", (-40, 0, 1), scale=(1, 3, 1))
    cutter.hide_render = True
    box("Wall", (-40, 0, 1), scale=(4, 1, 2)).modifiers.new("Hole", "BOOLEAN").object = cutter
    drafts = collection("Drafts", excluded=False)
    drafts.hide_render = True
    box("Draft", (-40, 10, 1), into=drafts)
    box("Barrier", (-40, 20, 1), {"collider.shape": "box"}, into=drafts)
    add("Zone", (-40, 30, 1), {"trigger": True}).empty_display_size = 2.5
    box("Jar", (-40, 40, 1)).data["health.max"] = 70


def prefabs():
    goblin = collection("Goblin", excluded=True)
    goblin["prefab"], goblin["health.max"] = True, 20
    goblin.instance_offset = (0, -50, 0)
    box("Hide", (0, -50, 1), {"health.max": 10}, into=goblin)
    instance("Guard", goblin, (0, -20, 0))
    instance("Chief", goblin, (5, -20, 0), {"Health.Max": 50})


def workshop():
    clear()
    add("Player", properties={"player": True})
    for part in (floor, wired_rooms, sheared, small_rig, route, helpers, prefabs):
        part()


def centimetres():
    clear()
    bpy.context.scene.unit_settings.scale_length = 0.01
    box("Door", (300, 0, 100), scale=(100, 10, 200))


def bare():
    clear()
    floor()
    add("Start", (9, 9, 0), {"player": True})
    add("Lamp", (0, 0, 3), data=bpy.data.lights.new("Lamp", "POINT"))
