"""Turns Blender's Rigid Body Constraints into joints.

Every type of constraint leaves some of six axes free. One free axis is a hinge or a slider, and all three
turns are a ball. A constraint with more, such as a piston, becomes joints in a row, with hidden bodies
between them.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from mathutils import Matrix, Vector

from . import rigid_bodies

AXES = {"x": Vector((1, 0, 0)), "y": Vector((0, 1, 0)), "z": Vector((0, 0, 1))}
FREE_AXES: dict[str, list[str]] = {"FIXED": [], "POINT": ["ang_x", "ang_y", "ang_z"], "HINGE": ["ang_z"],
                                   "SLIDER": ["lin_x"], "PISTON": ["lin_x", "ang_x"]}
ALL_AXES = [f"{motion}_{axis}" for motion in ("lin", "ang") for axis in AXES]
TURNS_COUNTER_CLOCKWISE = ("PISTON",)  # for the other types, Bullet counts the second object's turn clockwise
PARALLEL = 0.999  # the cosine within which a motor's axis is that of a joint
HIDDEN_SHARE = 0.02  # of the lighter end's mass: a hidden body's
ENDLESS = 1e6  # metres: a rope that is never taut


@dataclass
class Joint:
    kind: str
    axis: Any  # its Z, in the constraint's own space
    fields: dict[str, Any] = field(default_factory=dict)


@dataclass
class Part:
    """An empty at the constraint's pivot."""

    name: str
    turn: Any  # a matrix, in the constraint's own space
    properties: dict[str, Any]


def ends_of(settings: Any) -> list[Any]:
    """Empty if Blender does not simulate the constraint."""
    ends = [settings.object1, settings.object2]
    is_whole = all(end and end.rigid_body for end in ends) and ends[0] != ends[1]
    return ends if is_whole and any(map(rigid_bodies.is_dynamic, ends)) else []


def limits_of(settings: Any, axis: str) -> tuple[float, float] | None:
    if settings.type == "POINT" or not getattr(settings, f"use_limit_{axis}"):
        return None
    lower, upper = getattr(settings, f"limit_{axis}_lower"), getattr(settings, f"limit_{axis}_upper")
    return (lower, upper) if lower <= upper else None  # the wrong order is no limit


def free_axes(settings: Any) -> list[str]:
    if settings.type in FREE_AXES:
        return FREE_AXES[settings.type]
    return [axis for axis in ALL_AXES if limits_of(settings, axis) != (0, 0)]


def spring_of(settings: Any, axis: str) -> tuple[float, float] | None:
    """Its stiffness and damping."""
    suffix = axis.removeprefix("lin_")
    if settings.type != "GENERIC_SPRING" or not getattr(settings, f"use_spring_{suffix}"):
        return None
    return getattr(settings, f"spring_stiffness_{suffix}"), getattr(settings, f"spring_damping_{suffix}")


def world_axis(thing: Any, axis: Any) -> Any:
    return thing.matrix_world.to_quaternion() @ axis


class Converter:
    """The constraints of one scene."""

    def __init__(self, scene: Any, things: list[Any]) -> None:
        self.unit = rigid_bodies.metres_per_unit(scene)
        substeps = scene.rigidbody_world.substeps_per_frame if scene.rigidbody_world else 10
        self.step_rate = substeps * scene.render.fps / scene.render.fps_base  # of Bullet, per second
        live = [each for each in things if each.rigid_body_constraint and ends_of(each.rigid_body_constraint)]
        motors = [each for each in live if each.rigid_body_constraint.type == "MOTOR"]
        self.differences: dict[Any, list[str]] = {thing: [] for thing in live}
        self.joints = {thing: self.joints_for(thing) for thing in live if thing not in motors}
        for motor in motors:
            self.add_motor(motor)

    def single_axis_joint(self, settings: Any, axis: str) -> Joint:
        turns = axis.startswith("ang")
        joint = Joint("hinge" if turns else "slider", AXES[axis[-1]])
        if limits := limits_of(settings, axis):
            sign = -1 if turns and settings.type not in TURNS_COUNTER_CLOCKWISE else 1
            ends = sorted(sign * (math.degrees(end) if turns else end * self.unit) for end in limits)
            joint.fields |= {"min": ends[0], "max": ends[1]}
        if spring := spring_of(settings, axis):
            scale = self.unit**2 if turns else 1
            joint.fields |= {"stiffness": spring[0] * scale, "damping": spring[1] * scale}
        return joint

    def ball_joint(self, thing: Any, turns: list[str]) -> Joint:
        """It twists about the axis that is least like the other two, and leans as far as they turn."""
        settings = thing.rigid_body_constraint

        def reach(axis: str) -> float:
            return math.degrees(max(abs(end) for end in limits_of(settings, axis) or (math.pi,)))

        def unlikeness(axis: str) -> float:
            first, second = (reach(other) for other in ALL_AXES[3:] if other != axis)
            return abs(first - second)

        twist = min(reversed(ALL_AXES[3:]), key=unlikeness)
        joint = self.single_axis_joint(settings, twist)
        joint.kind = "ball"
        joint.fields["cone"] = min(max(reach(axis) for axis in turns if axis != twist), 180)
        if any(limits_of(settings, axis) for axis in ALL_AXES[3:] if axis != twist):
            self.differences[thing].append("its angle limits become a round cone in the game")
        if len({spring_of(settings, axis) for axis in turns}) > 1:
            self.differences[thing].append(f"in the game, its {twist[-1].upper()} spring acts about all axes")
        return joint

    def joints_for(self, thing: Any) -> list[Joint]:
        """In order, from the first object to the second."""
        settings = thing.rigid_body_constraint
        axes = free_axes(settings)
        turns = [axis for axis in axes if axis.startswith("ang")]
        singles = [axis for axis in axes if axis not in turns or len(turns) == 1]
        joints = [self.single_axis_joint(settings, axis) for axis in singles]
        joints += [self.ball_joint(thing, turns)] if len(turns) > 1 else []
        joints = joints or [Joint("fixed", AXES["z"])]
        if settings.use_breaking:  # the threshold is an impulse in one of Bullet's steps
            joints[-1].fields["breaks"] = max(settings.breaking_threshold * self.step_rate * self.unit, 1e-6)
        if settings.spring_type == "SPRING1" and any(spring_of(settings, axis) for axis in axes):
            self.differences[thing].append('a "Blender 2.7" spring is damped differently in the game')
        return joints

    def joint_driven_by(self, motor: Any, kind: str) -> tuple[Joint, float] | None:
        """The joint between the motor's two objects that lies along its X, and which way round."""
        ends = ends_of(motor.rigid_body_constraint)
        for thing, joints in self.joints.items():
            own_ends = ends_of(thing.rigid_body_constraint)
            for joint in joints if set(own_ends) == set(ends) else ():
                cosine = world_axis(thing, joint.axis).dot(world_axis(motor, AXES["x"]))
                if joint.kind == kind and abs(cosine) > PARALLEL:
                    return joint, math.copysign(1, cosine if own_ends == ends else -cosine)
        return None

    def add_motor(self, motor: Any) -> None:
        """Bullet drives the first object along X, or counter-clockwise about it. Max Impulse is a force."""
        settings = motor.rigid_body_constraint
        for motion, kind, speed_scale, strength_scale in (("lin", "slider", -self.unit, self.unit),
                                                          ("ang", "hinge", -math.degrees(1), self.unit**2)):
            impulse = getattr(settings, f"motor_{motion}_max_impulse")
            if not getattr(settings, f"use_motor_{motion}") or not settings.enabled or impulse <= 0:
                continue
            if driven := self.joint_driven_by(motor, kind):
                joint, sign = driven
                speed = getattr(settings, f"motor_{motion}_target_velocity")
                joint.fields["motor"] = sign * speed_scale * speed
                joint.fields["strength"] = impulse * strength_scale
            else:
                self.differences[motor].append(f"its motor is left out: it needs a {kind} along its X, "
                                               "between the same two objects")

    def hidden_body(self, ends: list[Any]) -> dict[str, Any]:
        lighter = min(filter(rigid_bodies.is_dynamic, ends), key=lambda end: float(end.rigid_body.mass))
        mass = HIDDEN_SHARE * lighter.rigid_body.mass
        inertia = mass * (rigid_bodies.size_of(lighter).length * self.unit) ** 2
        return {"body.mass": mass, "body.inertia": [inertia] * 3, "body.gravity": 0, "collider.shape": "none"}

    def parts_of(self, thing: Any) -> list[Part]:
        """The last part is the joint that holds the second object."""
        joints, settings = self.joints.get(thing, []), thing.rigid_body_constraint
        if not joints:
            return []
        first, second = ends = ends_of(settings)
        hidden = [f"{thing.name} link {number}" for number in range(1, len(joints))]
        parts = [Part(name, Matrix(), self.hidden_body(ends)) for name in hidden]
        if hidden and settings.disable_collisions:  # that takes a joint between the two ends
            rope = {"joint.kind": "rope", "joint.a": second.name, "joint.b": first.name,
                    "joint.length": ENDLESS}
            parts.append(Part(f"{thing.name} no collision", Matrix(), rope))

        names = [first.name, *hidden, second.name]
        for number, joint in enumerate(joints, 1):
            fields = {"kind": joint.kind, "a": names[number], "b": names[number - 1],
                      "collide": not settings.disable_collisions, **joint.fields}
            properties = {f"joint.{key}": value for key, value in fields.items()}
            properties |= {} if settings.enabled else {"enabled": False}
            turn = AXES["z"].rotation_difference(joint.axis).to_matrix().to_4x4()
            parts.append(Part(f"{thing.name} joint{f' {number}' if hidden else ''}", turn, properties))
        return parts

    def differences_of(self, thing: Any) -> Iterator[str]:
        yield from self.differences.get(thing, ())
