"""What the panel's buttons do."""

import json
import subprocess
from typing import Any

import bpy
from bpy.props import EnumProperty, FloatProperty, StringProperty

from . import export, findings, schema

FINISHED, CANCELLED = {"FINISHED"}, {"CANCELLED"}

games: list["subprocess.Popen[bytes]"] = []  # that Play has started


def menu_of(section: str, name: str) -> Any:
    return EnumProperty(name=name, items=lambda _, context: schema.menus.get(section, []))


class SCORIA_OT_load(bpy.types.Operator):
    """Ask the game which components, events and actions it has"""

    bl_idname, bl_label = "scoria.load", "Load Components"

    def execute(self, context: Any) -> set[str]:
        try:
            schema.load(context.scene)
        except (OSError, ValueError, subprocess.SubprocessError) as error:
            self.report({"ERROR"}, str(error))
            return CANCELLED
        return FINISHED


class SCORIA_OT_play(bpy.types.Operator):
    """Export the level and play it. A game that is still running reloads it"""

    bl_idname, bl_label = "scoria.play", "Play"

    def execute(self, context: Any) -> set[str]:
        try:
            if not bpy.data.filepath:
                raise OSError("Save the .blend first: the level is written beside it")
            program, level = schema.program(context.scene), export.export_and_report()
            if level is None:
                return CANCELLED
            loaded = subprocess.run([program, "info", level], capture_output=True,
                                    encoding="utf-8", errors="replace")
            export.problems += [line for line in loaded.stderr.splitlines()
                                if not line.endswith(tuple(export.problems))]
            if loaded.returncode != 0:
                raise OSError(loaded.stderr.strip())
            if not any(game.poll() is None for game in games):
                games.append(subprocess.Popen([program, "play", level]))
        except OSError as error:
            self.report({"ERROR"}, str(error))
            return CANCELLED
        return FINISHED


class SCORIA_OT_check(bpy.types.Operator):
    """Export the level, have bots play it, and mark the faults that they find. This can take a minute"""

    bl_idname, bl_label, bl_options = "scoria.check", "Check", {"UNDO"}

    def execute(self, context: Any) -> set[str]:
        try:
            if not bpy.data.filepath:
                raise OSError("Save the .blend first: the level is written beside it")
            program, level = schema.program(context.scene), export.export_and_report()
            if level is None:
                return CANCELLED
            checked = subprocess.run([program, "check", level, "--json"], capture_output=True,
                                     encoding="utf-8", errors="replace")
            if checked.returncode not in (0, 1):
                raise OSError(checked.stderr.strip())
            report = json.loads(checked.stdout)
        except (OSError, ValueError) as error:
            self.report({"ERROR"}, str(error))
            return CANCELLED
        findings.mark(context.scene, report["findings"])
        export.problems += [f"{number}. {found['message']}"
                            for number, found in enumerate(report["findings"], 1)]
        self.report({"INFO"}, findings.summary(report))
        return FINISHED


class SCORIA_OT_match_view(bpy.types.Operator):
    """Blender shows other colours than the game will. Use the Standard view transform, as the game does"""

    bl_idname, bl_label, bl_options = "scoria.match_view", "Show the Game's Colours", {"UNDO"}

    def execute(self, context: Any) -> set[str]:
        view = context.scene.view_settings
        view.view_transform, view.look, view.exposure, view.gamma = "Standard", "None", 0, 1
        return FINISHED


class SCORIA_OT_add(bpy.types.Operator):
    """Add a component, with its defaults"""

    bl_idname, bl_label, bl_options = "scoria.add", "Add Component", {"UNDO"}
    bl_property = "component"
    __annotations__ = {"component": menu_of("addable", "Component")}

    def invoke(self, context: Any, event: Any) -> set[str]:
        context.window_manager.invoke_search_popup(self)
        return FINISHED

    def execute(self, context: Any) -> set[str]:
        schema.add_component(schema.owner_of(context, self.component), self.component)
        return FINISHED


class SCORIA_OT_remove(bpy.types.Operator):
    """Remove the component"""

    bl_idname, bl_label, bl_options = "scoria.remove", "Remove Component", {"UNDO", "INTERNAL"}
    __annotations__ = {"component": StringProperty()}

    def execute(self, context: Any) -> set[str]:
        owner = schema.owner_of(context, self.component)
        for key in schema.keys_of(owner, self.component):
            del owner[key]
        return FINISHED


class SCORIA_OT_set(bpy.types.Operator):
    """Set this property"""

    bl_idname, bl_label, bl_options = "scoria.set", "Set Property", {"UNDO", "INTERNAL"}
    __annotations__ = {"component": StringProperty(), "key": StringProperty(), "choice": StringProperty()}

    def execute(self, context: Any) -> set[str]:
        owner = schema.owner_of(context, self.component)
        if self.choice:
            owner[self.key] = self.choice
        else:
            schema.add_field(owner, self.key, schema.fields_of(self.component)[self.key])
        return FINISHED


class SCORIA_OT_wire(bpy.types.Operator):
    """Make something happen when this object sends an event"""

    bl_idname, bl_label, bl_options = "scoria.wire", "Add Wire", {"UNDO"}
    __annotations__ = {
        "event": menu_of("events", "On"),
        "target": StringProperty(name="Target", description="An object's name, or a pattern with *",
                                 search=lambda _, context, typed: names_for(context.scene)),
        "action": menu_of("actions", "Action"),
        "value": StringProperty(name="Value", search=lambda _, context, typed: context.scene.objects.keys()),
        "delay": FloatProperty(name="After", description="Seconds to wait", min=0),
    }

    def takes_value(self) -> bool:
        return bool(schema.sections["actions"][self.action]["takes"] != "nothing")

    def invoke(self, context: Any, event: Any) -> Any:
        if not self.properties.is_property_set("event"):  # Blender remembers the last one used
            self.event = "use" if schema.keys_of(context.object, "usable") else "enter"
        return context.window_manager.invoke_props_dialog(self)

    def draw(self, context: Any) -> None:
        for name in ("event", "target", "action", "value", "delay"):
            if name != "value" or self.takes_value():
                self.layout.prop(self, name)

    def execute(self, context: Any) -> set[str]:
        if not self.target:
            self.report({"ERROR"}, "Pick a target")
            return CANCELLED
        words = [f"{self.target}:", self.action, self.takes_value() and self.value,
                 self.delay and f"after {self.delay:g}"]
        key = f"on.{self.event}"
        wires = [str(context.object.get(key, "")), " ".join(filter(None, words))]
        context.object[key] = "; ".join(filter(None, wires))
        return FINISHED


def names_for(scene: Any) -> list[str]:
    return ["self", "other", "parent", "children", *sorted(scene.objects.keys())]


register, unregister = bpy.utils.register_classes_factory(
    [SCORIA_OT_load, SCORIA_OT_play, SCORIA_OT_check, SCORIA_OT_match_view, SCORIA_OT_add, SCORIA_OT_remove,
     SCORIA_OT_set, SCORIA_OT_wire])
