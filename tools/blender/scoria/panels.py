"""The Scoria tab of the 3D viewport's sidebar. All that it shows comes from the game's schema."""

import textwrap
from typing import Any

import bpy

from . import export, schema


def path_of(key: str) -> str:
    return f'["{bpy.utils.escape_identifier(key)}"]'


def draw_choices(layout: Any, owner: Any, component: str, key: str, choices: list[str]) -> None:
    grid = layout.grid_flow(row_major=True, columns=2, align=True)
    for choice in choices:
        button = grid.operator("scoria.set", text=choice, depress=schema.spelling(str(owner[key])) == choice)
        button.component, button.key, button.choice = component, key, choice


def draw_component(layout: Any, owner: Any, component: str) -> None:
    typed = {schema.spelling(key): key for key in schema.keys_of(owner, component)}
    box = layout.box().column(align=True)
    header = box.row()
    header.label(text=component)
    if component.lower() in typed and isinstance(owner[typed[component.lower()]], (int, float, str)):
        header.prop(owner, path_of(typed[component.lower()]), text="")
    header.operator("scoria.remove", text="", icon="X", emboss=False).component = component
    if component in schema.sections["switches"]:
        return

    for name, field in schema.fields_of(component).items():
        key = typed.get(name.lower())
        row = box.split(factor=0.4)
        row.label(text=field["name"])
        if key is None:
            button = row.operator("scoria.set", text="Set", icon="ADD")
            button.component, button.key, button.choice = component, name, ""
        elif field["kind"] == "choice":
            draw_choices(row, owner, component, key, field["choices"])
        elif field["kind"] == "object" and isinstance(owner[key], str):
            row.prop_search(owner, path_of(key), bpy.context.scene, "objects", text="")
        else:
            row.row(align=True).prop(owner, path_of(key), text="")


def draw_components(layout: Any, context: Any, owner: Any) -> None:
    for component, *_ in schema.menus.get("addable", []):
        if schema.owner_of(context, component) == owner and schema.keys_of(owner, component):
            draw_component(layout, owner, component)


class Sidebar:
    bl_space_type, bl_region_type, bl_category = "VIEW_3D", "UI", "Scoria"


class SCORIA_PT_level(Sidebar, bpy.types.Panel):
    bl_label = "Level"

    def draw(self, context: Any) -> None:
        layout = self.layout
        layout.operator("scoria.play", icon="PLAY")
        layout.operator("scoria.check", icon="VIEWZOOM")
        layout.prop(context.scene, "scoria_program")
        layout.prop(context.scene, "scoria_export")
        layout.prop(context.scene, "scoria_folder")
        layout.prop(context.scene, "scoria_flat")
        layout.operator("scoria.load", icon="FILE_REFRESH")
        if context.scene.view_settings.view_transform != "Standard":
            layout.operator("scoria.match_view", icon="COLOR")
        letters = max(20, int(context.region.width / (7 * context.preferences.system.ui_scale)) - 6)
        for problem in export.problems:
            box = layout.box().column(align=True)
            box.alert = True
            for line in textwrap.wrap(problem, letters):
                box.label(text=line)
        draw_components(layout, context, context.scene)


class SCORIA_PT_object(Sidebar, bpy.types.Panel):
    bl_label = "Object"

    @classmethod
    def poll(cls, context: Any) -> bool:
        return bool(schema.sections and context.object)

    def draw(self, context: Any) -> None:
        layout, owner = self.layout, context.object
        draw_components(layout, context, owner)
        layout.operator("scoria.add", icon="ADD")
        for key in schema.keys_of(owner, "on"):
            column = layout.column(align=True)
            column.label(text=key)
            column.prop(owner, path_of(key), text="")
        layout.operator("scoria.wire", icon="LINKED")
        if owner.type == "CURVE":
            layout.operator("scoria.chain", text="Make Chain", icon="RIGID_BODY_CONSTRAINT").kind = "CHAIN"
            layout.operator("scoria.chain", text="Make Bridge", icon="RIGID_BODY_CONSTRAINT").kind = "BRIDGE"


PANELS = (SCORIA_PT_level, SCORIA_PT_object)


def register() -> None:
    # The program runs only at the press of a button, so that opening someone's .blend runs nothing.
    bpy.types.Scene.scoria_program = bpy.props.StringProperty(
        name="Game", description="The game's program. If empty, scoria on the PATH", subtype="FILE_PATH",
        options=export.PATH_OPTIONS)
    for panel in PANELS:
        bpy.utils.register_class(panel)


def unregister() -> None:
    for panel in PANELS:
        bpy.utils.unregister_class(panel)
    del bpy.types.Scene.scoria_program
