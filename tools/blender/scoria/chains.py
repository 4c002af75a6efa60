"""Makes a chain or a hanging bridge along a curve, from plain objects with `body` and `joint` properties."""

from typing import Any

import bmesh
import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, StringProperty
from mathutils import Matrix, Vector

from .notes import curve_notes
from .rigid_bodies import metres_per_unit

MOST_PIECES = 500
FILL = 0.92  # of the distance between two joints: the length of a plank
PLANK_THICKNESS = 0.08  # metres
LINK_THICKNESS = 0.3  # of a link's length
KNOT_INSET = 0.9  # of a plank's half width: where its ropes are


def line_of(curve: Any) -> list[Any]:
    """The curve's first spline as points in the world. A closed one ends where it starts."""
    notes = curve_notes(curve.data)
    numbers = notes["curve.points"]
    points = [curve.matrix_world @ Vector(numbers[i:i + 3]) for i in range(0, len(numbers), 3)]
    return points + points[:1] if notes["curve.closed"] else points


def length_of(line: list[Any]) -> float:
    return float(sum((end - start).length for start, end in zip(line, line[1:])))


def evenly_spaced(line: list[Any], count: int) -> list[Any]:
    """The `count` + 1 points that cut the line into equal lengths."""
    spacing, points, left = length_of(line) / count, [line[0]], 0.0
    for start, end in zip(line, line[1:]):
        length = (end - start).length
        left += length
        while left >= spacing and len(points) < count:
            left -= spacing
            points.append(end.lerp(start, left / length))
    return [*points, line[-1]]


def frame_between(start: Any, end: Any) -> Any:
    """Its origin is halfway, its Y runs from the start to the end, and its X is level."""
    return Matrix.LocRotScale(start.lerp(end, 0.5), (end - start).to_track_quat("Y", "Z"), None)


def box_mesh(name: str, size: Any) -> Any:
    mesh, solid = bpy.data.meshes.new(name), bmesh.new()
    bmesh.ops.create_cube(solid, size=1, matrix=Matrix.Diagonal((*size, 1)))
    solid.to_mesh(mesh)
    solid.free()
    return mesh


def add_object(collection: Any, name: str, mesh: Any, matrix: Any, properties: dict[str, Any]) -> Any:
    thing = bpy.data.objects.new(name, mesh)
    thing.matrix_world = matrix
    for key, value in properties.items():
        thing[key] = value
    collection.objects.link(thing)
    return thing


class SCORIA_OT_chain(bpy.types.Operator):
    """Make a chain or a hanging bridge along the active curve"""

    bl_idname, bl_label, bl_options = "scoria.chain", "Chain or Bridge from Curve", {"REGISTER", "UNDO"}
    __annotations__ = {
        "kind": EnumProperty(name="Kind", items=[("CHAIN", "Chain", "Links that swing any way"),
                                                 ("BRIDGE", "Bridge", "Planks, tied at both ends")]),
        "spacing": FloatProperty(name="Spacing", description="Metres a piece", default=0.4, min=0.02),
        "width": FloatProperty(name="Width", description="Of a bridge, in metres", default=2, min=0.1),
        "mass": FloatProperty(name="Mass", description="Of each link or plank, in kg", default=8, min=0.001),
        "tied": BoolProperty(name="Tie Far End", description="Tie a chain's far end to the level as well"),
        "load": StringProperty(name="Load", description="An object to hang from a chain's far end",
                               search=lambda _, context, typed: context.scene.objects.keys()),
    }

    @classmethod
    def poll(cls, context: Any) -> bool:
        return bool(context.object and context.object.type == "CURVE" and context.object.data.splines)

    def add_pieces(self, collection: Any, points: list[Any], unit: float) -> list[Any]:
        """They share one mesh, so editing one edits all."""
        span = min((end - start).length for start, end in zip(points, points[1:]))
        if self.kind == "BRIDGE":
            noun, shape, size = "plank", "box", (self.width / unit, FILL * span, PLANK_THICKNESS / unit)
        else:
            noun, shape, size = "link", "capsule", (LINK_THICKNESS * span, span, LINK_THICKNESS * span)
        mesh = box_mesh(f"{collection.name} {noun}", size)
        return [add_object(collection, f"{mesh.name} {number}", mesh, frame_between(start, end),
                           {"body.mass": self.mass, "collider.shape": shape})
                for number, (start, end) in enumerate(zip(points, points[1:]), 1)]

    def add_joints(self, collection: Any, points: list[Any], held: list[Any], unit: float) -> None:
        """`held` has what is on each side of every point, where None is the level."""
        inset = KNOT_INSET * self.width / 2
        offsets = (-inset, inset) if self.kind == "BRIDGE" else (0,)
        for i, sides in enumerate(zip(held, held[1:])):
            across = frame_between(points[max(i - 1, 0)], points[min(i + 1, len(points) - 1)]).col[0].xyz
            ends = zip(("joint.a", "joint.b"), (side for side in reversed(sides) if side))
            properties = {"joint.kind": "ball", **dict(ends)}
            for offset in offsets:
                place = Matrix.Translation(points[i] + across * offset / unit)
                joint = add_object(collection, f"{collection.name} joint", None, place, properties)
                joint.empty_display_size = 0.1 / unit

    def execute(self, context: Any) -> set[str]:
        curve, unit = context.object, metres_per_unit(context.scene)
        line, load = line_of(curve), context.scene.objects.get(self.load)
        count = round(length_of(line) * unit / self.spacing)
        if not 1 <= count <= MOST_PIECES:
            self.report({"ERROR"}, f"That spacing makes {count} pieces, not 1 to {MOST_PIECES}")
            return {"CANCELLED"}
        if self.load and not load:
            self.report({"ERROR"}, f'No object is named "{self.load}"')
            return {"CANCELLED"}

        collection = bpy.data.collections.new(f"{curve.name} {self.kind.lower()}")
        context.collection.children.link(collection)
        points = evenly_spaced(line, count)
        held = [None, *self.add_pieces(collection, points, unit)]
        if self.kind == "CHAIN" and load:
            load["body"] = True
            held.append(load)
        elif self.kind == "BRIDGE" or self.tied:
            held.append(None)
        self.add_joints(collection, points, held, unit)
        return {"FINISHED"}


register, unregister = bpy.utils.register_classes_factory([SCORIA_OT_chain])
