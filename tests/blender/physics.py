"""Runs inside Blender, as part of addon_test.py: the game must move things as Blender's simulation does."""

import json
import math
import subprocess
import sys
import unittest
from pathlib import Path

import bpy
import scenes
from mathutils import Euler, Matrix, Quaternion, Vector

PROGRAM = sys.argv[-1]
FRAMES, TICKS = 36, 90  # a second and a half
SIDEWAYS = (math.pi / 2, 0, 0)  # an empty's Z then lies along the scene's -Y
UPRIGHT = (0, -math.pi / 2, 0)  # its X then points up


def simulated(thing, kind="ACTIVE", **settings):
    bpy.context.view_layer.objects.active = thing
    bpy.ops.rigidbody.object_add(type=kind)
    for name, value in {"collision_shape": "BOX", **settings}.items():
        setattr(thing.rigid_body, name, value)
    return thing


def constrain(name, kind, at, turn, first, second, **settings):
    pivot = scenes.add(name, at)
    pivot.rotation_euler = turn
    bpy.context.view_layer.objects.active = pivot
    bpy.ops.rigidbody.constraint_add(type=kind)
    for key, value in {"object1": first, "object2": second, **settings}.items():
        setattr(pivot.rigid_body_constraint, key, value)
    return pivot


def limits(**ranges):
    settings = {}
    for axis, (lower, upper) in ranges.items():
        settings |= {f"use_limit_{axis}": True, f"limit_{axis}_lower": lower, f"limit_{axis}_upper": upper}
    return settings


def locked_but(**ranges):
    every = {f"{motion}_{axis}": (0, 0) for motion in ("lin", "ang") for axis in "xyz"}
    return limits(**{axis: ends for axis, ends in (every | ranges).items() if ends})


def play(name, ticks):
    """Saves the scene, and returns each object's transform after every tick, and the warnings."""
    bpy.ops.wm.save_as_mainfile(filepath=str(Path(f"{name}.blend").resolve()))
    done = subprocess.run([PROGRAM, "sim", f"{name}.glb", "--ticks", str(ticks), "--watch", "*"],
                          capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return [json.loads(line)["entities"] for line in done.stdout.splitlines()], done.stderr


class RigidBodies(unittest.TestCase):
    def setUp(self):
        scenes.clear()
        scenes.add("Player", (-20, 0, 0), {"player": True})
        floor = scenes.box("Floor", (0, 0, -0.5), scale=(200, 200, 1))
        self.floor = simulated(floor, "PASSIVE", restitution=1)
        self.bodies = []

    def body(self, name, height=5, size=(0.8, 0.5, 0.4), **settings):
        """Each stands in a lane of its own."""
        thing = scenes.box(name, (1, 4 * len(self.bodies), height))
        thing.data.transform(Matrix.Diagonal((*size, 1)))
        self.bodies.append(simulated(thing, **settings))
        return thing

    def hang(self, name, kind, turn, *, swapped=False, mass=1, arm=1, **settings):
        thing = self.body(name, height=15, mass=mass)
        ends = (thing, self.floor) if swapped else (self.floor, thing)
        constrain(f"{name} pivot", kind, thing.location - Vector((arm, 0, 0)), turn, *ends, **settings)
        return thing

    def drive(self, thing, turn, **settings):
        constrain(f"{thing.name} motor", "MOTOR", thing.location, turn, self.floor, thing, **settings)

    def assert_moves_alike(self, name, metres=0.06, degrees=5):
        """The level is saved in the simulation's last frame, and must still start from the first."""
        expected = {}
        for frame in range(FRAMES + 1):
            bpy.context.scene.frame_set(1 + frame)
            if frame and frame % 12 == 0:
                expected[frame * TICKS // FRAMES] = {one.name: one.matrix_world.copy() for one in self.bodies}
        trace, warnings = play(name, TICKS)
        self.assertEqual(warnings, "")
        for tick, matrices in expected.items():
            for body, matrix in matrices.items():
                transform = trace[tick - 1][body]["transform"]
                x, y, z, w = transform["rotation"]
                ours, theirs = Quaternion((w, x, y, z)), matrix.to_quaternion()
                with self.subTest(body=body, tick=tick, ours=(transform["position"], ours.to_euler()),
                                  theirs=(matrix.translation, theirs.to_euler())):
                    self.assertLess((Vector(transform["position"]) - matrix.translation).length, metres)
                    self.assertLess(math.degrees(2 * math.acos(min(abs(ours.dot(theirs)), 1))), degrees)

    def test_bodies_fall_slide_and_bounce_as_in_blender(self):
        bpy.context.scene.gravity.z = -7
        self.body("Damped", height=9, linear_damping=0.7)
        self.body("Animated", kinematic=True)
        self.body("Locked").lock_location[2] = True
        self.body("Elsewhere", height=1, collision_collections=[i == 3 for i in range(20)])
        slider = self.body("Sliding", friction=0.4)
        ramp = simulated(scenes.box("Ramp", scale=(20, 2, 1)), "PASSIVE", friction=0.7, restitution=1)
        ramp.rotation_euler = slider.rotation_euler = Euler((0, 0.5, 0))
        ramp.location = slider.location - Vector((math.sin(0.5), 0, math.cos(0.5))) * 0.7
        self.assert_moves_alike("falling")

        self.setUp()
        self.body("Ball", size=(1, 1, 1), collision_shape="SPHERE", restitution=0.6)
        self.assert_moves_alike("bouncing", metres=0.3)

    def test_constraints_move_as_in_blender(self):
        self.hang("Point", "POINT", (0, 0, 0))
        self.hang("Fixed", "FIXED", (0, 0, 0))
        self.hang("Hinge", "HINGE", SIDEWAYS, **limits(ang_z=(-0.3, 0.8)))
        self.hang("Swapped", "HINGE", SIDEWAYS, swapped=True, **limits(ang_z=(-0.3, 0.8)))
        self.hang("Slider", "SLIDER", UPRIGHT, **limits(lin_x=(-1, 2)))
        self.hang("Piston", "PISTON", (0, -0.6, math.pi / 2), **limits(lin_x=(-1, 2), ang_x=(-0.3, 0.8)))
        self.hang("Generic", "GENERIC", (0, 0, math.pi / 2), **locked_but(ang_x=(-0.3, 0.8), lin_z=(-0.5, 2)))
        self.hang("Spring", "GENERIC_SPRING", (0, 0, 0), arm=0, use_spring_z=True, spring_stiffness_z=20,
                  spring_damping_z=1, **locked_but(lin_z=None))
        self.hang("Bungee", "GENERIC_SPRING", (0, 0, 0), arm=0,
                  **{f"use_spring_{axis}": True for axis in "xyz"})
        self.hang("Torsion", "GENERIC_SPRING", SIDEWAYS, arm=0.05, use_spring_ang_z=True,
                  spring_stiffness_ang_z=1, spring_damping_ang_z=0.1, **locked_but(ang_z=None))
        hull = self.hang("Hull", "HINGE", SIDEWAYS)
        hull.rigid_body.collision_shape = "CONVEX_HULL"
        hull.data.transform(Matrix.Translation((0.6, 0, 0.3)))  # its origin is its centre of mass
        self.hang("Sprung stop", "GENERIC_SPRING", SIDEWAYS, **locked_but(ang_z=(-0.3, 0.8)))
        self.assert_moves_alike("constrained")

    def test_motors_and_breaking_go_as_in_blender(self):
        wheel = self.hang("Wheel", "HINGE", (0, 0, 0), arm=0)
        self.drive(wheel, UPRIGHT, use_motor_ang=True, motor_ang_target_velocity=1.5)
        flywheel = self.hang("Flywheel", "HINGE", (0, 0, 0), arm=0, mass=20)
        self.drive(flywheel, UPRIGHT, use_motor_ang=True, motor_ang_target_velocity=50)
        ram = self.hang("Ram", "SLIDER", UPRIGHT, arm=0)
        self.drive(ram, UPRIGHT, use_motor_lin=True, motor_lin_target_velocity=1, motor_lin_max_impulse=20)
        sled = self.hang("Sled", "SLIDER", (0, 0, 0), arm=0, mass=2)
        self.drive(sled, (0, 0, 0), use_motor_lin=True, motor_lin_target_velocity=50)
        for name, mass in (("Holds", 20), ("Breaks", 30)):  # the threshold is 240 N
            self.hang(name, "POINT", (0, 0, 0), arm=0, mass=mass, use_breaking=True, breaking_threshold=1)
        self.assert_moves_alike("driven", metres=0.25)  # a joint breaks a tick later in the game

    def test_what_cannot_be_matched_is_named_and_own_properties_win(self):
        self.body("Heavy", mass=5)["Body.Mass"] = 9
        self.drive(self.body("Loose"), UPRIGHT, use_motor_ang=True)
        self.body("Dozing", use_deactivation=True, use_start_deactivated=True)
        self.hang("Still", "HINGE", SIDEWAYS)["body"] = False
        self.body("Stretched").scale.x = 3
        trace, warnings = play("unmatched", 1)
        self.assertRegex(warnings, '"Stretched".*apply its scale')
        self.assertNotIn("body", trace[0]["Still"])
        self.assertEqual(trace[0]["Heavy"]["body"]["mass"], 9)
        self.assertRegex(warnings, '"Loose motor".*needs a hinge')
        self.assertRegex(warnings, '"Dozing".*deactivated')

    def test_each_instance_of_a_collection_gets_its_own_joints(self):
        flap = self.hang("Flap", "PISTON", UPRIGHT, **limits(lin_x=(-1, 0)))
        flap.rigid_body.collision_shape = "CONVEX_HULL"
        kit = scenes.collection("Kit", excluded=True)
        for thing in (flap, bpy.data.objects["Flap pivot"]):
            bpy.context.scene.collection.objects.unlink(thing)
            kit.objects.link(thing)
        scenes.instance("Raised", kit, (0, 0, 10))
        trace, warnings = play("instanced", 60)
        self.assertEqual(warnings, "")
        self.assertAlmostEqual(trace[-1]["Flap"]["transform"]["position"][2], 24, delta=0.02)


class Chains(unittest.TestCase):
    def curve(self, name, *points):
        data = bpy.data.curves.new(name, "CURVE")
        data.dimensions = "3D"
        spline = data.splines.new("POLY")
        spline.points.add(len(points) - 1)
        for point, place in zip(spline.points, points):
            point.co = (*place, 1)
        bpy.context.view_layer.objects.active = scenes.add(name, data=data)

    def test_a_chain_swings_its_load_and_a_bridge_bears_a_player(self):
        scenes.clear()
        scenes.floor()
        scenes.add("Player", (10, 3, 5), {"player": True})
        scenes.box("Lamp", (2.5, 0, 6), scale=(0.4, 0.4, 0.4))
        self.curve("Rope", (0, 0, 6), (2.3, 0, 6))
        bpy.ops.scoria.chain(kind="CHAIN", load="Lamp")
        self.curve("Span", (10, 0, 5), (10, 3, 4.6), (10, 6, 5))
        bpy.ops.scoria.chain(kind="BRIDGE")

        trace, warnings = play("chained", 120)
        self.assertEqual(warnings, "")
        lamp = [Vector(state["Lamp"]["transform"]["position"]) for state in trace]
        self.assertAlmostEqual(min(place.z for place in lamp), 3.5, delta=0.1)
        self.assertLess(max((place - Vector((0, 0, 6))).length for place in lamp), 2.55)
        self.assertAlmostEqual(trace[-1]["Player"]["transform"]["position"][2], 4.65, delta=0.15)
