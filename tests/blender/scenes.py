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


def add_panorama():
    """A dim sky with a sun of one pixel, beside +X and 31 degrees up, which a Mapping node turns to -Y."""
    image = bpy.data.images.new("Sky", 64, 32, float_buffer=True)
    image.pixels = [2000 if pixel == 21 * 64 + 32 else 0.25 for pixel in range(64 * 32) for _ in range(4)]
    world = bpy.context.scene.world = bpy.data.worlds.new("World")
    world.use_nodes = True
    nodes, links = world.node_tree.nodes, world.node_tree.links
    texture, mapping = nodes.new("ShaderNodeTexEnvironment"), nodes.new("ShaderNodeMapping")
    texture.image, mapping.inputs["Rotation"].default_value[2] = image, math.pi / 2
    nodes["Background"].inputs["Strength"].default_value = 2
    links.new(nodes.new("ShaderNodeTexCoord").outputs["Generated"], mapping.inputs["Vector"])
    links.new(mapping.outputs[0], texture.inputs["Vector"])
    links.new(texture.outputs["Color"], nodes["Background"].inputs["Color"])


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


def scatter(thing, source):
    """Geometry nodes that replace the mesh by an instance of `source` at each vertex."""
    tree = bpy.data.node_groups.new("Scatter", "GeometryNodeTree")
    if bpy.app.version >= (4, 0):
        for side in ("INPUT", "OUTPUT"):
            tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    else:
        for side in (tree.inputs, tree.outputs):
            side.new("NodeSocketGeometry", "Geometry")
    start, info, place, end = map(tree.nodes.new, ("NodeGroupInput", "GeometryNodeObjectInfo",
                                                   "GeometryNodeInstanceOnPoints", "NodeGroupOutput"))
    info.inputs["Object"].default_value = source
    tree.links.new(start.outputs[0], place.inputs["Points"])
    tree.links.new(info.outputs["Geometry"], place.inputs["Instance"])
    tree.links.new(place.outputs[0], end.inputs[0])
    thing.modifiers.new("Scatter", "NODES").node_group = tree
    return info


def painted(name, at, shader="ShaderNodeBsdfPrincipled"):
    """A box with a material of its own name. Returns the material's node tree and its shader."""
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    box(name, at).data.materials.append(material)
    tree = material.node_tree
    node = tree.nodes.new(shader)
    tree.links.new(node.outputs[0], tree.get_output_node("ALL").inputs["Surface"])
    return tree, node


def with_alpha(name, at, alpha_at):
    tree, shader = painted(name, at)
    bpy.data.materials[name].blend_method = "HASHED"
    texture = tree.nodes.new("ShaderNodeTexImage")
    texture.image = bpy.data.images.new(name, 32, 32, alpha=True)
    texture.image.pixels = [part for y in range(32) for x in range(32) for part in (0, 1, 0, alpha_at(x, y))]
    texture.image.pack()
    tree.links.new(texture.outputs["Color"], shader.inputs["Base Color"])
    tree.links.new(texture.outputs["Alpha"], shader.inputs["Alpha"])


def surfaces():
    with_alpha("Leaf", (0, 60, 1), lambda x, y: min(max(12 - math.hypot(x - 16, y - 16), 0), 1))
    with_alpha("Smoke", (2, 60, 1), lambda x, y: x / 32)
    _, shader = painted("Pane", (4, 60, 1))
    shader.inputs["Transmission Weight" if bpy.app.version >= (4, 0) else "Transmission"].default_value = 1
    painted("Bottle", (6, 60, 1), "ShaderNodeBsdfGlass")
    painted("Masked", (8, 60, 1))
    tree, shader = painted("Tinted", (10, 60, 1))
    attribute = tree.nodes.new("ShaderNodeVertexColor")
    attribute.layer_name = "Paint"
    tree.links.new(attribute.outputs["Color"], shader.inputs["Base Color"])
    for name in ("Masked", "Tinted"):
        colors = bpy.data.meshes[name].color_attributes
        colors.new("Paint", "FLOAT_COLOR", "POINT")
        colors.render_color_index = colors.active_color_index = 0
    tree, shader = painted("Marble", (12, 60, 1))
    tree.links.new(tree.nodes.new("ShaderNodeTexNoise").outputs["Color"], shader.inputs["Base Color"])


def instances_with_children():
    goblin = collection("Goblin", excluded=True)
    goblin.instance_offset = (0, -50, 0)
    box("Hide", (0, -50, 1), {"health.max": 10}, into=goblin)
    guard = instance("Guard", goblin, (10, 0, 0), {"health.max": 30})
    guard.rotation_euler.z = 1
    box("Hat", (1, 0, 3), parent=guard)

    tuft, blades = collection("Tuft", excluded=True), bpy.data.collections.new("Blades")
    tuft.children.link(blades)
    box("Stalk", (0, 0, 1), into=tuft)
    box("Blade", (2, 0, 1), into=blades)
    box("Pebble", (4, 0, 1), parent=instance("Grass", tuft, (0, 20, 0), {"collider.shape": "none"}))


def scattered():
    stone = box("Stone", (0, 0, -9))
    stone.data.transform(Matrix.Scale(0.1, 4))
    scatter(box("Cairn", (20, 40, 5), scale=(4, 4, 4)), stone)
    patch = collection("Patch", excluded=True)
    info = scatter(box("Weeds", (0, 0, 5), {"collider.shape": "none"}, scale=(4, 4, 4), into=patch), stone)
    info.inputs["As Instance"].default_value = True
    instance("Bed", patch, (40, 40, 0))


def garden():
    clear()
    add("Player", properties={"player": True})
    for part in (floor, surfaces, instances_with_children, scattered):
        part()
    wall = box("Sheet", (-20, 0, 2), scale=(6, 0, 4))
    wall.rotation_euler = (0.2, 0, 0.7)
    poster = box("Poster", (0.2, 0, 1), parent=wall, scale=(0.2, 1, 0.2))
    panel = add("Panel", (-20, 20, 3), data=bpy.data.lights.new("Panel", "AREA"))
    panel.data.energy, panel.data.shape, panel.data.size, panel.data.size_y = 100, "ELLIPSE", 1.5, 0.5
    panel.scale.x = 2
    add_panorama()
    add("Bulb", (-20, 30, 3), data=bpy.data.lights.new("Bulb", "POINT")).data.energy = 100
    camera = add("Lookout", (-30, 0, 5), data=bpy.data.cameras.new("Lookout"))
    camera.rotation_euler = (1.0, 0, 0.5)
    camera.data.sensor_fit, camera.data.angle_y = "VERTICAL", 0.6
    add("Hood", (0, 0, -1), parent=camera)
    for thing in (wall, poster, bpy.data.objects["Hat"]):
        note_true_shape(thing)
