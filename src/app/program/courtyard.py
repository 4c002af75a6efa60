"""Builds courtyard.glb, the level that `scoria play` opens when it is given none.

    blender --background --factory-startup --python-exit-code 1 --python courtyard.py
"""

import math
from functools import cache
from pathlib import Path
from typing import Any

import bmesh
import bpy
from mathutils import Color, Matrix, Vector

Point = tuple[float, float, float]
Properties = dict[str, Any]

# Warm stone under a low sun. Teal is for what can be walked or ridden, red for what cannot, ember for light.
PALETTE = {
    "sand": "D9B98A", "dune": "C7A274", "plaster": "EAD7B4", "clay": "B9633F", "basalt": "3D3F52",
    "wood": "9A6A3A", "cypress": "3F6B4A", "hill": "6B5F7D",
    "teal": "2E8F8B", "red": "C23B32", "ember": "FF8A2A",
}
HALF_WIDTH, HALF_LENGTH, WALL_HEIGHT = 14, 16, 5.0
TERRACE_EDGE, TERRACE_HEIGHT = 6.0, 2.4
SCENERY = {"collider.shape": "none"}


def linear(name: str) -> tuple[float, ...]:
    return tuple(Color([byte / 255 for byte in bytes.fromhex(PALETTE[name])]).from_srgb_to_scene_linear())


@cache
def material(name: str) -> Any:
    made = bpy.data.materials.new(name)
    made.use_nodes = made.use_backface_culling = True
    inputs = made.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = (*linear(name), 1)
    inputs["Roughness"].default_value = 0.85
    if name == "ember":
        inputs["Base Color"].default_value = (0.12, 0.08, 0, 1)  # or its own lamp would bleach it
        emission = inputs["Emission Color" if bpy.app.version >= (4, 0) else "Emission"]
        emission.default_value = (*linear(name), 1)
        inputs["Emission Strength"].default_value = 1.3
    return made


def mesh_of(shape: Any, *colours: str) -> Any:
    mesh = bpy.data.meshes.new(colours[0])
    bmesh.ops.recalc_face_normals(shape, faces=shape.faces)
    shape.to_mesh(mesh)
    for colour in colours:
        mesh.materials.append(material(colour))
    return mesh


def place(name: str, data: Any, at: Point, properties: Properties | None = None) -> Any:
    thing = bpy.data.objects.new(name, data)
    thing.location = at
    for key, value in (properties or {}).items():
        thing[key] = value
    bpy.context.scene.collection.objects.link(thing)
    return thing


# ---- Shapes. Each stands on its origin, and those of one size and colour share a mesh.

@cache
def box(size: Point, colour: str) -> Any:
    shape = bmesh.new()
    bmesh.ops.create_cube(shape, size=1, matrix=Matrix.Diagonal((*size, 1)) @ Matrix.Translation((0, 0, 0.5)))
    return mesh_of(shape, colour)


@cache
def crate(side: float) -> Any:
    shape = bmesh.new()
    shape.from_mesh(box((side, side, side), "wood"))
    panels = list(shape.faces)
    bmesh.ops.inset_individual(shape, faces=panels, thickness=0.11 * side)
    bmesh.ops.inset_individual(shape, faces=panels, thickness=0.01, depth=-0.04)
    for panel in panels:
        panel.material_index = 1
    return mesh_of(shape, "wood", "dune")


@cache
def lathe(profile: tuple[tuple[float, float], ...], sides: int, colour: str) -> Any:
    """Turns pairs of radius and height about the Z axis."""
    shape = bmesh.new()
    angles = [math.tau * (i + 0.5) / sides for i in range(sides)]
    rings = [[shape.verts.new((r * math.cos(a), r * math.sin(a), z)) for a in angles] for r, z in profile]
    for low, high in zip(rings, rings[1:]):
        for i in range(sides):
            shape.faces.new((low[i - 1], low[i], high[i], high[i - 1]))
    shape.faces.new(rings[0])
    shape.faces.new(rings[-1])
    bmesh.ops.remove_doubles(shape, verts=shape.verts, dist=1e-4)
    return mesh_of(shape, colour)


@cache
def wedge(width: float, run: float, rise: float, top: str) -> Any:
    """Rises along +Y, to end above its origin."""
    shape = bmesh.new()
    for x in (-width / 2, width / 2):
        for y, z in ((-run, 0), (0, 0), (0, rise)):
            shape.verts.new((x, y, z))
    bmesh.ops.convex_hull(shape, input=shape.verts)
    bmesh.ops.recalc_face_normals(shape, faces=shape.faces)
    for face in shape.faces:
        face.material_index = face.normal.z > 0.1
    return mesh_of(shape, "plaster", top)


def lamp(name: str, kind: str, at: Point, watts: float, colour: tuple[float, ...],
         toward: Point = (0, 0, -1)) -> Any:
    light = bpy.data.lights.new(name, kind)
    light.energy, light.color = watts, colour
    thing = place(name, light, at, {} if kind == "SUN" else {"light.range": 12})
    thing.rotation_euler = Vector(toward).to_track_quat("-Z", "Y").to_euler()
    return thing


# ---- The courtyard

def floor() -> None:
    shape = bmesh.new()
    for x in range(-HALF_WIDTH, HALF_WIDTH, 2):
        for y in range(-HALF_LENGTH, HALF_LENGTH, 2):
            corners = ((x, y, 0), (x + 2, y, 0), (x + 2, y + 2, 0), (x, y + 2, 0))
            shape.faces.new([shape.verts.new(corner) for corner in corners]).material_index = (x + y) // 2 % 2
    place("Floor", mesh_of(shape, "sand", "dune"), (0, 0, 0))


def walls() -> None:
    """High enough that no jump from the terrace clears them."""
    for side in range(4):
        reach, half = (HALF_LENGTH, HALF_WIDTH) if side % 2 == 0 else (HALF_WIDTH, HALF_LENGTH)
        turn = Matrix.Rotation(side * math.pi / 2, 4, "Z")
        pieces = [("Wall", box((2 * half, 1, WALL_HEIGHT), "plaster"), 0.0, 0.0),
                  ("Wall base", box((2 * half, 1.2, 0.9), "clay"), 0, 0),
                  ("Wall cap", box((2 * half, 1.3, 0.25), "clay"), 0, WALL_HEIGHT)]
        for x in [*range(-half + 4, half, 4), half + 0.5]:
            pieces += [("Pier", box((1, 1.5, WALL_HEIGHT + 0.7), "plaster"), x, 0),
                       ("Pier cap", lathe(((1.1, 0), (0, 0.6)), 4, "clay"), x, WALL_HEIGHT + 0.7)]
        for name, mesh, along, up in pieces:
            place(name, mesh, turn @ Vector((along, reach + 0.5, up))).rotation_euler = turn.to_euler()


def terrace() -> None:
    depth = HALF_LENGTH - TERRACE_EDGE
    middle = TERRACE_EDGE + depth / 2
    place("Terrace", box((2 * HALF_WIDTH, depth, TERRACE_HEIGHT - 0.2), "clay"), (0, middle, 0))
    place("Terrace top", box((2 * HALF_WIDTH, depth, 0.2), "sand"), (0, middle, TERRACE_HEIGHT - 0.2))

    steps, tread = 12, 0.42
    rise = TERRACE_HEIGHT / steps
    for i in range(steps):
        length = (steps - i) * tread
        colour = "plaster" if i % 2 else "sand"
        place("Step", box((5, length, rise), colour), (0, TERRACE_EDGE - length / 2, i * rise))
    for x in (-2.8, 2.8):
        side = wedge(0.6, steps * tread + 0.9, TERRACE_HEIGHT + 0.4, "basalt")
        place("Stair side", side, (x, TERRACE_EDGE, 0))


def slopes() -> None:
    """A character walks up the first three, and slides off the last."""
    for x, degrees in ((-12.4, 15), (-10, 28), (-7.6, 42), (-5.2, 56)):
        run = TERRACE_HEIGHT / math.tan(math.radians(degrees))
        top = "teal" if degrees <= 45 else "red"
        place(f"Slope {degrees}", wedge(2, run, TERRACE_HEIGHT, top), (x, TERRACE_EDGE, 0))


def ways_up() -> None:
    for x, y, height in ((6.2, -0.2, 0.7), (7.8, 1.9, 1.4), (6.4, 4.2, 2.1)):
        place("Stone", lathe(((0.9, 0), (0.9, height - 0.12)), 6, "basalt"), (x, y, 0))
        place("Stone top", lathe(((0.9, 0), (0.9, 0.12)), 6, "teal"), (x, y, height - 0.12))
    ride = {"mover.offset": (0, 0, TERRACE_HEIGHT - 0.2), "mover.seconds": 3, "mover.loop": True}
    place("Lift", box((2.6, 2.6, 0.2), "teal"), (11.4, TERRACE_EDGE - 1.32, 0), ride)
    for x in (9.9, 12.9):
        place("Lift post", box((0.3, 0.3, TERRACE_HEIGHT + 1.4), "basalt"), (x, TERRACE_EDGE - 0.1, 0))


def shrine() -> None:
    """Its door slides aside for whoever comes near."""
    base, front, height = TERRACE_HEIGHT, 10.0, 4.0
    column = lathe(((0.42, 0), (0.42, 0.3), (0.3, 0.4), (0.26, 3.6), (0.42, 3.75), (0.42, 4)), 8, "plaster")
    for x in (-1, 1):
        place("Shrine front", box((2.3, 0.6, height), "basalt"), (2.35 * x, front, base))
        place("Shrine side", box((0.6, 5.7, height), "basalt"), (3.2 * x, front + 3.15, base))
        for offset in (1.8, 3.4):
            place("Column", column, (offset * x, front - 1.3, base))
    place("Lintel", box((2.4, 0.6, 1), "basalt"), (0, front, base + 3))
    place("Shrine back", box((5.8, 0.4, height), "basalt"), (0, 15.5, base))
    place("Cornice", box((8.2, 8.2, 0.45), "plaster"), (0, front + 2.1, base + height))
    place("Roof", lathe(((6.1, 0), (0, 2.3)), 4, "clay"), (0, front + 2.1, base + height + 0.45))

    slide = {"mover.offset": (2.2, 0, 0), "mover.seconds": 0.7}
    place("Door", box((2.4, 0.25, 3), "teal"), (0, front, base), slide)
    wiring = {"trigger": True, "trigger.by": "Player", "on.occupied": "Door: open", "on.empty": "Door: close"}
    place("Doorstep", None, (0, front, base + 1.5), wiring).scale = (2, 3, 1.4)

    place("Altar", lathe(((0.9, 0), (0.6, 0.3), (0.6, 0.8), (0.8, 0.9)), 6, "plaster"), (0, 13.4, base))
    heart = lathe(((0, 0), (0.45, 0.6), (0, 1.5)), 5, "ember")
    place("Heart", heart, (0, 13.4, base + 1.1), {"mover.spin": 40, **SCENERY})
    lamp("Heart light", "POINT", (0, 12.6, base + 2.6), 160, linear("ember"))
    lamp("Porch light", "SPOT", (0, front - 1.6, base + height - 0.1), 260, (0.55, 0.9, 1), (0, 0.45, -1))


def furnish() -> None:
    bowl = lathe(((0.4, 0), (0.16, 0.25), (0.16, 0.95), (0.5, 1.25), (0.5, 1.35)), 8, "basalt")
    flame = lathe(((0.2, 0), (0.33, 0.2), (0, 0.8)), 5, "ember")
    for x, y, z in ((3.9, -0.8, 0), (3.9, -12, 0), (5.6, 8, TERRACE_HEIGHT)):
        for side in (-x, x):
            place("Brazier", bowl, (side, y, z))
            place("Flame", flame, (side, y, z + 1.3), SCENERY)
            lamp("Firelight", "POINT", (side, y, z + 2.3), 170, linear("ember"))

    tree = lathe(((0.12, 0), (0.12, 0.7), (0.6, 0.9), (0.85, 2), (0.55, 3.8), (0, 5.6)), 7, "cypress")
    for x, y, z in ((11.5, -13.5, 0), (11.5, -8, 0), (8, 13.5, TERRACE_HEIGHT), (11.5, 13.5, TERRACE_HEIGHT)):
        for side in (-x, x):
            place("Planter", lathe(((0.6, 0), (0.8, 0.55)), 8, "clay"), (side, y, z))
            place("Cypress", tree, (side, y, z + 0.4))

    pushable = {"body": True, "body.mass": 12, "collider.shape": "box"}
    for x, z in ((-1, 0), (0, 0), (1, 0), (-0.5, 1), (0.5, 1), (0, 2)):
        place("Crate", crate(0.9), (7.6 + x, -3.8, z * 0.9), pushable)
    place("Crate", crate(0.9), (-6.2, -2.6, 0), pushable).rotation_euler.z = 0.5


def landscape() -> None:
    place("Volcano", lathe(((120, 0), (55, 42), (16, 82), (12, 79)), 11, "hill"), (-75, 190, -2), SCENERY)
    place("Crater", lathe(((20.5, 0), (15, 6), (0, 7)), 11, "ember"), (-75, 190, 76), SCENERY)
    hill = lathe(((70, 0), (30, 28), (0, 46)), 7, "hill")
    for i, size in enumerate((0.8, 1.1, 0.7, 0.9, 1.2, 0.8, 1.0, 0.7, 1.1)):
        angle = math.radians(150 + 36 * i)
        peak = place("Hill", hill, (170 * math.cos(angle), 170 * math.sin(angle), -2), SCENERY)
        peak.scale, peak.rotation_euler.z = (size, size, size), i
    lamp("Sun", "SUN", (0, 0, 20), 2.6, (1, 0.76, 0.52), (0.7, 0.55, -0.42))


def main() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    for build in (floor, walls, terrace, slopes, ways_up, shrine, furnish, landscape):
        build()
    bpy.context.scene["level.ambient"] = (0.2, 0.23, 0.36)
    place("Player", None, (0, -11, 0), {"player": True}).rotation_euler.z = math.pi  # an object's front is -Y
    bpy.ops.export_scene.gltf(filepath=str(Path(__file__).with_suffix(".glb")), export_extras=True,
                              export_lights=True, export_texcoords=False)


if __name__ == "__main__":
    main()
