"""Adds to the export what Blender's exporter drops. The engine's side of this is src/level/notes.h.

Only the exporter's own nodes are changed, never the scene.
"""

import copy
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy
from mathutils import Matrix

from . import constraints, markers, materials, rigid_bodies, transforms
from .schema import is_on, spelling
from .stand_ins import StandIns, area_notes, objects_of
from .transforms import instanced_collection

SETTINGS = ("scoria_program", "scoria_export", "scoria_folder", "scoria_flat")  # no part of a level
CURVE_STEPS = 24  # straight pieces between two control points, at least: a circle is then 0.02% short
LARGEST_AREA_LAMP = 2  # metres across: in a room, a larger one is visibly unlike a spot
UNDRAWN = {"META": "a metaball", "VOLUME": "a volume", "POINTCLOUD": "a point cloud", "CURVES": "hair",
           "GPENCIL": "Grease Pencil", "GREASEPENCIL": "Grease Pencil"}


def properties_of(collection: Any) -> dict[str, Any]:
    def plain(value: Any) -> Any:
        if isinstance(value, bpy.types.ID):
            return value.name
        if hasattr(value, "keys"):
            return {key: plain(value[key]) for key in value.keys()}
        return value if isinstance(value, (str, int, float)) else [plain(item) for item in value]

    return {key: plain(value) for key, value in collection.items() if value is not None}


def unit_of(scene: Any) -> float:
    units = scene.unit_settings
    return 1 if units.system == "NONE" else round(float(units.scale_length), 9)


def is_prefab(collection: Any) -> bool:
    return any(spelling(key) == "prefab" and is_on(value) for key, value in collection.items())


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


def blank_like(node: Any) -> Any:
    """A new node. The exporter's class for them has moved between versions."""
    blank = copy.copy(node)
    for field in vars(blank):
        setattr(blank, field, None)
    return blank


def with_defaults(own: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    """An object's own properties win, also those in a property group."""
    taken = {spelling(key) for key in own}
    groups = {key: value for key, value in own.items() if isinstance(value, dict)}
    taken |= {spelling(f"{key}.{name}") for key, group in groups.items() for name in group}
    return {**{key: value for key, value in defaults.items() if key not in taken}, **own}


def gather_under(roots: list[Any], collection: Any) -> Any:
    """A new node that stands for the collection, at its offset."""
    x, y, z = collection.instance_offset
    holder = blank_like(roots[0])
    holder.name, holder.children, holder.translation = collection.name, roots, [x, z, -y]
    holder.extras = {**properties_of(collection), "scoria.instance": True}
    for root in roots:
        root.translation = [a - b for a, b in zip(root.translation or (0, 0, 0), holder.translation)]
    return holder


def collider_properties(properties: dict[str, Any]) -> dict[str, Any]:
    return {spelling(key): value for key, value in properties.items()
            if spelling(key).partition(".")[0] == "collider"}


def stranded_members(collection: Any) -> Iterator[Any]:
    """The exporter reaches a collection's objects only from those that have no parent."""
    members = set(collection.all_objects)
    for member in collection.all_objects:
        root = member
        while root.parent:
            root = root.parent
        if root not in members:
            yield member


class Annotator:
    """The add-on's part of one export."""

    def __init__(self, stand_ins: StandIns) -> None:
        self.stand_ins = stand_ins
        self.sources: dict[Any, Any] = {}  # the object or collection of each node
        self.nodes: dict[Any, Any] = {}  # the last node of each object
        self.rendered = set(rendered_objects(bpy.context.view_layer.layer_collection))
        self.materials = materials.Corrector()
        things = objects_of(bpy.context.scene)
        self.bodies = rigid_bodies.Converter(bpy.context.scene, things)
        self.constraints = constraints.Converter(bpy.context.scene, things)
        self.differences: list[str] = []  # between Blender and the game, for the panel
        self.failure: Exception | None = None

    def annotate_scene(self, exported: Any, scene: Any) -> None:
        temporary = set(self.stand_ins.made) - {self.stand_ins.sun}
        roots, prefabs = [root for root in exported.nodes if self.sources.get(root) not in temporary], []
        for collection in filter(is_prefab, scene.collection.children_recursive):
            members = set(collection.all_objects)
            inside = [root for root in roots if self.sources.get(root) in members]
            roots = [root for root in roots if self.sources.get(root) not in members]
            for root in inside:
                self.annotate(root, instance_hidden=False)
            prefabs += [gather_under(inside, collection)] if inside else []
        in_layer = set(bpy.context.view_layer.objects)
        roots = [root for root in roots if root not in self.sources or self.sources[root] in in_layer]
        for root in roots:
            self.annotate(root, instance_hidden=None)
        exported.nodes = roots + prefabs

        extras = {key: value for key, value in (exported.extras or {}).items() if key not in SETTINGS}
        sky = self.stand_ins.sky
        exported.extras = {**sky.notes, **extras, "scoria.unit": unit_of(scene), "scoria.exported": True}
        if sky.difference:
            self.differences.append(f'world "{scene.world.name}": {sky.difference}')

    def annotate(self, node: Any, instance_hidden: bool | None, under_flat: bool = False) -> None:
        """`instance_hidden` says whether the instance around the node is hidden; it is None outside any."""
        thing, hidden = self.sources.get(node), False
        # Blender 5.2 exports the sub-collections of an instance a second time, each under a node of its own.
        children = [child for child in node.children or ()
                    if not isinstance(self.sources.get(child), bpy.types.Collection)]
        node.children = list(children)
        if thing:
            hidden_with_others = thing not in self.rendered if instance_hidden is None else instance_hidden
            hidden = thing.hide_render or hidden_with_others
            self.annotate_object(node, thing, hidden, under_flat)
            under_flat = under_flat or transforms.is_flattened(thing)
        for child in children:
            source = self.sources.get(child)
            in_instance = thing and instanced_collection(thing) and source and source.parent != thing
            self.annotate(child, hidden if in_instance else instance_hidden, under_flat)

    def annotate_object(self, node: Any, thing: Any, hidden: bool, under_flat: bool) -> None:
        extras = {**(node.extras or {}), **transforms.correct(node, thing, under_flat)}
        if thing.parent and instanced_collection(thing.parent):
            extras["scoria.child"] = True
        if collection := instanced_collection(thing):
            extras = {**instance_notes(collection, extras), **extras}
        elif thing.type == "EMPTY" and thing.empty_display_size != 1:
            extras["scoria.size"] = thing.empty_display_size
        elif thing.type == "CURVE" and thing.data.splines:
            extras = {**curve_notes(thing.data), **extras}
        if thing in self.stand_ins.lamps:
            node.extensions = self.nodes[self.stand_ins.lamps[thing]].extensions
            extras = with_defaults(extras, area_notes(thing, unit_of(bpy.context.scene)))
        extras = self.add_joints(node, thing, with_defaults(extras, self.bodies.properties_of(thing)))

        if hidden:
            extras["scoria.helper"] = True
        else:
            extras = self.add_instances(node, thing, extras)
            difference = "; ".join(self.compare(node, thing))
            report = f'object "{thing.name}": {difference}'
            if difference and report not in self.differences:
                self.differences.append(report)
                extras["scoria.differs"] = difference
        node.extras = extras or None

    def add_joints(self, node: Any, thing: Any, extras: dict[str, Any]) -> dict[str, Any]:
        """A bare empty becomes its constraint's joint, so that wires reach it. Other parts are children."""
        parts = self.constraints.parts_of(thing)
        if parts and thing.type == "EMPTY" and not node.children and not thing.parent_bone:
            own = parts.pop()
            transforms.set_transform(node, transforms.local_matrix(thing) @ own.turn)
            extras, undo = with_defaults(extras, own.properties), own.turn.inverted()
        else:
            undo = Matrix()
        for part in parts:
            child = blank_like(node)
            child.name, child.extras = part.name, part.properties
            transforms.set_transform(child, undo @ part.turn)
            node.children.append(child)
        return extras

    def add_instances(self, node: Any, thing: Any, extras: dict[str, Any]) -> dict[str, Any]:
        """Each geometry-node instance becomes a child. Returns the properties that stay on the node."""
        instances, shared = self.stand_ins.instances.get(thing, []), collider_properties(extras)
        for number, instance in enumerate(instances, 1):
            child = copy.copy(self.nodes[instance.stand_in])
            child.name, child.children = f"{thing.name} instance {number}", []
            child.extras = {**collider_properties(properties_of(instance.source)), **shared,
                            **transforms.shear_notes(instance.matrix)} or None
            transforms.set_transform(child, instance.matrix)
            node.children.append(child)
        if instances and not node.mesh:  # or it would be a solid box, as an empty with a collider is
            return {key: value for key, value in extras.items() if spelling(key) not in shared}
        return extras

    def compare(self, node: Any, thing: Any) -> Iterator[str]:
        """Corrects the object's materials, and yields all that the game will still show differently."""
        instances = self.stand_ins.instances.get(thing, [])
        shapes = dict.fromkeys([node, *(self.nodes[instance.stand_in] for instance in instances)])
        for shape in shapes:
            if shape.mesh:
                yield from self.materials.correct_mesh(shape.mesh)
        yield from self.bodies.differences_of(thing)
        yield from self.constraints.differences_of(thing)
        if thing.type in UNDRAWN and not node.mesh and not instances:
            yield f"the game cannot draw {UNDRAWN[thing.type]}; convert it to a mesh"
        if thing in self.stand_ins.with_lamps:
            yield "the lamps that its geometry nodes place are left out"
        is_spot = thing in self.stand_ins.lamps and not area_notes(thing, 1)
        if is_spot and thing.data.size * max(thing.scale) > LARGEST_AREA_LAMP:
            yield "with this Spread, it is a spot lamp in the game, so its light is less even"
        if collection := instanced_collection(thing):
            for member in stranded_members(collection):
                yield f'"{member.name}" is left out, since its parent is not in the collection'


class glTF2ExportUserExtension:
    """The exporter's hooks. They do nothing unless this add-on started the export."""

    annotator: Annotator | None = None

    def vtree_before_filter_hook(self, tree: Any, settings: Any) -> None:
        if self.annotator:
            with keeping_failure(self.annotator):
                transforms.add_children_of_instances(tree)

    def gather_node_hook(self, node: Any, source: Any, settings: Any) -> None:
        if self.annotator and isinstance(source, (bpy.types.Object, bpy.types.Collection)):
            self.annotator.sources[node], self.annotator.nodes[source] = source, node

    def gather_scene_hook(self, exported: Any, scene: Any, settings: Any) -> None:
        if self.annotator:
            with keeping_failure(self.annotator):
                self.annotator.annotate_scene(exported, scene)

    def gather_gltf_extensions_hook(self, exported: Any, settings: Any) -> None:
        if self.annotator:
            with keeping_failure(self.annotator):
                markers.annotate(exported.animations or [], bpy.context.scene)


@contextmanager
def keeping_failure(annotator: Annotator) -> Iterator[None]:
    """The exporter would print what a hook raises, and go on."""
    try:
        yield
    except Exception as failure:
        traceback.print_exc()
        annotator.failure = failure
