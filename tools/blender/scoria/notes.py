"""Adds to the export what Blender's exporter drops. The engine's side of this is src/level/notes.h.

Only the exporter's own nodes are changed, never the scene.
"""

import copy
from typing import Any, Iterator

import bpy

from .schema import spelling

SETTINGS = ("scoria_program", "scoria_export", "scoria_folder", "scoria_flat")  # no part of a level
CURVE_STEPS = 24  # straight pieces between two control points, at least: a circle is then 0.02% short
SQUARENESS = 1e-5  # the cosine between two axes above which they count as sheared


def properties_of(collection: Any) -> dict[str, Any]:
    def plain(value: Any) -> Any:
        if isinstance(value, bpy.types.ID):
            return value.name
        if hasattr(value, "keys"):
            return {key: plain(value[key]) for key in value.keys()}
        return value if isinstance(value, (str, int, float)) else [plain(item) for item in value]

    return {key: plain(value) for key, value in collection.items() if value is not None}


def is_prefab(collection: Any) -> bool:
    values = [value for key, value in collection.items() if spelling(key) == "prefab"]
    return any(spelling(str(value)) in ("1", "1.0", "true", "yes", "on") for value in values)


def curve_notes(curve: Any) -> dict[str, Any]:
    """The first spline as points, found by meshing a bare copy, which works for every kind of spline."""
    line = curve.copy()
    holder = bpy.data.objects.new("Scoria", line)
    try:
        line.dimensions, line.bevel_object = "3D", None
        line.bevel_depth = line.extrude = line.offset = 0
        while len(line.splines) > 1:
            line.splines.remove(line.splines[-1])
        spline = line.splines[0]
        spline.resolution_u = max(spline.resolution_u, CURVE_STEPS)
        points = [round(number, 6) for vertex in holder.to_mesh().vertices for number in vertex.co]
        return {"curve.points": points, "curve.closed": spline.use_cyclic_u}
    finally:
        bpy.data.objects.remove(holder)
        bpy.data.curves.remove(line)


def shear_notes(thing: Any) -> dict[str, Any]:
    """Parenting to an unevenly scaled object gives a sheared matrix, which the exporter only approximates."""
    parent = thing.parent
    turned_by_exporter = any(each and each.type in ("LIGHT", "CAMERA") for each in (thing, parent))
    if turned_by_exporter or thing.parent_bone:
        return {}
    local = parent.matrix_world.inverted_safe() @ thing.matrix_world if parent else thing.matrix_world
    x, y, z = axes = local.to_3x3().col
    if all(abs(a.normalized().dot(b.normalized())) < SQUARENESS for a, b in ((x, y), (y, z), (z, x))):
        return {}
    return {"scoria.matrix": [number for axis in axes for number in axis]}


def instance_notes(collection: Any, own: dict[str, Any]) -> dict[str, Any]:
    """The collection's properties, except those that the instance has of its own."""
    taken = {spelling(key) for key in own} | {"prefab"}
    inherited = {key: value for key, value in properties_of(collection).items() if spelling(key) not in taken}
    return {**inherited, "scoria.instance": True}


def rendered_objects(layer: Any) -> Iterator[Any]:
    if not layer.exclude and not layer.collection.hide_render:
        yield from layer.collection.objects
        for child in layer.children:
            yield from rendered_objects(child)


def gather_under(roots: list[Any], collection: Any) -> Any:
    """A new node that stands for the collection, at its offset."""
    x, y, z = collection.instance_offset
    holder = copy.copy(roots[0])
    for field in vars(holder):
        setattr(holder, field, None)
    holder.name, holder.children, holder.translation = collection.name, roots, [x, z, -y]
    holder.extras = {**properties_of(collection), "scoria.instance": True}
    for root in roots:
        root.translation = [a - b for a, b in zip(root.translation or (0, 0, 0), holder.translation)]
    return holder


class glTF2ExportUserExtension:
    problems: list[str] | None = None  # None unless this add-on started the export

    def __init__(self) -> None:
        self.objects: dict[Any, Any] = {}  # by node
        self.rendered: set[Any] = set()

    def gather_node_hook(self, node: Any, thing: Any, settings: Any) -> None:
        if isinstance(thing, bpy.types.Object):
            self.objects[node] = thing

    def gather_scene_hook(self, exported: Any, scene: Any, settings: Any) -> None:
        if self.problems is None:
            return
        self.rendered = set(rendered_objects(bpy.context.view_layer.layer_collection))
        roots, prefabs = list(exported.nodes), []
        for collection in filter(is_prefab, scene.collection.children_recursive):
            members = set(collection.all_objects)
            inside = [root for root in roots if self.objects.get(root) in members]
            roots = [root for root in roots if self.objects.get(root) not in members]
            prefabs += [gather_under(inside, collection)] if inside else []
        in_layer = set(bpy.context.view_layer.objects)
        roots = [root for root in roots if root not in self.objects or self.objects[root] in in_layer]

        for root in roots:
            self.annotate(root, instance_hidden=None)
        for prefab in prefabs:
            self.annotate(prefab, instance_hidden=False)
        exported.nodes = roots + prefabs
        self.problems.extend(self.lost_children(scene))

        units = scene.unit_settings
        extras = {key: value for key, value in (exported.extras or {}).items() if key not in SETTINGS}
        extras["scoria.unit"] = 1 if units.system == "NONE" else round(units.scale_length, 9)
        exported.extras = {**extras, "scoria.exported": True}

    def annotate(self, node: Any, instance_hidden: bool | None) -> None:
        """`instance_hidden` says whether the instance around the node is hidden; it is None outside any."""
        thing = self.objects.get(node)
        if thing:
            extras = {**(node.extras or {}), **shear_notes(thing)}
            hidden_with_others = thing not in self.rendered if instance_hidden is None else instance_hidden
            hidden = thing.hide_render or hidden_with_others
            if hidden:
                extras["scoria.helper"] = True
            if thing.instance_type == "COLLECTION" and thing.instance_collection:
                extras = {**instance_notes(thing.instance_collection, extras), **extras}
                instance_hidden = hidden
            elif thing.type == "EMPTY" and thing.empty_display_size != 1:
                extras["scoria.size"] = thing.empty_display_size
            elif thing.type == "CURVE" and thing.data.splines:
                extras = {**curve_notes(thing.data), **extras}
            node.extras = extras or None
        for child in node.children or ():
            self.annotate(child, instance_hidden)

    def lost_children(self, scene: Any) -> Iterator[str]:
        exported = set(self.objects.values())
        for thing in scene.objects:
            if thing not in exported and thing.parent in exported and thing.parent.instance_collection:
                yield (f'"{thing.name}" is left out: the exporter drops what is parented to a collection '
                       f'instance, "{thing.parent.name}"')
