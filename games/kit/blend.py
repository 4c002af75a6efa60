"""Builds Blender scenes from code: materials, shapes, objects with properties, and the export.

    start({"level.music": "theme.ogg"})
    stone = material("8A7560")
    place("Floor", Shape().box((20, 20, 1), stone, (0, 0, -1)).mesh())
    place("Player", None, (0, -5, 0), {"player": True})
    save(Path("source/hall.blend"), "../assets")
"""

import math
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import addon_utils
import bmesh
import bpy
from mathutils import Color, Euler, Matrix, Vector

Point = Sequence[float]
Properties = dict[str, Any]
ORIGIN = (0.0, 0.0, 0.0)
ADD_ON_FOLDER = Path(__file__).parents[2] / "tools" / "blender"
EMISSION = "Emission Color" if bpy.app.version >= (4, 0) else "Emission"  # the Principled BSDF's input


def start(properties: Properties | None = None) -> None:
    """Begins an empty scene. Materials and meshes made before are gone."""
    bpy.ops.wm.read_homefile(use_empty=True)
    if "scoria" not in bpy.context.preferences.addons:
        sys.path.append(str(ADD_ON_FOLDER))
        addon_utils.enable("scoria", default_set=True)
    bpy.context.preferences.filepaths.save_version = 0
    bpy.context.scene.view_settings.view_transform = "Standard"  # the game's
    describe(bpy.context.scene, properties)


def save(path: Path, folder: str = "../assets") -> None:
    """Writes the .blend. The add-on then exports the .glb to `folder`, as it does when a person saves."""
    bpy.context.scene.scoria_folder = f"//{folder}"
    bpy.context.scene.scoria_flat = True
    bpy.ops.wm.save_as_mainfile(filepath=str(path.resolve()), compress=True)
    if problems := sys.modules["scoria"].export.problems:
        raise RuntimeError("; ".join(problems))


def describe(thing: Any, properties: Properties | None) -> None:
    for key, value in (properties or {}).items():
        thing[key] = value


# ---- Materials

def linear(color: str, scale: float = 1) -> tuple[float, ...]:
    """From hexadecimal sRGB, such as FF8A2A."""
    light = Color([byte / 255 for byte in bytes.fromhex(color)]).from_srgb_to_scene_linear()
    return tuple(scale * channel for channel in light)


def material(color: str, name: str = "", *, glow: float = 0, roughness: float = 0.85, metal: float = 0,
             image: Path | None = None, pixelated: bool = False, properties: Properties | None = None) -> Any:
    """Made once for each name. An image replaces the colour, and is packed into the .blend."""
    name = name or (image.stem if image else color)
    if name in bpy.data.materials:
        return bpy.data.materials[name]
    made = bpy.data.materials.new(name)
    made.use_nodes = made.use_backface_culling = True
    made.diffuse_color = (*linear(color), 1)
    inputs = made.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = (*linear(color, 0.1 if glow else 1), 1)  # lamps would bleach a glow
    inputs[EMISSION].default_value = (*linear(color, 1 if glow else 0), 1)
    inputs["Emission Strength"].default_value = glow
    inputs["Roughness"].default_value, inputs["Metallic"].default_value = roughness, metal
    if image:
        texture = made.node_tree.nodes.new("ShaderNodeTexImage")
        texture.image = bpy.data.images.load(str(image.resolve()))
        texture.image.pack()
        texture.image.filepath_raw = texture.image.packed_files[0].filepath = f"//{image.name}"
        texture.interpolation = "Closest" if pixelated else "Linear"
        made.node_tree.links.new(texture.outputs["Color"], inputs[EMISSION if glow else "Base Color"])
    describe(made, properties)
    return made


# ---- Shapes

def pose(at: Point = ORIGIN, turn: Point = ORIGIN) -> Any:
    """`turn` is Euler angles, in degrees."""
    return Matrix.LocRotScale(Vector(at), Euler([math.radians(angle) for angle in turn]), None)


class Shape:
    """Gathers flat-shaded pieces into one mesh. Each piece stands on `at`, and is turned about it."""

    def __init__(self) -> None:
        self.whole = bmesh.new()
        self.materials: list[Any] = []

    def add(self, piece: Any, paint: Any, at: Point = ORIGIN, turn: Point = ORIGIN) -> "Shape":
        """Takes any bmesh."""
        if paint not in self.materials:
            self.materials.append(paint)
        bmesh.ops.recalc_face_normals(piece, faces=piece.faces)
        matrix = pose(at, turn)
        corners = {corner: self.whole.verts.new(matrix @ corner.co) for corner in piece.verts}
        for face in piece.faces:
            copy = self.whole.faces.new([corners[corner] for corner in face.verts])
            copy.material_index = self.materials.index(paint)
        piece.free()
        return self

    def box(self, size: Point, paint: Any, at: Point = ORIGIN, turn: Point = ORIGIN,
            bevel: float = 0) -> "Shape":
        piece = bmesh.new()
        standing = Matrix.Diagonal((*size, 1)) @ Matrix.Translation((0, 0, 0.5))
        bmesh.ops.create_cube(piece, size=1, matrix=standing)
        if bevel:
            bmesh.ops.bevel(piece, geom=piece.edges, offset=bevel, affect="EDGES", profile=0.5)
        return self.add(piece, paint, at, turn)

    def lathe(self, profile: Iterable[tuple[float, float]], sides: int, paint: Any, at: Point = ORIGIN,
              turn: Point = ORIGIN) -> "Shape":
        """Turns pairs of radius and height about the Z axis."""
        piece = bmesh.new()
        angles = [math.tau * (i + 0.5) / sides for i in range(sides)]
        rings = [[piece.verts.new((r * math.cos(a), r * math.sin(a), z)) for a in angles] for r, z in profile]
        for low, high in zip(rings, rings[1:]):
            for i in range(sides):
                piece.faces.new((low[i - 1], low[i], high[i], high[i - 1]))
        piece.faces.new(rings[0])
        piece.faces.new(rings[-1])
        bmesh.ops.remove_doubles(piece, verts=piece.verts, dist=1e-4)
        return self.add(piece, paint, at, turn)

    def hull(self, points: Iterable[Point], paint: Any, at: Point = ORIGIN, turn: Point = ORIGIN) -> "Shape":
        piece = bmesh.new()
        bmesh.ops.convex_hull(piece, input=[piece.verts.new(point) for point in points])
        bmesh.ops.delete(piece, geom=[corner for corner in piece.verts if not corner.link_faces])
        return self.add(piece, paint, at, turn)

    def rod(self, start: Point, end: Point, radius: float, paint: Any, sides: int = 6,
            end_radius: float | None = None) -> "Shape":
        way = Vector(end) - Vector(start)
        turn = [math.degrees(angle) for angle in way.to_track_quat("Z", "Y").to_euler()]
        profile = ((radius, 0), (radius if end_radius is None else end_radius, way.length))
        return self.lathe(profile, sides, paint, start, turn)

    def face(self, corners: Iterable[Point], paint: Any) -> "Shape":
        """It is seen from the side on which its corners run counter-clockwise."""
        if paint not in self.materials:
            self.materials.append(paint)
        made = self.whole.faces.new([self.whole.verts.new(corner) for corner in corners])
        made.material_index = self.materials.index(paint)
        return self

    def ball(self, radius: float, paint: Any, at: Point = ORIGIN, detail: int = 2) -> "Shape":
        """Centred on `at`."""
        piece = bmesh.new()
        bmesh.ops.create_icosphere(piece, subdivisions=detail, radius=radius)
        return self.add(piece, paint, at)

    def mesh(self, name: str = "Mesh", *, tile: float = 0) -> Any:
        """With `tile`, images repeat every so many metres, projected along each face's nearest axis."""
        if tile:
            self.project_images(tile)
        made = bpy.data.meshes.new(name)
        self.whole.to_mesh(made)
        for paint in self.materials:
            made.materials.append(paint)
        return made

    def project_images(self, tile: float) -> None:
        layer = self.whole.loops.layers.uv.verify()
        self.whole.normal_update()
        for face in self.whole.faces:
            facing = max((abs(face.normal[axis]), axis) for axis in range(3))[1]
            for loop in face.loops:
                loop[layer].uv = [loop.vert.co[axis] / tile for axis in range(3) if axis != facing]


# ---- Objects

def place(name: str, data: Any = None, at: Point = ORIGIN, properties: Properties | None = None, *,
          turn: Point = ORIGIN, scale: Point = (1, 1, 1), parent: Any = None, into: Any = None) -> Any:
    """`data` is a mesh, a light or None; `into` is a collection. An object's front is its -Y."""
    thing = bpy.data.objects.new(name, data)
    thing.location, thing.scale, thing.parent = at, scale, parent
    thing.rotation_euler = [math.radians(angle) for angle in turn]
    describe(thing, properties)
    (into or (parent.users_collection[0] if parent else bpy.context.scene.collection)).objects.link(thing)
    return thing


def lamp(name: str, kind: str, at: Point, watts: float, color: str, properties: Properties | None = None, *,
         toward: Point = (0, 0, -1), cone: float = 45, parent: Any = None, into: Any = None) -> Any:
    """`kind` is SUN, POINT or SPOT; `cone` is a spot's whole angle, in degrees."""
    light = bpy.data.lights.new(name, kind)
    light.energy, light.color = watts, linear(color)
    if kind == "SPOT":
        light.spot_size, light.spot_blend = math.radians(cone), 0.5
    thing = place(name, light, at, properties, parent=parent, into=into)
    thing.rotation_euler = Vector(toward).to_track_quat("-Z", "Y").to_euler()
    return thing


def collection(name: str, properties: Properties | None = None) -> Any:
    """A collection that is no part of the level itself, to be placed by `instance`."""
    made = bpy.data.collections.new(name)
    describe(made, properties)
    bpy.context.scene.collection.children.link(made)
    bpy.context.view_layer.layer_collection.children[made.name].exclude = True
    return made


def instance(name: str, of: Any, at: Point, properties: Properties | None = None, **options: Any) -> Any:
    thing = place(name, None, at, properties, **options)
    thing.instance_type, thing.instance_collection = "COLLECTION", of
    return thing


# ---- Clips

def keep_clip(thing: Any, name: str) -> None:
    """Puts the keys so far on a track. The tracks of one name are exported as one clip."""
    action = thing.animation_data.action
    track = thing.animation_data.nla_tracks.new()
    action.name = track.name = name
    track.strips.new(name, 1, action).extrapolation = "NOTHING"
    thing.animation_data.action = None


def curves_of(action: Any) -> list[Any]:
    if bpy.app.version < (4, 4):
        return list(action.fcurves)
    return [curve for layer in action.layers for strip in layer.strips for bag in strip.channelbags
            for curve in bag.fcurves]


def add_clip(thing: Any, name: str, keys: dict[int, dict[str, Point]], steady: bool = False) -> None:
    """For each frame, how the thing differs from its rest: by a `shift`, a `turn` in degrees or a `scale`."""
    rest = thing.location.copy()
    paths = {"shift": "location", "turn": "rotation_euler", "scale": "scale"}
    changing = sorted({paths[change] for key in keys.values() for change in key})
    for frame, key in (*keys.items(), (0, dict[str, Point]())):
        thing.location = rest + Vector(key.get("shift", ORIGIN))
        thing.rotation_euler = [math.radians(angle) for angle in key.get("turn", ORIGIN)]
        thing.scale = key.get("scale", (1, 1, 1))
        for path in changing if frame else ():
            thing.keyframe_insert(path, frame=frame)
    for curve in curves_of(thing.animation_data.action) if steady else ():
        for point in curve.keyframe_points:
            point.interpolation = "LINEAR"
    keep_clip(thing, name)
    bpy.context.scene.frame_set(0)  # before every strip, so that it is saved at rest
