"""Runs inside Blender, with the scoria program as its last argument. Writes to the working directory."""

import importlib
import json
import subprocess
import sys
import unittest
from pathlib import Path
from unittest import mock

import bpy

HERE = Path(__file__).resolve().parent
PROGRAM = sys.argv[-1]
IS_EXTENSION = bpy.app.version >= (4, 2)
MODULE = "bl_ext.user_default.scoria" if IS_EXTENSION else "scoria"
sys.path.insert(0, str(HERE))
scenes = importlib.import_module("scenes")
physics = importlib.import_module("physics")


def setUpModule():
    archive = str(Path(PROGRAM).with_name("scoria-blender.zip"))
    if IS_EXTENSION:
        bpy.ops.extensions.package_install_files(filepath=archive, repo="user_default")
    else:
        bpy.ops.preferences.addon_install(filepath=archive, overwrite=True)
    bpy.ops.preferences.addon_enable(module=MODULE)
    for old in [*Path().glob("*.glb*"), *Path().glob("*.blend*")]:
        old.unlink()


def save(name):
    bpy.ops.wm.save_as_mainfile(filepath=str(Path(f"{name}.blend").resolve()))
    return Path(f"{name}.glb")


def problems():
    return sys.modules[MODULE].export.problems


def info(level):
    return json.loads(subprocess.check_output([PROGRAM, "info", level, "--json"]))


class Export(unittest.TestCase):
    def test_saving_exports_and_leaves_the_scene_as_it_was(self):
        def contents():
            return {thing.name: list(thing.keys()) for thing in bpy.data.objects}, len(bpy.data.curves)

        scenes.workshop()
        before = contents()
        self.assertEqual(info(save("workshop"))["skins"], 1)
        self.assertEqual(contents(), before)
        self.assertEqual(list(Path().glob(".scoria-*")), [])

    def test_the_unit_scale_is_heeded(self):
        scenes.centimetres()
        self.assertAlmostEqual(info(save("centimetres"))["bounds"]["max"][2], 2, places=5)

    def test_an_export_with_the_default_options_gets_one_hint(self):
        scenes.bare()
        bpy.ops.export_scene.gltf(filepath=str(Path("bare.glb").resolve()))
        (hint,) = info("bare.glb")["warnings"]
        self.assertIn("Custom Properties", hint)

    def test_a_failed_export_leaves_the_old_level(self):
        def fail_halfway(path):
            path.write_bytes(b"glTF")
            raise RuntimeError("disk full")

        scenes.bare()
        level = save("failing")
        good = level.read_bytes()
        with mock.patch(f"{MODULE}.export.run_exporter", fail_halfway):
            save("failing")
        self.assertEqual(level.read_bytes(), good)
        self.assertIn("disk full", problems()[0])

    def test_a_file_that_the_add_on_did_not_write_is_kept(self):
        scenes.bare()
        Path("found.glb").write_bytes(b"downloaded")
        save("found")
        self.assertEqual(info(save("found"))["lights"], 1)
        self.assertEqual(Path("found.glb1").read_bytes(), b"downloaded")

    def test_a_failure_in_the_exporter_is_reported_by_its_cause(self):
        scenes.bare()
        with mock.patch("struct.pack", side_effect=OSError("disk full")):
            self.assertFalse(save("unwritten").exists())
        self.assertIn("disk full", problems()[0])

    def test_the_panel_and_the_game_name_what_differs(self):
        def counts():
            return [len(each) for each in (bpy.data.objects, bpy.data.meshes, bpy.data.lights)]

        scenes.garden()
        before = counts()
        (warning,) = info(save("garden"))["warnings"]
        (problem,) = problems()
        self.assertRegex(problem, '"Marble".*Noise Texture')
        self.assertIn(problem, warning)
        self.assertEqual(counts(), before)

    def test_a_level_can_be_imported(self):
        scenes.bare()
        level = save("imported")
        scenes.clear()
        bpy.ops.import_scene.gltf(filepath=str(level))
        self.assertIn("Floor", bpy.data.objects)

    def test_exporting_can_be_switched_off(self):
        scenes.bare()
        bpy.context.scene.scoria_export = False
        self.assertFalse(save("private").exists())

    def test_saving_stays_in_edit_mode(self):
        scenes.bare()
        bpy.context.view_layer.objects.active = bpy.data.objects["Floor"]
        bpy.ops.object.mode_set(mode="EDIT")
        self.assertEqual(info(save("editing"))["triangles"], 12)
        self.assertEqual(bpy.context.object.mode, "EDIT")


class Panel(unittest.TestCase):
    def setUp(self):
        scenes.bare()
        bpy.context.scene.scoria_program = PROGRAM
        bpy.ops.scoria.load()
        self.thing = self.select(scenes.box("Thing", (0, 0, 1)))

    def select(self, thing):
        bpy.context.view_layer.objects.active = thing
        return thing

    def test_a_component_arrives_with_defaults_limits_and_tooltips(self):
        bpy.ops.scoria.add(component="character")
        self.assertEqual(self.thing["character.speed"], 5)
        shown = self.thing.id_properties_ui("character.speed").as_dict()
        self.assertGreater(shown["soft_max"], 5)
        self.assertIn("m/s", shown["description"])

        self.thing["character.speed"] = 9.0
        bpy.ops.scoria.add(component="character")
        self.assertEqual(self.thing["character.speed"], 9)
        bpy.ops.scoria.remove(component="character")
        self.assertEqual(list(self.thing.keys()), [])

    def test_the_engine_accepts_every_component_as_it_is_added(self):
        for i, (component, *_) in enumerate(sys.modules[MODULE].schema.menus["addable"]):
            self.select(scenes.box(component, (3 * i, 5, 1)))
            bpy.ops.scoria.add(component=component)
        bpy.data.objects["shortcut"]["shortcut.to"] = "Floor"  # it has no meaning without one
        bpy.data.objects["joint"]["joint.a"] = "body"
        self.assertIn("level.gravity", bpy.context.scene)
        for warning in info(save("catalogue"))["warnings"]:  # some need more, as an animation needs clips
            self.assertNotRegex(warning, "property|belongs on|a level cannot")

    def test_the_view_can_be_made_the_games(self):
        bpy.ops.scoria.match_view()
        self.assertEqual(bpy.context.scene.view_settings.view_transform, "Standard")

    def test_wires_are_added_to_a_plain_property(self):
        bpy.ops.scoria.wire(event="enter", target="Floor", action="disable", delay=0.5)
        bpy.ops.scoria.wire(event="enter", target="other", action="damage", value="10")
        self.assertEqual(self.thing["on.enter"], "Floor: disable after 0.5; other: damage 10")

    def test_pose_markers_are_sent_at_their_times(self):
        for frame, x in ((11, 0), (35, 1)):
            self.thing.location.x = x
            self.thing.keyframe_insert("location", frame=frame)
        self.thing.animation_data.action.pose_markers.new("clang").frame = 23
        self.thing["animation"] = True
        trace = subprocess.run([PROGRAM, "sim", save("marked"), "--ticks", "40", "--spawn", "9,9,9"],
                               capture_output=True, check=True).stdout
        marks = [(line["tick"], event["name"]) for line in map(json.loads, trace.splitlines())
                 for event in line["events"] if event["type"] == "mark"]
        self.assertEqual(marks, [(30, "clang")])

    def test_play_exports_and_starts_one_game(self):
        level = save("played").resolve()
        level.unlink()
        with mock.patch(f"{MODULE}.operators.subprocess", wraps=subprocess) as processes:
            processes.Popen.return_value = mock.Mock(poll=lambda: None)
            bpy.ops.scoria.play()
            bpy.ops.scoria.play()
        processes.Popen.assert_called_once_with([PROGRAM, "play", level])
        self.assertTrue(level.exists())

    def test_check_marks_a_leak_and_its_marker_is_not_exported(self):
        for thing in list(bpy.data.objects):
            bpy.data.objects.remove(thing)
        bpy.ops.mesh.primitive_cube_add(size=4)
        level = save("checked")
        before = info(level)
        bpy.ops.scoria.check()
        bpy.ops.scoria.check()
        markers = bpy.data.collections["Scoria findings"].objects
        self.assertEqual(markers.keys(), ["1. leak"])
        self.assertGreater(max(map(abs, markers[0].location.xy)), 2)
        self.assertEqual(info(level), before)


class RigidBodies(physics.RigidBodies):
    """Here, so that it runs with the add-on installed."""


class Chains(physics.Chains):
    """Likewise."""


if not unittest.main(argv=["addon_test"], exit=False).result.wasSuccessful():
    sys.exit(1)
