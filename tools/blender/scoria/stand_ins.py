"""Temporary objects for what Blender's exporter drops: geometry-node instances, area lamps and the sky's sun.

Each mesh or lamp is exported once, on a stand-in, and notes.py then moves it to the nodes that need it.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import bpy
from mathutils import Vector

from .sky import Sky, of_scene
from .transforms import instanced_collection

NO_LEVEL = 2**31 - 1  # fills the unused levels of an instance's persistent_id
WIDEST_CONE = math.radians(170)  # a spot's shadow map cannot cover a half space
# A flat emitter is this much brighter along its axis than a point of the same power, in Cycles.
AREA_GAIN = 4 if bpy.app.version >= (4, 0) else math.pi
LEAST_SPREAD = math.radians(140)  # an area lamp that is narrowed further stays a spot
AREA_BLEND = 0.6  # with this soft edge, a wide spot is close to a flat emitter's cosine law


@dataclass
class Instance:
    stand_in: Any  # the object that carries its mesh
    matrix: Any  # in the space of the object that made it
    source: Any  # the object that it shows


@dataclass
class StandIns:
    instances: dict[Any, list[Instance]] = field(default_factory=dict)  # by the object that makes them
    lamps: dict[Any, Any] = field(default_factory=dict)  # a spot, by the area lamp's object
    with_lamps: set[Any] = field(default_factory=set)  # objects that make instances of lamps
    sky: Sky = field(default_factory=Sky)
    sun: Any = None  # the object that gives the light of the sun in the sky's panorama
    made: list[Any] = field(default_factory=list)  # all the temporary data

    def add(self, data: Any) -> Any:
        thing = bpy.data.objects.new("Scoria stand-in", data)
        self.made += [thing, data]
        return thing


def objects_of(scene: Any) -> list[Any]:
    """Those of the scene, and of every collection that it instances."""
    things, seen = list(scene.objects), set(scene.objects)
    for thing in things:
        collection = instanced_collection(thing)
        fresh = [member for member in collection.all_objects if member not in seen] if collection else []
        things += fresh
        seen.update(fresh)
    return things


def area_notes(thing: Any, unit: float) -> dict[str, Any]:
    """The properties that turn an area lamp's spot back into an area lamp."""
    area, scale = thing.data, thing.matrix_world.to_scale()
    if area.spread < LEAST_SPREAD:
        return {}
    height = area.size_y if area.shape in ("RECTANGLE", "ELLIPSE") else area.size
    return {"light.kind": "rectangle" if area.shape in ("SQUARE", "RECTANGLE") else "disc",
            "light.size": [abs(area.size * scale.x) * unit, abs(height * scale.y) * unit]}


def add_sun(stand_ins: StandIns) -> None:
    light, sun = stand_ins.sky.sun, bpy.data.lights.new("Sun of the sky", "SUN")
    sun.energy, sun.color = float(light.max()), list(light / light.max())
    stand_ins.sun = stand_ins.add(sun)
    stand_ins.sun.name = sun.name
    stand_ins.sun.rotation_euler = Vector(stand_ins.sky.to_sun).to_track_quat("Z", "Y").to_euler()


def spot_like(area: Any) -> Any:
    spot = bpy.data.lights.new(area.name, "SPOT")
    spot.spot_size, spot.spot_blend = min(area.spread, WIDEST_CONE), AREA_BLEND
    spot.energy = area.energy * AREA_GAIN / math.sin(max(area.spread, spot.spot_size) / 2) ** 2
    for name in ("color", "use_custom_distance", "cutoff_distance", "exposure", "use_temperature",
                 "temperature"):
        if hasattr(area, name):  # the last three came with Blender 4.5
            setattr(spot, name, getattr(area, name))
    for key, value in area.items():
        spot[key] = value
    return spot


def gather_instances(stand_ins: StandIns, scene: Any, makers: list[Any]) -> None:
    """Evaluates copies of the makers, since Blender lists no instances for a hidden or excluded object."""
    originals = {maker.copy(): maker for maker in makers}
    try:
        for copy in originals:
            copy.hide_viewport = False
            scene.collection.objects.link(copy)
        by_mesh: dict[int, Any] = {}
        for each in bpy.context.evaluated_depsgraph_get().object_instances:
            maker = originals.get(each.parent.original) if each.is_instance else None
            if maker is None:
                continue
            shown = each.object
            is_own_shape = shown.original == each.parent.original and each.persistent_id[1] == NO_LEVEL
            if shown.type == "LIGHT":
                stand_ins.with_lamps.add(maker)
            if shown.type != "MESH" or is_own_shape or not shown.data.polygons:
                continue
            key = shown.data.as_pointer()
            if key not in by_mesh:
                by_mesh[key] = stand_ins.add(bpy.data.meshes.new_from_object(shown))
            matrix = each.parent.matrix_world.inverted_safe() @ each.matrix_world
            source = originals.get(shown.original, shown.original)
            stand_ins.instances.setdefault(maker, []).append(Instance(by_mesh[key], matrix, source))
    finally:
        bpy.data.batch_remove(list(originals))


@contextmanager
def added_to(scene: Any) -> Iterator[StandIns]:
    stand_ins, things = StandIns(sky=of_scene(scene)), objects_of(scene)
    makers = [thing for thing in things
              if not thing.is_instancer and any(modifier.type == "NODES" for modifier in thing.modifiers)]
    try:
        if makers:
            gather_instances(stand_ins, scene, makers)
        for thing in things:
            if thing.type == "LIGHT" and thing.data.type == "AREA":
                stand_ins.lamps[thing] = stand_ins.add(spot_like(thing.data))
        if stand_ins.sky.sun is not None:
            add_sun(stand_ins)
        for made in stand_ins.made:
            if isinstance(made, bpy.types.Object):
                scene.collection.objects.link(made)
        yield stand_ins
    finally:
        if stand_ins.made:
            bpy.data.batch_remove(stand_ins.made)
