"""Turns the settings of Blender's Rigid Body panel into `body` and `collider` properties.

Blender simulates with Bullet, whose rules differ from the engine's. Each conversion names the rule.
"""

import math
from collections.abc import Iterator
from typing import Any

import bmesh
import bpy
from mathutils import Vector

from .schema import is_on, spelling

SHAPES = {"BOX": "box", "SPHERE": "sphere", "CAPSULE": "capsule", "CYLINDER": "cylinder", "CONE": "hull",
          "CONVEX_HULL": "hull", "MESH": "mesh", "COMPOUND": "none"}
PRIMITIVES = ("BOX", "SPHERE", "CAPSULE", "CYLINDER", "CONE")
OFF_CENTRE = 0.02  # of an object's size: an origin farther from its middle shows in how it moves
MOST_SCALE = 1.25  # beyond this, an inertia that leaves out the scale shows in how a body turns
UNLIKE_BOUNCE = 0.05  # the difference in restitution that is worth a warning
NEVER_MOVES = 1e-6  # the share of its speed that is left after a second, for a damping of 1
EARTH = 9.81  # m/s², the engine's gravity unless the level sets one


def metres_per_unit(scene: Any) -> float:
    return 1.0 if scene.unit_settings.system == "NONE" else float(scene.unit_settings.scale_length)


def is_part(thing: Any) -> bool:
    parent = thing.parent
    return bool(parent and parent.rigid_body and parent.rigid_body.collision_shape == "COMPOUND")


def is_dynamic(thing: Any) -> bool:
    settings = thing.rigid_body
    if not settings or settings.type != "ACTIVE" or settings.kinematic or not settings.enabled:
        return False
    components = {spelling(key).partition(".")[0] for key in thing.keys()}
    if any(spelling(key) == "body" and not is_on(value) for key, value in thing.items()):
        return False
    return not is_part(thing) and not components & {"mover", "trigger", "character", "agent"}


def is_scaled(thing: Any) -> bool:
    return any(not 1 / MOST_SCALE < abs(factor) < MOST_SCALE for factor in thing.matrix_world.to_scale())


def local_size(thing: Any) -> Any:
    return Vector(thing.bound_box[6]) - Vector(thing.bound_box[0])


def size_of(thing: Any) -> Any:
    return Vector([abs(side) for side in local_size(thing) * thing.matrix_world.to_scale()])


def middle_of(thing: Any) -> Any:
    return (Vector(thing.bound_box[6]) + Vector(thing.bound_box[0])) / 2


def centroid_of(thing: Any) -> Any:
    """Of the volume that the engine gives a hull or a mesh, in the object's own space."""
    solid = bmesh.new()
    shown = thing.evaluated_get(bpy.context.evaluated_depsgraph_get())
    solid.from_mesh(shown.to_mesh())
    shown.to_mesh_clear()
    if thing.rigid_body.collision_shape == "CONVEX_HULL":
        bmesh.ops.delete(solid, geom=solid.edges[:], context="EDGES_FACES")
        bmesh.ops.convex_hull(solid, input=solid.verts)
    volume, moment = 0.0, Vector()
    for loops in solid.calc_loop_triangles():
        a, b, c = (loop.vert.co for loop in loops)
        share = a.dot(b.cross(c))
        volume, moment = volume + share, moment + (a + b + c) * share / 4
    solid.free()
    is_flat = abs(volume) < 1e-9 * local_size(thing).length ** 3
    return middle_of(thing) if is_flat else moment / volume


class Converter:
    """The rigid bodies of one scene."""

    def __init__(self, scene: Any, things: list[Any]) -> None:
        self.scene, self.unit = scene, metres_per_unit(scene)
        solids = [thing for thing in things if thing.rigid_body]
        self.dynamic_bounces = sorted(each.rigid_body.restitution for each in solids if is_dynamic(each))
        self.fixed_bounces = {each.rigid_body.restitution for each in solids if not is_dynamic(each)}
        self.scaled = [each for each in solids if is_dynamic(each) and is_scaled(each)]
        self.has_layers = len({tuple(each.rigid_body.collision_collections) for each in solids}) > 1

    def bounce_for(self, restitution: float) -> float:
        """Bullet multiplies two restitutions, and the engine takes the larger. So bodies get the product."""
        return restitution * max(self.fixed_bounces, default=restitution)

    def collider_properties(self, thing: Any) -> dict[str, Any]:
        settings = thing.rigid_body
        properties = {
            "collider.shape": SHAPES[settings.collision_shape],
            "collider.friction": min(settings.friction**2, 1000),  # their geometric mean is Bullet's product
        }
        if is_dynamic(thing):
            properties["collider.bounce"] = min(self.bounce_for(settings.restitution), 1)
        if self.has_layers:  # the first layer stays with characters and the rest of the level
            layers = sum(2 << i for i, is_in in enumerate(settings.collision_collections) if is_in)
            properties |= {"collider.layers": layers, "collider.mask": layers | 1}
        return properties

    def gravity_scale(self) -> float:
        world = self.scene.rigidbody_world
        weight = world.effector_weights.gravity * world.effector_weights.all if world else 1
        pull = -self.scene.gravity.z * self.unit * weight if self.scene.use_gravity else 0
        level_gravity = {spelling(key): value for key, value in self.scene.items()}.get("level.gravity")
        is_usable = isinstance(level_gravity, (int, float)) and level_gravity != 0
        return round(float(pull / (level_gravity if is_usable else EARTH)), 5)

    def body_properties(self, thing: Any) -> dict[str, Any]:
        settings, shape = thing.rigid_body, thing.rigid_body.collision_shape
        properties = {
            "body.mass": settings.mass,
            "body.gravity": self.gravity_scale(),
            # Bullet's damping is the share of the speed that is lost in a second.
            "body.drag": -math.log(max(1 - settings.linear_damping, NEVER_MOVES)),
            "body.spin_drag": -math.log(max(1 - settings.angular_damping, NEVER_MOVES)),
        }
        for axis, moves_not, turns_not in zip("xyz", thing.lock_location, thing.lock_rotation):
            properties |= {f"body.lock_{axis}": True} if moves_not else {}
            properties |= {f"body.lock_spin_{axis}": True} if turns_not else {}
        if shape in ("CONVEX_HULL", "MESH"):  # the centre of mass is the origin
            shift = -centroid_of(thing) * thing.matrix_world.to_scale() * self.unit
            properties["body.center_shift"] = [round(number, 6) for number in shift]
        if shape in ("CONVEX_HULL", "CAPSULE"):  # these have the inertia of their bounding box
            x, y, z = (settings.mass / 12 * (side * self.unit) ** 2 for side in size_of(thing))
            properties["body.inertia"] = [y + z, z + x, x + y]
        return properties

    def properties_of(self, thing: Any) -> dict[str, Any]:
        if not thing.rigid_body:
            return {}
        return self.collider_properties(thing) | (self.body_properties(thing) if is_dynamic(thing) else {})

    def bounces_differently(self, thing: Any) -> bool:
        own, others = thing.rigid_body.restitution, list(self.dynamic_bounces)
        others.remove(own)
        pairs = [(self.bounce_for(own), own * other) for other in self.fixed_bounces]
        pairs += [(self.bounce_for(max(own, other)), own * other) for other in set(others) if other <= own]
        return any(abs(ours - theirs) > UNLIKE_BOUNCE for ours, theirs in pairs)

    def differences_of(self, thing: Any) -> Iterator[str]:
        settings = thing.rigid_body
        if not settings:
            return
        shape, size = settings.collision_shape, size_of(thing)
        if shape in PRIMITIVES and middle_of(thing).length > OFF_CENTRE * local_size(thing).length:
            yield "its collision shape is centred on its origin in Blender, but on its mesh in the game"
        if shape == "CAPSULE" and max(size.x, size.y) > size.z * (1 + OFF_CENTRE):
            yield "its capsule lies along its longest side in the game, not along its Z"
        action = thing.animation_data and thing.animation_data.action
        if any(curve.data_path.startswith("rigid_body") for curve in getattr(action, "fcurves", ())):
            yield "the keyframes on its Rigid Body settings are left out"
        if not is_dynamic(thing):
            return
        if thing in self.scaled[:1]:
            more = f", and that of {len(self.scaled) - 1} more bodies" if self.scaled[1:] else ""
            yield f"it turns differently, as Blender leaves scale out of inertia; apply its scale{more}"
        if self.bounces_differently(thing):
            yield "in the game it is equally bouncy on every surface, and the bouncier of two bodies counts"
        if settings.use_deactivation and settings.use_start_deactivated:
            yield "it does not start deactivated in the game"
        if self.scene.use_gravity and self.scene.gravity.xy.length > 0:
            yield "the game's gravity is only along Z"
        if self.scene.rigidbody_world and self.scene.rigidbody_world.time_scale != 1:
            yield "the game does not heed the Rigid Body World's Speed"
